#include "edit/recipe.h"

#include <string.h>

#include "common/error.h"
#include "edit/order.h"
#include "edit/params.h"

static void clear_step(void *step)
{
    g_free(((mt_step *)step)->params);
}

void mt_recipe_clear(mt_recipe *recipe)
{
    g_clear_pointer(&recipe->steps, g_array_unref);
}

/* Passes an item whose blending is off, or is a plain replacement at full opacity. */
static gboolean check_blend(const mt_history_item *item, GError **error)
{
    enum {
        OFF = 0,
        UNIFORM = 1,
        NORMAL = 0x18,
        FIRST_VERSION_WITH_THIS_HEAD = 10
    };
    struct {
        guint32 mask_mode, colour_space, mode;
        float parameter, opacity;
    } head = {0};
    if (item->blend && g_bytes_get_size(item->blend) > 0)
        memcpy(&head, g_bytes_get_data(item->blend, NULL),
               MIN(g_bytes_get_size(item->blend), sizeof head));
    if (head.mask_mode == OFF ||
        (item->blend_version >= FIRST_VERSION_WITH_THIS_HEAD && head.mask_mode == UNIFORM &&
         head.mode == NORMAL && head.opacity == 100))
        return TRUE;
    return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks the %s that %s uses",
                   head.mask_mode == UNIFORM ? "blending" : "blending with a mask",
                   item->operation);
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

static gboolean add_step(mt_recipe *recipe, const mt_edit *edit, const mt_history_item *item,
                         GError **error)
{
    const mt_context *context = edit->context;
    GError *cause = NULL;
    mt_step step = {mt_plugins_get(context->plugins, item->operation, &cause), item->instance};
    if (!step.plugin)
        return mt_context_tolerate(context, cause, "leaving it out", error);

    const mt_iop *iop = step.plugin->iop;
    step.params = mt_edit_item_params(edit, iop, item, &cause);
    if (!step.params) {
        if (!mt_module_is_listed(context, "default edit", "always", item->operation))
            return mt_context_tolerate(context, cause, "leaving it out", error);
        if (!mt_context_tolerate(context, cause, "using its defaults", error))
            return FALSE;
        step.params = mt_params_new(&iop->info);
        if (iop->init_params)
            iop->init_params(edit->photo, TRUE, step.params);
    }
    g_array_append_val(recipe->steps, step);
    return check_fields(context, &iop->info, step.params, error) &&
           (check_blend(item, &cause) ||
            mt_context_tolerate(context, cause, "applying the module in full", error));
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

gboolean mt_recipe_init(mt_recipe *recipe, const mt_edit *edit, GError **error)
{
    *recipe = (mt_recipe){g_array_new(FALSE, FALSE, sizeof(mt_step))};
    g_array_set_clear_func(recipe->steps, clear_step);

    g_autofree char *scale_at =
        g_key_file_get_string(edit->context->facts, "host", "scale_at", NULL);
    mt_order_place(edit->order, edit->context, scale_at, 0);
    g_autoptr(GPtrArray) items = place_items(edit, edit->order, error);
    if (!items)
        return FALSE;

    for (guint i = 0; i < edit->order->len; i++) {
        const mt_slot *slot = &g_array_index(edit->order, mt_slot, i);
        if (g_str_equal(slot->operation, scale_at))
            recipe->scale_at = recipe->steps->len;
        for (guint k = 0; k < items->len; k++) {
            const mt_history_item *item = items->pdata[k];
            if (item->instance == slot->instance && g_str_equal(item->operation, slot->operation) &&
                !add_step(recipe, edit, item, error))
                return FALSE;
        }
    }
    return TRUE;
}
