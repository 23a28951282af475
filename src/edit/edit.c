#include "edit/edit.h"

#include "common/error.h"
#include "edit/order.h"
#include "edit/params.h"
#include "edit/sidecar.h"

mt_edit *mt_edit_new_empty(mt_context *context, const mt_photo *photo)
{
    mt_edit *edit = g_new(mt_edit, 1);
    *edit = (mt_edit){context, photo, g_ptr_array_new_with_free_func(mt_history_item_free),
                      mt_order_new(context, MT_CURRENT_ORDER, NULL, NULL)};
    return edit;
}

void mt_edit_free(mt_edit *edit)
{
    if (!edit)
        return;
    g_ptr_array_unref(edit->items);
    g_clear_pointer(&edit->order, g_array_unref);
    g_free(edit);
}

/* The instance that a bare module name means: the one with the lowest number. */
static mt_history_item *first_instance(const mt_edit *edit, const char *module)
{
    mt_history_item *first = NULL;
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (g_str_equal(item->operation, module) && (!first || item->instance < first->instance))
            first = item;
    }
    return first;
}

static mt_history_item *add_with_defaults(mt_edit *edit, const mt_iop *iop, gboolean automatic)
{
    void *params = mt_params_new(&iop->info);
    mt_history_item *item = g_new(mt_history_item, 1);
    *item = (mt_history_item){
        .operation = g_strdup(iop->info.name),
        .enabled = !iop->init_params || iop->init_params(edit->photo, automatic, params),
        .version = iop->info.version,
        .params = g_bytes_new_take(params, iop->info.params_size),
    };
    g_ptr_array_add(edit->items, item);
    return item;
}

/* Adds those modules of a list in modules.ini that the edit does not have. */
static gboolean add_automatic(mt_edit *edit, const char *list, GError **error)
{
    g_auto(GStrv) modules =
        g_key_file_get_string_list(edit->context->facts, "default edit", list, NULL, NULL);
    for (char **module = modules; *module; module++) {
        if (first_instance(edit, *module))
            continue;
        const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, *module, error);
        if (!plugin)
            return FALSE;
        add_with_defaults(edit, plugin->iop, TRUE);
    }
    return TRUE;
}

mt_edit *mt_edit_new(mt_context *context, const mt_photo *photo, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    if (!add_automatic(edit, "always", error) || !add_automatic(edit, "look", error))
        return NULL;
    return g_steal_pointer(&edit);
}

/* The last item of each instance is its state. */
static void take_latest_items(mt_edit *edit, mt_history *history)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = history->items->len; i-- > 0;) {
        const mt_history_item *item = history->items->pdata[i];
        if (g_hash_table_add(seen, g_strdup_printf("%d %s", item->instance, item->operation)))
            g_ptr_array_insert(edit->items, 0, g_ptr_array_steal_index(history->items, i));
    }
}

mt_edit *mt_edit_load(mt_context *context, const mt_photo *photo, const char *sidecar,
                      GError **error)
{
    g_auto(mt_history) history = {.order_version = MT_CURRENT_ORDER};
    if (!mt_sidecar_read(sidecar, &history, error))
        return NULL;
    if (history.items->len == 0 && !history.edited)
        mt_log(&context->logger, MT_LOG_WARNING,
               "the sidecar '%s' holds no darktable edit; using the default edit", sidecar);

    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    take_latest_items(edit, &history);
    g_array_unref(edit->order);
    edit->order = mt_order_new(context, history.order_version, history.order_list, error);
    if (!edit->order) {
        g_prefix_error(error, "the sidecar '%s': ", sidecar);
        return NULL;
    }
    if (!add_automatic(edit, "always", error) ||
        (!history.edited && !add_automatic(edit, "look", error)))
        return NULL;
    return g_steal_pointer(&edit);
}

/* ---- Changes ---- */

/* A name that is no module is here the caller's mistake, not a gap in Metol. */
static const mt_iop *named_module(const mt_edit *edit, const char *module, GError **error)
{
    g_autoptr(GError) cause = NULL;
    const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, module, &cause);
    if (plugin)
        return plugin->iop;
    if (g_error_matches(cause, MT_ERROR, MT_ERROR_UNSUPPORTED))
        cause->code = MT_ERROR_USAGE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

static mt_history_item *item_for(mt_edit *edit, const mt_iop *iop)
{
    mt_history_item *item = first_instance(edit, iop->info.name);
    if (!item) {
        item = add_with_defaults(edit, iop, FALSE);
        item->enabled = FALSE;
    }
    return item;
}

void *mt_edit_get_params(mt_edit *edit, const char *module, GError **error)
{
    const mt_iop *iop = named_module(edit, module, error);
    const mt_history_item *item = iop ? item_for(edit, iop) : NULL;
    return item ? mt_params_lift(iop, edit->photo, item->version, item->params, error) : NULL;
}

gboolean mt_edit_set_params(mt_edit *edit, const char *module, const void *params, GError **error)
{
    const mt_iop *iop = named_module(edit, module, error);
    if (!iop)
        return FALSE;
    mt_history_item *item = item_for(edit, iop);
    g_bytes_unref(item->params);
    item->params = g_bytes_new(params, iop->info.params_size);
    item->version = iop->info.version;
    item->enabled = TRUE;
    return TRUE;
}

gboolean mt_edit_set(mt_edit *edit, const char *module, const char *field, const char *value,
                     GError **error)
{
    g_autofree void *params = mt_edit_get_params(edit, module, error);
    return params &&
           mt_params_set(mt_context_module(edit->context, module, NULL), params, field, value,
                         error) &&
           mt_edit_set_params(edit, module, params, error);
}

gboolean mt_edit_enable(mt_edit *edit, const char *module, gboolean enabled, GError **error)
{
    if (!first_instance(edit, module)) {
        /* A script may switch off any of darktable's modules, whether or not Metol has it. */
        if (!enabled && mt_order_find(edit->order, module, 0) >= 0)
            return TRUE;
        const mt_iop *iop = named_module(edit, module, error);
        if (!iop)
            return FALSE;
        add_with_defaults(edit, iop, FALSE);
    }
    first_instance(edit, module)->enabled = enabled;
    for (guint i = 0; i < edit->items->len && !enabled; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (g_str_equal(item->operation, module))
            item->enabled = FALSE;
    }
    return TRUE;
}
