/* An edit's instances, as an editor lists them. */
#include "edit/edit.h"
#include "edit/order.h"
#include "edit/roles.h"

static void free_instance(void *data)
{
    mt_instance *instance = data;
    g_free(instance->address);
    g_free(instance->module);
    g_free(instance->label);
    g_free(instance);
}

static const mt_iop *reader_of(const mt_edit *edit, const mt_slot *slot,
                               const mt_history_item *item)
{
    const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, slot->operation, NULL);
    g_autofree void *params =
        plugin && item ? mt_edit_item_params(edit, plugin->iop, item, NULL) : NULL;
    return plugin && (params || !item) ? plugin->iop : NULL;
}

static mt_instance *describe(const mt_edit *edit, const mt_slot *slot, const mt_history_item *item)
{
    const mt_iop *iop = reader_of(edit, slot, item);
    const gboolean is_fixed =
        mt_module_is_listed(edit->context, "default edit", "fixed", slot->operation);
    const mt_instance instance = {
        .address = g_strdup_printf("%s:%d", slot->operation, slot->instance),
        .module = g_strdup(slot->operation),
        .label =
            item && item->named_by_user && item->name && *item->name ? g_strdup(item->name) : NULL,
        .number = slot->instance,
        .info = iop ? &iop->info : NULL,
        .enabled = item && item->enabled,
        .is_fixed = is_fixed,
        .is_single = mt_module_has_trait(edit->context, slot->operation, MT_TRAIT_SINGLE),
        .can_blend = iop && !iop->draws_shapes && !(iop->info.traits & MT_TRAIT_UNBLENDED),
        .is_of_one_photo =
            mt_module_has_trait(edit->context, slot->operation, MT_TRAIT_OF_ONE_PHOTO),
    };
    return g_memdup2(&instance, sizeof instance);
}

GPtrArray *mt_edit_list_instances(const mt_edit *edit)
{
    g_autoptr(GPtrArray) installed = mt_plugins_list(edit->context->plugins);
    g_autoptr(mt_edit) placed = mt_edit_copy(edit, edit->context);
    g_autoptr(GHashTable) unused = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < installed->len; i++) {
        if (!mt_module_has_trait(edit->context, installed->pdata[i], MT_TRAIT_DEPRECATED))
            g_hash_table_add(unused, installed->pdata[i]);
        mt_order_place(placed->order, edit->context, installed->pdata[i], 0);
    }
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        g_hash_table_remove(unused, item->operation);
        if (!mt_order_place(placed->order, edit->context, item->operation, item->instance))
            mt_order_insert(placed->order, placed->order->len, item->operation, item->instance);
    }

    GPtrArray *list = g_ptr_array_new_with_free_func(free_instance);
    for (guint i = 0; i < placed->order->len; i++) {
        const mt_slot *slot = &g_array_index(placed->order, mt_slot, i);
        const mt_history_item *item = mt_edit_find(edit, slot->operation, slot->instance);
        if ((item || g_hash_table_remove(unused, slot->operation)) &&
            !mt_module_is_listed(edit->context, "host", "bookkeeping", slot->operation))
            g_ptr_array_add(list, describe(edit, slot, item));
    }
    return list;
}

GPtrArray *mt_edit_list_pastable(const mt_edit *edit)
{
    GPtrArray *list = mt_edit_list_instances(edit);
    for (guint i = list->len; i-- > 0;) {
        const mt_instance *instance = list->pdata[i];
        if (!mt_edit_find(edit, instance->module, instance->number))
            g_ptr_array_remove_index(list, i);
    }
    return list;
}

mt_photo *mt_photo_new_stand_in(mt_context *context, GError **error)
{
    guint8 black[3] = {0};
    const mt_pixels pixel = {.data = black,
                             .type = MT_SAMPLE_U8,
                             .channels = 3,
                             .width = 1,
                             .height = 1,
                             .stride = sizeof black};
    return mt_photo_new(context, &pixel, NULL, error);
}

GPtrArray *mt_sidecar_list_pastable(mt_context *context, GBytes *sidecar, GError **error)
{
    g_autoptr(mt_photo) any = mt_photo_new_stand_in(context, error);
    g_autoptr(mt_edit) edit = any ? mt_edit_parse(context, any, sidecar, "sidecar", error) : NULL;
    return edit ? mt_edit_list_pastable(edit) : NULL;
}
