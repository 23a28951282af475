#include "edit/sidecar.h"

#include "edit/order.h"
#include "edit/records.h"
#include "edit/shapes.h"
#include "edit/substitutes.h"
#include "edit/upgrade.h"
#include "metol/error.h"

gboolean mt_sidecar_count_bytes(gsize *total, GBytes *first, GBytes *second, GError **error)
{
    *total += g_bytes_get_size(first) + (second ? g_bytes_get_size(second) : 0);
    return *total <= MT_LARGEST_SIDECAR ||
           mt_fail(error, MT_ERROR_LIMIT, "its blocks come to more than %d MB",
                   MT_LARGEST_SIDECAR >> 20);
}

int mt_sidecar_end(const xmlNode *root)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    int end = G_MAXINT;
    mt_xmp_int(root, "history_end", &end, NULL);
    return CLAMP(end, 0, (int)nodes->len);
}

gboolean mt_sidecar_has_history(const xmlNode *root)
{
    g_autoptr(GPtrArray) old_items = mt_xmp_array(root, "history_operation");
    int end = 1;
    mt_xmp_int(root, "history_end", &end, NULL);
    return mt_sidecar_end(root) > 0 || (old_items->len > 0 && end > 0);
}

/* The last item of each instance is its state. */
static gboolean read_items(const GPtrArray *nodes, int count, gboolean are_own, mt_edit *edit,
                           GError **error)
{
    gsize total = 0;
    for (int i = 0; i < count; i++) {
        g_autoptr(mt_history_item) item = mt_record_read_item(nodes->pdata[i], error);
        if (!item) {
            g_prefix_error(error, "history item %d: ", i);
            return FALSE;
        }
        item->is_own = are_own;
        edit->lists_defaults |=
            mt_module_is_listed(edit->context, "host", "required", item->operation);
        if (!mt_sidecar_count_bytes(&total, item->params, item->blend, error))
            return FALSE;
        if (!mt_module_is_listed(edit->context, "host", "bookkeeping", item->operation) &&
            !mt_edit_put(edit, g_steal_pointer(&item), error))
            return FALSE;
    }
    return TRUE;
}

/* Each change of a shape stores all of them again, under the number of its history item. */
static gboolean read_shapes(const xmlNode *root, int end, mt_edit *edit, GError **error)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "masks_history");
    g_autofree int *numbers = g_new0(int, nodes->len);
    int latest = -1;
    for (guint i = 0; i < nodes->len; i++) {
        if (!mt_xmp_int(nodes->pdata[i], "mask_num", &numbers[i], error))
            return FALSE;
        if (numbers[i] < end)
            latest = MAX(latest, numbers[i]);
    }
    gsize total = 0;
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < nodes->len; i++) {
        int id = 0;
        mt_xmp_int(nodes->pdata[i], "mask_id", &id, NULL);
        /* Some sidecars repeat a shape, and the first counts. */
        if (numbers[i] != latest || !g_hash_table_add(ids, GINT_TO_POINTER(id)))
            continue;
        if (edit->shapes->len == MT_MOST_SHAPES)
            return mt_fail(error, MT_ERROR_LIMIT, "an edit has at most %d shapes", MT_MOST_SHAPES);
        mt_stored_shape *shape = mt_record_read_shape(nodes->pdata[i], error);
        if (!shape) {
            g_prefix_error(error, "masks_history item %u: ", i);
            return FALSE;
        }
        g_ptr_array_add(edit->shapes, shape);
        if (!mt_sidecar_count_bytes(&total, shape->points, shape->source, error))
            return FALSE;
    }
    return TRUE;
}

/* When darktable gives a photo its automatic look, it also replaces any of its own orders with the
 * current one, which an empty edit has. */
static gboolean read_order(const xmlNode *root, gboolean edited, mt_edit *edit, GError **error)
{
    int version = MT_LEGACY_ORDER;
    g_autofree char *list = mt_xmp_text(root, "iop_order_list");
    g_autoptr(GArray) order = mt_xmp_int(root, "iop_order_version", &version, error)
                                  ? mt_order_new(edit->context, version, list, error)
                                  : NULL;
    if (!order)
        return FALSE;
    if (edited || mt_order_version(order, edit->context) == MT_CUSTOM_ORDER) {
        g_array_unref(edit->order);
        edit->order = g_steal_pointer(&order);
    }
    return TRUE;
}

/* Each record names the slot before its own. */
gboolean mt_sidecar_read_own(const GPtrArray *nodes, int count, mt_edit *edit, GError **error)
{
    if (!read_items(nodes, count, TRUE, edit, error))
        return FALSE;
    for (int i = 0; i < count; i++) {
        const xmlNode *node = nodes->pdata[i];
        g_autofree char *operation = mt_xmp_text(node, "operation");
        g_autofree char *after = mt_xmp_text(node, "metol:after");
        int instance = 0, after_instance = 0;
        if (!mt_xmp_int(node, "multi_priority", &instance, error) ||
            !mt_xmp_int(node, "metol:after_instance", &after_instance, error))
            return FALSE;
        const int index = after ? mt_order_find(edit->order, after, after_instance) : -1;
        if (index >= 0 && mt_order_find(edit->order, operation, instance) < 0)
            mt_order_insert(edit->order, index + 1, operation, instance);
    }
    return TRUE;
}

static gboolean read_own_modules(const xmlNode *root, mt_edit *edit, GError **error)
{
    int version = MT_OWN_FORMAT;
    if (!mt_xmp_int(root, "metol:version", &version, error))
        return FALSE;
    if (version != MT_OWN_FORMAT)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol reads metol:version %d, not %d",
                       MT_OWN_FORMAT, version);
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "metol:modules");
    if (nodes->len > MT_MOST_INSTANCES)
        return mt_fail(error, MT_ERROR_LIMIT, "an edit has at most %d modules", MT_MOST_INSTANCES);
    return mt_sidecar_read_own(nodes, (int)nodes->len, edit, error);
}

gboolean mt_sidecar_read_items(const xmlNode *root, int count, mt_edit *edit, GError **error)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    return read_items(nodes, count, FALSE, edit, error) && read_shapes(root, count, edit, error);
}

gboolean mt_sidecar_read(xmlNode *root, mt_edit *edit, gboolean *edited, GError **error)
{
    int stored_end = 0;
    *edited = FALSE;
    if (!mt_sidecar_upgrade(edit->context, root, error) ||
        !mt_xmp_int(root, "history_end", &stored_end, error) ||
        !mt_xmp_int(root, "auto_presets_applied", edited, error))
        return FALSE;
    const int end = mt_sidecar_end(root);
    mt_substitutes_restore(root, end);
    *edited = *edited > 0 && stored_end > 0 && end > 0;
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    return (nodes->len == 0 || read_order(root, *edited, edit, error)) &&
           mt_sidecar_read_items(root, end, edit, error) && read_own_modules(root, edit, error);
}
