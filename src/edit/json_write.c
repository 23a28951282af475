/* Whatever Metol cannot give names to is written as it was stored, so nothing is lost. */
#include "edit/blending.h"
#include "edit/block.h"
#include "edit/json.h"
#include "edit/json_params.h"
#include "edit/order.h"
#include "edit/shapes.h"

static json_t *stored_block(int version, GBytes *block)
{
    g_autofree char *text = mt_block_encode(block);
    return json_pack("{s:i, s:s}", "version", version, "block", text);
}

static json_t *text_of(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}

static void describe_params(json_t *entry, const mt_edit *edit, const mt_iop *iop,
                            const mt_history_item *item)
{
    g_autofree void *params = iop ? mt_edit_item_params(edit, iop, item, NULL) : NULL;
    json_t *named = params ? mt_params_to_json(&iop->info, params) : NULL;
    if (named) {
        json_object_set_new(entry, "version", json_integer(iop->info.version));
        json_object_set_new(entry, "params", named);
    } else {
        json_object_set_new(entry, "stored_params", stored_block(item->version, item->params));
    }
}

static void describe_blend(json_t *entry, const mt_iop *iop, const mt_history_item *item)
{
    mt_blend_params blend;
    const gboolean is_read = iop && mt_item_get_blend(item, iop, &blend, NULL);
    if (!item->blend || (is_read && !mt_item_blends(item) && blend.mask_id <= 0))
        return;
    json_t *named = is_read ? mt_params_to_json(mt_blend_info(), &blend) : NULL;
    if (named)
        json_object_set_new(entry, "blend", named);
    else
        json_object_set_new(entry, "stored_blend", stored_block(item->blend_version, item->blend));
}

static json_t *describe_item(const mt_edit *edit, const mt_history_item *item)
{
    const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, item->operation, NULL);
    json_t *entry = json_pack("{s:o, s:i, s:o, s:b, s:b}", "operation", text_of(item->operation),
                              "instance", item->instance, "name", text_of(item->name),
                              "named_by_user", item->named_by_user, "enabled", item->enabled);
    describe_params(entry, edit, plugin ? plugin->iop : NULL, item);
    describe_blend(entry, plugin ? plugin->iop : NULL, item);
    return entry;
}

static json_t *describe_shape(const mt_edit *edit, const mt_stored_shape *stored)
{
    json_t *entry = json_pack("{s:i, s:o}", "id", stored->id, "name", text_of(stored->name));
    g_autoptr(mt_shape) shape = mt_shape_read(stored, edit->photo, NULL);
    if (!shape) {
        json_t *points = stored_block(stored->version, stored->points);
        json_object_update_new(entry, json_pack("{s:i, s:i, s:o}", "type", stored->type, "count",
                                                stored->count, "stored_points", points));
        return entry;
    }
    const mt_module_info *info = mt_shape_info(shape->kind);
    json_object_set_new(entry, "kind", json_string(info->name));
    if (shape->use != MT_USE_MASK)
        json_object_set_new(entry, "use",
                            json_string(shape->use & MT_USE_CLONE ? "clone" : "retouch"));
    if ((shape->use & MT_USE_CLONE) && shape->kind != MT_SHAPE_GROUP)
        json_object_set_new(
            entry, "source",
            json_pack("[o, o]", mt_json_float(shape->source[0]), mt_json_float(shape->source[1])));
    json_t *points = json_array();
    for (int i = 0; i < shape->count; i++)
        json_array_append_new(
            points, mt_params_to_json(info, (char *)shape->points + i * info->params_size));
    json_object_set_new(entry, "points", points);
    return entry;
}

static json_t *describe_order(const mt_edit *edit)
{
    int version = mt_order_version(edit->order, edit->context);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < edit->order->len; i++) {
        const mt_slot *slot = &g_array_index(edit->order, mt_slot, i);
        const mt_history_item *item = mt_edit_find(edit, slot->operation, slot->instance);
        if (item && item->is_own)
            version = MT_CUSTOM_ORDER;
        g_string_append_printf(list, "%s%s,%d", i ? "," : "", slot->operation, slot->instance);
    }
    return version == MT_CUSTOM_ORDER ? text_of(list->str) : json_integer(version);
}

/* In the pipe's order, and then any that have no place in it. */
static json_t *describe_items(const mt_edit *edit)
{
    json_t *entries = json_array();
    g_autoptr(GPtrArray) placeless = g_ptr_array_new();
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (!mt_order_place(edit->order, edit->context, item->operation, item->instance))
            g_ptr_array_add(placeless, item);
    }
    for (guint i = 0; i < edit->order->len; i++) {
        const mt_slot *slot = &g_array_index(edit->order, mt_slot, i);
        const mt_history_item *item = mt_edit_find(edit, slot->operation, slot->instance);
        if (item && !mt_module_is_listed(edit->context, "host", "bookkeeping", item->operation))
            json_array_append_new(entries, describe_item(edit, item));
    }
    for (guint i = 0; i < placeless->len; i++)
        json_array_append_new(entries, describe_item(edit, placeless->pdata[i]));
    return entries;
}

char *mt_edit_to_json(const mt_edit *edit)
{
    json_t *modules = describe_items(edit), *shapes = json_array();
    for (guint i = 0; i < edit->shapes->len; i++)
        json_array_append_new(shapes, describe_shape(edit, edit->shapes->pdata[i]));
    g_autoptr(json_t) root =
        json_pack("{s:i, s:o, s:o, s:o}", "metol_edit", MT_JSON_FORMAT, "order",
                  describe_order(edit), "modules", modules, "shapes", shapes);
    char *dumped = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    char *text = g_strconcat(dumped, "\n", NULL);
    free(dumped);
    return text;
}
