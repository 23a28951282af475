#include "edit/last_save.h"

#include <string.h>

#include "edit/blending.h"
#include "edit/last_annotations.h"
#include "edit/records.h"
#include "edit/shapes_legacy.h"
#include "edit/sidecar.h"
#include "edit/state_store.h"

/* Apart, so that culling a large shoot does not push out edits. */
static const mt_state_store edits = {.name = "edits", .most_bytes = 96 << 20};
static const mt_state_store stars = {.name = "stars", .most_bytes = 32 << 20};

/* ---- Whether an edit is lost ---- */

/* darktable lifts old versions, renames instances and fills in blend parameters as it reads them.
 */
static gboolean is_same_setting(const mt_history_item *a, const mt_history_item *b)
{
    if (!a->enabled != !b->enabled || mt_item_blends(a) != mt_item_blends(b))
        return FALSE;
    if (mt_item_blends(a) && a->blend_version == b->blend_version &&
        !g_bytes_equal(a->blend, b->blend))
        return FALSE;
    return a->version != b->version || g_bytes_get_size(a->params) == 0 ||
           g_bytes_equal(a->params, b->params);
}

static char *instance_of(const xmlNode *record)
{
    g_autofree char *operation = mt_xmp_text(record, "operation");
    return g_strdup_printf("%s:%d", operation ? operation : "",
                           mt_record_number(record, "multi_priority"));
}

/* From the name of each instance in a list to its records. */
static GHashTable *by_instance(const xmlNode *root, const char *list)
{
    GHashTable *table =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) records = mt_xmp_array(root, list);
    for (guint i = 0; i < records->len; i++) {
        g_autofree char *name = instance_of(records->pdata[i]);
        if (!g_hash_table_contains(table, name))
            g_hash_table_insert(table, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(table, name), records->pdata[i]);
    }
    return table;
}

static int count_setting(const GPtrArray *records, guint from, const mt_history_item *item)
{
    int count = 0;
    for (guint i = from; i < records->len; i++) {
        g_autoptr(mt_history_item) other = mt_record_read_item(records->pdata[i], NULL);
        count += other && is_same_setting(item, other);
    }
    return count;
}

/* Metol's last record of an instance is not lost if it is still the last, or if others have come
 * after it. It is counted, since Metol may have gone back to an earlier setting. */
static gboolean is_instance_lost(const GPtrArray *saved, const GPtrArray *now, gboolean is_own)
{
    guint last = saved->len;
    while (last > 0 && !is_own && !mt_record_number(saved->pdata[last - 1], "metol:is_change"))
        last--;
    g_autoptr(mt_history_item) item =
        last ? mt_record_read_item(saved->pdata[last - 1], NULL) : NULL;
    if (!item)
        return FALSE;
    return !now || (count_setting(now, now->len - 1, item) == 0 &&
                    count_setting(now, 0, item) < count_setting(saved, 0, item));
}

static gboolean is_any_instance_lost(const xmlNode *saved, const xmlNode *now, const char *list,
                                     gboolean are_own)
{
    g_autoptr(GHashTable) wanted = by_instance(saved, list), found = by_instance(now, list);
    GHashTableIter each;
    g_hash_table_iter_init(&each, wanted);
    for (void *name, *records; g_hash_table_iter_next(&each, &name, &records);)
        if (is_instance_lost(records, g_hash_table_lookup(found, name), are_own))
            return TRUE;
    return FALSE;
}

/* The digest of a shape's points, or of an old shape's id alone, since darktable would lift it. */
static char *shape_digest(const xmlNode *record, gboolean with_points)
{
    g_autoptr(mt_stored_shape) shape = mt_record_read_shape(record, NULL);
    g_autofree char *points =
        shape && with_points ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, shape->points) : NULL;
    return g_strdup_printf("%d %s", shape ? shape->id : 0, points ? points : "");
}

