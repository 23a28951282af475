#include "edit/recipe.h"

#include "edit/blending.h"
#include "edit/order.h"
#include "edit/params.h"
#include "edit/shapes.h"
#include "metol/error.h"

static void clear_entry(void *entry)
{
    g_free(((mt_recipe_entry *)entry)->params);
}

mt_recipe mt_recipe_copy(const mt_recipe *recipe, const mt_edit *edit)
{
    const mt_recipe copy = {g_array_copy(recipe->entries), recipe->scale_at,
                            g_hash_table_ref(recipe->shapes), edit};
    g_array_set_clear_func(copy.entries, clear_entry);
    for (guint i = 0; i < copy.entries->len; i++) {
        mt_recipe_entry *entry = mt_recipe_at(&copy, i);
        entry->params = g_memdup2(entry->params, entry->plugin->iop->info.params_size);
    }
    return copy;
}

void mt_recipe_clear(mt_recipe *recipe)
{
    g_clear_pointer(&recipe->entries, g_array_unref);
    g_clear_pointer(&recipe->shapes, g_hash_table_unref);
}

static gboolean check_fields(const mt_context *context, const mt_module_info *module, void *params,
                             GError **error)
{
    for (const mt_param *param = module->params; param->name; param++) {
        GError *cause = NULL;
        if (mt_param_check(module, param, params, &cause))
            continue;
        if (!mt_context_tolerate(context, cause, "using the default", error))
            return FALSE;
        for (int i = 0; i < mt_param_count(param); i++)
            mt_param_put(param, params, i, param->initial[0]);
    }
    return TRUE;
}

static gboolean is_plain_replacement(const mt_blend_params *blend)
{
    return blend->mask_mode == MT_MASK_UNIFORM && blend->blend_mode == MT_BLEND_NORMAL &&
           !blend->reverse && blend->opacity == 100;
}

static gboolean add_blend(mt_recipe *recipe, const mt_edit *edit, const mt_history_item *item,
                          mt_blend_params *blend, const mt_iop *iop, GError **error)
{
    if ((iop->info.traits & MT_TRAIT_UNBLENDED) || (!mt_item_blends(item) && !iop->draws_shapes))
        return TRUE;
    if (!mt_item_get_blend(item, iop, blend, error))
        return FALSE;
    if (!(blend->mask_mode & MT_MASK_UNIFORM) || is_plain_replacement(blend))
        blend->mask_mode = MT_MASK_OFF;
    if (blend->mask_mode && !check_fields(edit->context, mt_blend_info(), blend, error))
        return FALSE;
    const gboolean has_shapes = iop->draws_shapes || (blend->mask_mode & MT_MASK_DRAWN);
    return !has_shapes || mt_shapes_gather(edit, blend->mask_id, recipe->shapes, error);
}

static gboolean add_entry(mt_recipe *recipe, const mt_edit *edit, const mt_history_item *item,
                          GError **error)
{
    const mt_context *context = edit->context;
    GError *cause = NULL;
    mt_recipe_entry entry = {mt_plugins_get(context->plugins, item->operation, &cause),
                             item->instance};
    if (!entry.plugin)
        return mt_context_tolerate(context, cause, "leaving it out", error);

    const mt_iop *iop = entry.plugin->iop;
    entry.params = mt_edit_item_params(edit, iop, item, &cause);
    if (!entry.params) {
        if (!mt_module_is_listed(context, "default edit", "always", item->operation))
            return mt_context_tolerate(context, cause, "leaving it out", error);
        if (!mt_context_tolerate(context, g_steal_pointer(&cause), "using its defaults", error))
            return FALSE;
        entry.params = mt_params_new(&iop->info);
        if (iop->init_params)
            iop->init_params(edit->photo, TRUE, entry.params);
    }
    if (!add_blend(recipe, edit, item, &entry.blend, iop, &cause)) {
        g_prefix_error(&cause, "%s: ", item->operation);
        entry.blend = (mt_blend_params){0};
    }
    g_array_append_val(recipe->entries, entry);
    return (!cause || mt_context_tolerate(context, cause, "applying the module in full", error)) &&
           check_fields(context, &iop->info, entry.params, error);
}

/* The enabled items that are modules, each with a slot in `order`. */
static GPtrArray *place_items(const mt_edit *edit, GArray *order, GError **error)
{
    g_auto(GStrv) bookkeeping =
        g_key_file_get_string_list(edit->context->facts, "host", "bookkeeping", NULL, NULL);
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (!item->enabled || g_strv_contains((const char *const *)bookkeeping, item->operation))
            continue;
        if (mt_order_place(order, edit->context, item->operation, item->instance)) {
            g_ptr_array_add(placed, item);
            continue;
        }
        GError *cause = NULL;
        if (mt_plugins_get(edit->context->plugins, item->operation, &cause))
            mt_set_error(&cause, MT_ERROR_INPUT, "%s has no place in the order", item->operation);
        if (!mt_context_tolerate(edit->context, cause, "leaving it out", error))
            return NULL;
    }
    return g_steal_pointer(&placed);
}

static gboolean add_entries(mt_recipe *recipe, const mt_edit *edit, GError **error)
{
    g_autofree char *scale_at =
        g_key_file_get_string(edit->context->facts, "host", "scale_at", NULL);
    mt_order_place(edit->order, edit->context, scale_at, 0);
    g_autoptr(GPtrArray) items = place_items(edit, edit->order, error);
    if (!items)
        return FALSE;

    for (guint i = 0; i < edit->order->len; i++) {
        const mt_slot *slot = &g_array_index(edit->order, mt_slot, i);
        if (g_str_equal(slot->operation, scale_at))
            recipe->scale_at = recipe->entries->len;
        for (guint k = 0; k < items->len; k++) {
            const mt_history_item *item = items->pdata[k];
            if (item->instance == slot->instance && g_str_equal(item->operation, slot->operation) &&
                !add_entry(recipe, edit, item, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean mt_recipe_init(mt_recipe *recipe, const mt_edit *edit, GError **error)
{
    *recipe = (mt_recipe){g_array_new(FALSE, FALSE, sizeof(mt_recipe_entry)),
                          .shapes = mt_shape_table_new(), .edit = edit};
    g_array_set_clear_func(recipe->entries, clear_entry);
    if (!edit->overrides)
        return add_entries(recipe, edit, error);

    g_autoptr(mt_edit) overridden = mt_edit_with_overrides(edit, error);
    return overridden && add_entries(recipe, overridden, error);
}

int mt_recipe_find(const mt_recipe *recipe, const mt_edit *edit, const char *module)
{
    const mt_history_item *item = mt_edit_find_addressed(edit, module);
    for (guint i = 0; item && i < recipe->entries->len; i++) {
        const mt_recipe_entry *entry = mt_recipe_at(recipe, i);
        if (entry->instance == item->instance &&
            g_str_equal(entry->plugin->iop->info.name, item->operation))
            return (int)i;
    }
    return -1;
}

void mt_recipe_remove(mt_recipe *recipe, guint index)
{
    g_array_remove_index(recipe->entries, index);
    recipe->scale_at -= index < recipe->scale_at;
}
