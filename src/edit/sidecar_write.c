/* Storing an edit. The packet that is written is an existing one, with the items added to its
 * history that bring it to the edit's state. So all that Metol does not understand stays. */
#include <errno.h>
#include <glib/gstdio.h>

#include "common/error.h"
#include "common/new_file.h"
#include "edit/order.h"
#include "edit/records.h"
#include "edit/sidecar.h"
#include "edit/upgrade.h"

/* darktable would drop these from its history, but keeps other programs' properties. */
static void write_own_modules(xmlNode *root, const mt_edit *edit)
{
    mt_xmp_remove(root, "metol:modules");
    for (guint i = 1; i < edit->order->len; i++) {
        const mt_slot *slot = &g_array_index(edit->order, mt_slot, i);
        const mt_history_item *item = mt_edit_find(edit, slot->operation, slot->instance);
        if (!item || !item->is_own)
            continue;
        const mt_slot *before = slot - 1;
        while (before > (const mt_slot *)edit->order->data &&
               !mt_edit_find(edit, before->operation, before->instance) &&
               mt_order_is_own(edit->context, before->operation))
            before--;
        mt_xmp_set_int(root, "metol:version", MT_OWN_FORMAT);
        xmlNode *node = mt_xmp_add_item(mt_xmp_list(root, "metol:modules"), NULL);
        mt_record_write_item(node, item);
        mt_xmp_set(node, "metol:after", before->operation);
        mt_xmp_set_int(node, "metol:after_instance", before->instance);
    }
}

/* The items to add. Modules that only `stored` has are switched off, there. */
static GPtrArray *changes_between(mt_edit *stored, const mt_edit *edit)
{
    GPtrArray *changes = g_ptr_array_new();
    for (guint i = 0; i < stored->items->len; i++) {
        mt_history_item *old = stored->items->pdata[i];
        const mt_history_item *item = mt_edit_find(edit, old->operation, old->instance);
        if (old->enabled && !old->is_own && (!item || item->is_own) &&
            !mt_module_is_listed(edit->context, "host", "bookkeeping", old->operation)) {
            old->enabled = FALSE;
            g_ptr_array_add(changes, old);
        }
    }
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        const mt_history_item *old = mt_edit_find(stored, item->operation, item->instance);
        if (!item->is_own && (!old || !mt_history_item_equal(old, item)))
            g_ptr_array_add(changes, item);
    }
    return changes;
}

/* darktable leaves out an instance that its order lacks, even in a step that is undone. */
static void write_order(xmlNode *root, const mt_edit *stored, const mt_edit *edit)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    for (guint i = 0; i < nodes->len; i++) {
        g_autofree char *operation = mt_xmp_text(nodes->pdata[i], "operation");
        int instance = 0;
        if (operation && mt_xmp_int(nodes->pdata[i], "multi_priority", &instance, NULL) &&
            mt_order_find(stored->order, operation, instance) >= 0)
            mt_order_place(edit->order, edit->context, operation, instance);
    }
    g_autofree char *before = mt_order_describe(stored->order, edit->context);
    g_autofree char *after = mt_order_describe(edit->order, edit->context);
    g_autofree char *version = mt_xmp_text(root, "iop_order_version");
    if (stored->items->len == 0 || !version || !g_str_equal(before, after))
        mt_record_write_order(root, edit->order, edit->context);
}

static gboolean update(xmlNode *root, const mt_edit *edit, GError **error)
{
    g_autoptr(mt_edit) stored = mt_edit_new_empty(edit->context, edit->photo);
    gboolean edited;
    if (!mt_sidecar_read(root, stored, &edited, error))
        return FALSE;
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        mt_order_place(edit->order, edit->context, item->operation, item->instance);
    }
    g_autoptr(GPtrArray) changes = changes_between(stored, edit);
    const gboolean new_shapes =
        edit->shapes->len > 0 && !mt_stored_shapes_equal(stored->shapes, edit->shapes);
    /* Shapes need an item to belong to, and repeating one changes nothing. */
    for (guint i = 0; new_shapes && changes->len == 0 && i < edit->items->len; i++)
        if (!((const mt_history_item *)edit->items->pdata[i])->is_own)
            g_ptr_array_add(changes, edit->items->pdata[i]);

    const int end = mt_sidecar_end(root), count = (int)changes->len;
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    if (nodes->len + count > MT_LONGEST_HISTORY)
        return mt_fail(error, MT_ERROR_LIMIT, "a history has at most %d items", MT_LONGEST_HISTORY);
    mt_xmp_set_int(root, "auto_presets_applied", 1);
    mt_xmp_set_int(root, "history_end", end);
    mt_records_insert(root, end, (const mt_history_item *const *)changes->pdata, count);
    for (guint i = 0; new_shapes && i < edit->shapes->len; i++)
        mt_record_write_shape(mt_xmp_add_item(mt_xmp_list(root, "masks_history"), NULL),
                              edit->shapes->pdata[i], end + count - 1);
    write_order(root, stored, edit);
    write_own_modules(root, edit);

    /* Without its digests, darktable works out afresh whether the photo has been changed. */
    static const char *const digests[] = {"history_basic_hash", "history_auto_hash",
                                          "history_current_hash"};
    for (gsize i = 0; i < G_N_ELEMENTS(digests) && count > 0; i++)
        mt_xmp_remove(root, digests[i]);
    return TRUE;
}

GBytes *mt_sidecar_compose(const mt_edit *edit, GBytes *packet, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(packet, error);
    if (!document || !update(mt_xmp_root(document), edit, error))
        return NULL;
    g_autoptr(GBytes) result = mt_xml_write(document);
    if (g_bytes_get_size(result) > 0 && g_bytes_get_size(result) <= MT_LARGEST_SIDECAR)
        return g_steal_pointer(&result);
    mt_set_error(error, MT_ERROR_LIMIT, "a sidecar has at most %d MB", MT_LARGEST_SIDECAR >> 20);
    return NULL;
}

static gboolean check_storable(const mt_edit *edit, GError **error)
{
    for (guint i = 0; i < edit->items->len && edit->photo->cfa.period; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        if (!item->enabled &&
            mt_module_is_listed(edit->context, "default edit", "fixed", item->operation))
            return mt_fail(error, MT_ERROR_USAGE, "a sidecar cannot switch off %s",
                           item->operation);
    }
    return TRUE;
}

/* The file at `path` as it is, so that a picture there is refused as not being XML. */
static gboolean read_base(const char *path, GBytes **packet, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return TRUE;
    return (*packet = mt_sidecar_file(path, error)) != NULL;
}

gboolean mt_edit_save(const mt_edit *edit, const char *path, GError **error)
{
    g_autoptr(GBytes) existing = NULL;
    if (!check_storable(edit, error) || !read_base(path, &existing, error))
        return FALSE;
    g_autoptr(GBytes) text = mt_sidecar_compose(edit, existing ? existing : edit->packet, error);
    if (!text) {
        g_prefix_error(error, "cannot update '%s': ", path);
        return FALSE;
    }
    return mt_sidecar_write(path, text, error);
}

gboolean mt_sidecar_write(const char *path, GBytes *sidecar, GError **error)
{
    gsize size;
    const void *text = g_bytes_get_data(sidecar, &size);
    g_autoptr(mt_new_file) file = mt_new_file_open(path, TRUE, error);
    if (!file)
        return FALSE;
    if (fwrite(text, size, 1, mt_new_file_stream(file)) != 1)
        return mt_fail_file(error, errno, "write", path);
    g_autofree char *name = mt_new_file_publish(file, error);
    return name != NULL;
}