/* Those that came with the last of Metol's items to carry any. */
static gboolean is_any_shape_lost(const xmlNode *saved, const xmlNode *now)
{
    g_autoptr(GPtrArray) items = mt_xmp_array(saved, "history");
    g_autoptr(GPtrArray) wanted = mt_xmp_array(saved, "masks_history");
    int latest = -1;
    for (guint i = 0; i < wanted->len; i++) {
        const int number = mt_record_number(wanted->pdata[i], "mask_num");
        if (number > latest && number < (int)items->len &&
            mt_record_number(items->pdata[number], "metol:is_change"))
            latest = number;
    }
    if (latest < 0)
        return FALSE;

    g_autoptr(GPtrArray) records = mt_xmp_array(now, "masks_history");
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < records->len; i++) {
        g_hash_table_add(found, shape_digest(records->pdata[i], TRUE));
        g_hash_table_add(found, shape_digest(records->pdata[i], FALSE));
    }
    for (guint i = 0; i < wanted->len; i++) {
        const xmlNode *record = wanted->pdata[i];
        if (mt_record_number(record, "mask_num") != latest)
            continue;
        g_autofree char *digest =
            shape_digest(record, mt_record_number(record, "mask_version") == MT_SHAPE_VERSION);
        if (!g_hash_table_contains(found, digest))
            return TRUE;
    }
    return FALSE;
}

/* A damaged sidecar has lost everything. */
static gboolean is_edit_lost(GBytes *saved, GBytes *now)
{
    if (!saved || (now && g_bytes_equal(saved, now)))
        return FALSE;
    g_autoptr(xmlDoc) copy = mt_xmp_parse(saved, NULL), document = mt_xmp_parse(now, NULL);
    if (!copy || !document)
        return copy != NULL;
    const xmlNode *wanted = mt_xmp_root(copy), *found = mt_xmp_root(document);
    return is_any_instance_lost(wanted, found, "history", FALSE) ||
           is_any_instance_lost(wanted, found, "metol:history", TRUE) ||
           is_any_shape_lost(wanted, found);
}

/* ---- Keeping ---- */

static gboolean mentions(GBytes *sidecar, const char *word)
{
    return sidecar &&
           memmem(g_bytes_get_data(sidecar, NULL), g_bytes_get_size(sidecar), word, strlen(word));
}

/* Giving stars to a photo whose edit is lost must not discard the copy of that edit. */
static void keep_edit(const char *path, GBytes *before, GBytes *saved)
{
    if (!mentions(saved, ":is_change")) {
        g_autoptr(GBytes) copy = mt_state_store_get(&edits, path);
        if (is_edit_lost(copy, before))
            return;
    }
    const gboolean has_edit = mentions(saved, ":is_change") || mentions(saved, ":after_instance");
    mt_state_store_put(&edits, path, has_edit ? saved : NULL);
}

typedef struct {
    int given, replaced; /* Metol's last rating, and the last that was not Metol's */
} ratings;

/* The file has the two numbers, with a space between them. */
static gboolean read_ratings(const char *path, ratings *r)
{
    g_autoptr(GBytes) contents = mt_state_store_get(&stars, path);
    if (!contents || g_bytes_get_size(contents) == 0)
        return FALSE;
    g_autofree char *text = g_strndup(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    char *rest;
    r->given = (int)g_ascii_strtoll(text, &rest, 10);
    r->replaced = (int)g_ascii_strtoll(rest, NULL, 10);
    return TRUE;
}

static void keep_rating(const char *path, int before, int given)
{
    if (given == before)
        return;
    ratings kept;
    const int replaced = read_ratings(path, &kept) && kept.given == before ? kept.replaced : before;
    char *text = g_strdup_printf("%d %d\n", given, replaced);
    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    mt_state_store_put(&stars, path, given != replaced ? contents : NULL);
}

void mt_last_save_keep(const char *path, GBytes *before, GBytes *saved)
{
    keep_edit(path, before, saved);
    mt_last_annotations_keep(path, before, saved);
    keep_rating(path, mt_sidecar_get_rating(before), mt_sidecar_get_rating(saved));
}

/* ---- Finding ---- */

/* Stars that someone has changed since are no loss. Those that darktable had before Metol's are, as
 * is the one star that it gives on import. */
mt_loss mt_sidecar_find_loss(const char *path, GBytes *sidecar)
{
    g_autoptr(GBytes) copy = mt_state_store_get(&edits, path);
    mt_loss loss = {.sidecar = is_edit_lost(copy, sidecar) ? g_steal_pointer(&copy) : NULL};
    ratings kept;
    if (read_ratings(path, &kept)) {
        const int now = mt_sidecar_get_rating(sidecar);
        loss.rating = kept.given;
        loss.has_rating = now != kept.given && (loss.sidecar || !sidecar || now == kept.replaced ||
                                                (now == 1 && kept.replaced == 0));
    }
    return loss;
}

void mt_sidecar_accept_loss(const char *path)
{
    mt_state_store_put(&edits, path, NULL);
    mt_state_store_put(&stars, path, NULL);
    mt_last_annotations_forget(path);
}
