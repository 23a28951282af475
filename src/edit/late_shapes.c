#include "edit/late_shapes.h"

#include "edit/blending.h"
#include "edit/records.h"
#include "edit/sidecar.h"

/* For each item that counts, the records of the shapes that it carries, by id; or NULL. */
static GHashTable **shapes_by_item(const xmlNode *root, int end)
{
    GHashTable **carried = g_new0(GHashTable *, end + 1);
    g_autoptr(GPtrArray) records = mt_xmp_array(root, "masks_history");
    for (guint i = records->len; i-- > 0;) {
        const int number = mt_record_number(records->pdata[i], "mask_num");
        if (number < 0 || number >= end)
            continue;
        if (!carried[number])
            carried[number] = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(carried[number],
                            GINT_TO_POINTER(mt_record_number(records->pdata[i], "mask_id")),
                            records->pdata[i]);
    }
    return carried;
}

static gboolean holds(GHashTable *shapes, void *id)
{
    return shapes && g_hash_table_contains(shapes, id);
}

/* An item with this mark was written by a later release. */
static gboolean needs_later_shape(const xmlNode *record, GHashTable *earlier, GHashTable *later)
{
    if (mt_record_number(record, "metol:is_change"))
        return FALSE;
    g_autoptr(mt_history_item) item = mt_record_read_item(record, NULL);
    void *id = GINT_TO_POINTER(item ? mt_item_peek_blend(item).mask_id : 0);
    return id && holds(later, id) && !holds(earlier, id);
}

static void copy_shapes(xmlNode *list, GHashTable *shapes, GHashTable *except, int number)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, shapes);
    for (void *id, *record; g_hash_table_iter_next(&each, &id, &record);) {
        g_autoptr(mt_stored_shape) shape =
            holds(except, id) ? NULL : mt_record_read_shape(record, NULL);
        if (shape)
            mt_record_write_shape(mt_xmp_add_item(list, NULL), shape, number);
    }
}

void mt_mend_late_shapes(xmlNode *root)
{
    const int end = mt_sidecar_end(root);
    g_autoptr(GPtrArray) items = mt_xmp_array(root, "history");
    g_autofree GHashTable **carried = shapes_by_item(root, end);
    GHashTable *earlier = NULL;
    for (int number = 0, first = 0; number < end; number++) {
        GHashTable *later = carried[number];
        if (!later)
            continue;
        while (first < number && !needs_later_shape(items->pdata[first], earlier, later))
            first++;
        if (first < number) {
            xmlNode *list = mt_xmp_list(root, "masks_history");
            if (earlier)
                copy_shapes(list, earlier, NULL, first);
            copy_shapes(list, later, earlier, first);
        }
        g_clear_pointer(&earlier, g_hash_table_unref);
        earlier = later;
        first = number + 1;
    }
    g_clear_pointer(&earlier, g_hash_table_unref);
}
