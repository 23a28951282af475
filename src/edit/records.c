#include "edit/records.h"

#include "edit/block.h"
#include "edit/order.h"
#include "edit/substitutes.h"
#include "metol/error.h"

static gboolean read_block(const xmlNode *node, const char *name, GBytes **block, GError **error)
{
    g_autofree char *text = mt_xmp_text(node, name);
    if (text && !(*block = mt_block_decode(text, error))) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    return TRUE;
}

static void write_block(xmlNode *node, const char *name, GBytes *block)
{
    g_autofree char *text = mt_block_encode(block);
    mt_xmp_set(node, name, text);
}

mt_history_item *mt_record_read_item(const xmlNode *node, GError **error)
{
    g_autoptr(mt_history_item) item = g_new(mt_history_item, 1);
    *item = (mt_history_item){.operation = mt_xmp_text(node, "operation"),
                              .name = mt_xmp_text(node, "multi_name"),
                              .enabled = -1,
                              .blend_version = 1};
    if (!mt_xmp_int(node, "enabled", &item->enabled, error) ||
        !mt_xmp_int(node, "modversion", &item->version, error) ||
        !mt_xmp_int(node, "multi_priority", &item->instance, error) ||
        !mt_xmp_int(node, "multi_name_hand_edited", &item->named_by_user, error) ||
        !mt_xmp_int(node, "blendop_version", &item->blend_version, error) ||
        !read_block(node, mt_record_has_own_params(node) ? MT_OWN_PARAMS : "params", &item->params,
                    error) ||
        !read_block(node, "blendop_params", &item->blend, error))
        return NULL;
    if (!item->operation || !item->params || item->enabled < 0 || item->instance < 0) {
        mt_set_error(error, MT_ERROR_INPUT,
                     "it needs an operation, enabled, params and a multi_priority from 0");
        return NULL;
    }
    if (item->blend && g_bytes_get_size(item->blend) == 0)
        g_clear_pointer(&item->blend, g_bytes_unref);
    return g_steal_pointer(&item);
}

void mt_record_write_item(xmlNode *node, const mt_history_item *item)
{
    mt_xmp_set(node, "operation", item->operation);
    mt_xmp_set_int(node, "enabled", item->enabled != 0);
    mt_xmp_set_int(node, "modversion", item->version);
    write_block(node, "params", item->params);
    mt_xmp_set(node, "multi_name", item->name ? item->name : "");
    mt_xmp_set_int(node, "multi_name_hand_edited", item->named_by_user != 0);
    mt_xmp_set_int(node, "multi_priority", item->instance);
    if (item->blend) {
        mt_xmp_set_int(node, "blendop_version", item->blend_version);
        write_block(node, "blendop_params", item->blend);
    }
}

mt_stored_shape *mt_record_read_shape(const xmlNode *node, GError **error)
{
    g_autoptr(mt_stored_shape) shape = g_new(mt_stored_shape, 1);
    *shape = (mt_stored_shape){.name = mt_xmp_text(node, "mask_name")};
    if (!mt_xmp_int(node, "mask_id", &shape->id, error) ||
        !mt_xmp_int(node, "mask_type", &shape->type, error) ||
        !mt_xmp_int(node, "mask_version", &shape->version, error) ||
        !mt_xmp_int(node, "mask_nb", &shape->count, error) ||
        !read_block(node, "mask_points", &shape->points, error) ||
        !read_block(node, "mask_src", &shape->source, error))
        return NULL;
    if (!shape->points)
        shape->points = g_bytes_new(NULL, 0);
    return g_steal_pointer(&shape);
}

void mt_record_write_shape(xmlNode *node, const mt_stored_shape *shape, int item_number)
{
    static const float nowhere[2];
    g_autoptr(GBytes) no_source = g_bytes_new_static(nowhere, sizeof nowhere);
    mt_xmp_set_int(node, "mask_num", item_number);
    mt_xmp_set_int(node, "mask_id", shape->id);
    mt_xmp_set_int(node, "mask_type", shape->type);
    mt_xmp_set(node, "mask_name", shape->name ? shape->name : "");
    mt_xmp_set_int(node, "mask_version", shape->version);
    write_block(node, "mask_points", shape->points);
    mt_xmp_set_int(node, "mask_nb", shape->count);
    write_block(node, "mask_src", shape->source ? shape->source : no_source);
}

void mt_record_write_order(xmlNode *root, const GArray *order, const mt_context *context)
{
    g_autofree char *list = mt_order_describe(order, context);
    const int version = mt_order_version(order, context);
    mt_xmp_set_int(root, "iop_order_version", version);
    if (version == MT_CUSTOM_ORDER)
        mt_xmp_set(root, "iop_order_list", list);
    else
        mt_xmp_remove(root, "iop_order_list");
}

static void shift_numbers(xmlNode *root, const char *list, const char *name, int from, int by)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, list);
    for (guint i = 0; i < nodes->len; i++) {
        int number = -1;
        if (mt_xmp_int(nodes->pdata[i], name, &number, NULL) && number >= from &&
            number <= G_MAXINT - by)
            mt_xmp_set_int(nodes->pdata[i], name, number + by);
    }
}

void mt_records_insert(xmlNode *root, int index, const mt_history_item *const *items, int count,
                       GPtrArray *added)
{
    shift_numbers(root, "history", "num", index, count);
    shift_numbers(root, "masks_history", "mask_num", index, count);
    shift_numbers(root, "metol:history", "metol:position", index + 1, count);
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    xmlNode *list = mt_xmp_list(root, "history");
    for (int i = 0; i < count; i++) {
        xmlNode *node = mt_xmp_add_item(list, index < (int)nodes->len ? nodes->pdata[index] : NULL);
        mt_xmp_set_int(node, "num", index + i);
        mt_record_write_item(node, items[i]);
        if (added)
            g_ptr_array_add(added, node);
    }
    int end = -1;
    if (mt_xmp_int(root, "history_end", &end, NULL) && end >= index)
        mt_xmp_set_int(root, "history_end", MIN(end, (int)nodes->len) + count);
}

int mt_record_number(const xmlNode *record, const char *name)
{
    int number = 0;
    mt_xmp_int(record, name, &number, NULL);
    return number;
}

gboolean mt_records_name(const GPtrArray *records, const char *operation)
{
    gboolean found = FALSE;
    for (guint i = 0; i < records->len && !found; i++) {
        g_autofree char *own = mt_xmp_text(records->pdata[i], "operation");
        found = g_strcmp0(own, operation) == 0;
    }
    return found;
}
