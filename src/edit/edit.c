#include "edit/edit.h"

#include <string.h>

#include "common/error.h"
#include "edit/blending.h"
#include "edit/order.h"
#include "edit/params.h"

mt_edit *mt_edit_new_empty(mt_context *context, const mt_photo *photo)
{
    const int order = photo->is_picture ? MT_PICTURE_ORDER : MT_CURRENT_ORDER;
    mt_edit *edit = g_new(mt_edit, 1);
    *edit = (mt_edit){context, photo, g_ptr_array_new_with_free_func(mt_history_item_free),
                      mt_order_new(context, order, NULL, NULL),
                      g_ptr_array_new_with_free_func(mt_stored_shape_free)};
    return edit;
}

void mt_edit_free(mt_edit *edit)
{
    if (!edit)
        return;
    g_ptr_array_unref(edit->items);
    g_clear_pointer(&edit->order, g_array_unref);
    g_ptr_array_unref(edit->shapes);
    g_clear_pointer(&edit->packet, g_bytes_unref);
    g_free(edit);
}

gboolean mt_module_is_listed(const mt_context *context, const char *group, const char *list,
                             const char *operation)
{
    g_auto(GStrv) names = g_key_file_get_string_list(context->facts, group, list, NULL, NULL);
    return g_strv_contains((const char *const *)names, operation);
}

mt_history_item *mt_edit_find(const mt_edit *edit, const char *operation, int instance)
{
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (item->instance == instance && g_str_equal(item->operation, operation))
            return item;
    }
    return NULL;
}

gboolean mt_edit_put(mt_edit *edit, mt_history_item *item, GError **error)
{
    g_ptr_array_remove(edit->items, mt_edit_find(edit, item->operation, item->instance));
    g_ptr_array_add(edit->items, item);
    return edit->items->len <= MT_MOST_INSTANCES ||
           mt_fail(error, MT_ERROR_LIMIT, "an edit has at most %d modules", MT_MOST_INSTANCES);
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

static mt_history_item *add_with_defaults(mt_edit *edit, const mt_iop *iop, int instance,
                                          gboolean automatic)
{
    void *params = mt_params_new(&iop->info);
    mt_history_item *item = g_new(mt_history_item, 1);
    *item = (mt_history_item){
        .operation = g_strdup(iop->info.name),
        .instance = instance,
        .enabled = !iop->init_params || iop->init_params(edit->photo, automatic, params),
        .version = iop->info.version,
        .params = g_bytes_new_take(params, iop->info.params_size),
        .is_own = mt_order_is_own(edit->context, iop->info.name),
    };
    g_ptr_array_add(edit->items, item);
    return item;
}

gboolean mt_edit_add_automatic(mt_edit *edit, const char *list, GError **error)
{
    g_auto(GStrv) modules =
        g_key_file_get_string_list(edit->context->facts, "default edit", list, NULL, NULL);
    for (char **module = modules; *module; module++) {
        if (first_instance(edit, *module))
            continue;
        const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, *module, error);
        if (!plugin)
            return FALSE;
        add_with_defaults(edit, plugin->iop, 0, TRUE);
    }
    return TRUE;
}

gboolean mt_edit_add_look(mt_edit *edit, GError **error)
{
    return edit->photo->is_picture || edit->photo->pixels.type == MT_SAMPLE_FLOAT ||
           mt_edit_add_automatic(edit, "look", error);
}

void mt_edit_enable_fixed(mt_edit *edit)
{
    for (guint i = 0; i < edit->items->len && !edit->photo->is_picture; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (!item->enabled)
            item->enabled =
                mt_module_is_listed(edit->context, "default edit", "fixed", item->operation);
    }
}

mt_edit *mt_edit_new_bare(mt_context *context, const mt_photo *photo, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    edit->is_bare = TRUE;
    return mt_edit_add_automatic(edit, "bare", error) ? g_steal_pointer(&edit) : NULL;
}

mt_edit *mt_edit_new(mt_context *context, const mt_photo *photo, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    if (!mt_edit_add_automatic(edit, "always", error) || !mt_edit_add_look(edit, error))
        return NULL;
    return g_steal_pointer(&edit);
}

void *mt_edit_item_params(const mt_edit *edit, const mt_iop *iop, const mt_history_item *item,
                          GError **error)
{
    if (g_bytes_get_size(item->params) > 0)
        return mt_params_lift(iop, edit->photo, item->version, item->params, error);
    void *params = mt_params_new(&iop->info);
    if (iop->init_params)
        iop->init_params(edit->photo, item->instance == 0, params);
    return params;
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

/* "name", "name:number" or "name:label". */
typedef struct {
    char *operation;
    const char *which; /* NULL for a bare name */
    int number;        /* -1 for a label */
} address;

static address address_of(const char *module)
{
    const char *colon = strchr(module, ':');
    guint64 number = 0;
    if (!colon)
        return (address){g_strdup(module)};
    const gboolean is_number =
        g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXINT, &number, NULL);
    return (address){g_strndup(module, colon - module), colon + 1, is_number ? (int)number : -1};
}

static void address_clear(address *a)
{
    g_free(a->operation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(address, address_clear)

static mt_history_item *find_addressed(const mt_edit *edit, const address *a)
{
    if (!a->which)
        return first_instance(edit, a->operation);
    for (guint i = 0; i < edit->items->len && a->number < 0; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (g_str_equal(item->operation, a->operation) && g_strcmp0(item->name, a->which) == 0)
            return item;
    }
    return mt_edit_find(edit, a->operation, a->number);
}

/* The addressed item, which is added switched off if it is new, and its module. */
static mt_history_item *item_for(mt_edit *edit, const char *module, const mt_iop **iop,
                                 GError **error)
{
    g_auto(address) a = address_of(module);
    mt_history_item *item = find_addressed(edit, &a);
    if (!(*iop = named_module(edit, a.operation, error)))
        return NULL;
    if (item)
        return item;
    if (a.number < 0) {
        mt_set_error(error, MT_ERROR_USAGE, "no instance of %s is called '%s'", a.operation,
                     a.which);
        return NULL;
    }
    if (a.number > 0 && mt_module_is_listed(edit->context, "host", "single", a.operation)) {
        mt_set_error(error, MT_ERROR_USAGE, "%s has only one instance", a.operation);
        return NULL;
    }
    item = add_with_defaults(edit, *iop, a.number, FALSE);
    item->enabled = FALSE;
    return item;
}

static void store_params(mt_history_item *item, const mt_iop *iop, const void *params)
{
    g_bytes_unref(item->params);
    item->params = g_bytes_new(params, iop->info.params_size);
    item->version = iop->info.version;
    item->enabled = TRUE;
}

void *mt_edit_get_params(mt_edit *edit, const char *module, GError **error)
{
    const mt_iop *iop;
    const mt_history_item *item = item_for(edit, module, &iop, error);
    return item ? mt_edit_item_params(edit, iop, item, error) : NULL;
}

gboolean mt_edit_set_params(mt_edit *edit, const char *module, const void *params, GError **error)
{
    const mt_iop *iop;
    mt_history_item *item = item_for(edit, module, &iop, error);
    if (item)
        store_params(item, iop, params);
    return item != NULL;
}

gboolean mt_edit_get_blend(mt_edit *edit, const char *module, mt_blend_params *blend,
                           GError **error)
{
    const mt_iop *iop;
    const mt_history_item *item = item_for(edit, module, &iop, error);
    return item && mt_item_get_blend(item, iop, blend, error);
}

gboolean mt_edit_set_blend(mt_edit *edit, const char *module, const mt_blend_params *blend,
                           GError **error)
{
    const mt_iop *iop;
    mt_history_item *item = item_for(edit, module, &iop, error);
    if (!item)
        return FALSE;
    mt_item_set_blend(item, blend);
    item->enabled = TRUE;
    return TRUE;
}

/* Any field but the mask itself is set in order to blend. */
static gboolean set_blend_field(mt_edit *edit, const char *module, const char *field,
                                const char *value, GError **error)
{
    mt_blend_params blend;
    if (!mt_edit_get_blend(edit, module, &blend, error))
        return FALSE;
    blend.mask_mode |= MT_MASK_UNIFORM;
    return mt_params_set(mt_blend_info(), &blend, field, value, error) &&
           mt_edit_set_blend(edit, module, &blend, error);
}

gboolean mt_edit_set(mt_edit *edit, const char *module, const char *field, const char *value,
                     GError **error)
{
    if (g_str_has_prefix(field, "blend."))
        return set_blend_field(edit, module, strchr(field, '.') + 1, value, error);
    const mt_iop *iop;
    mt_history_item *item = item_for(edit, module, &iop, error);
    if (!item)
        return FALSE;
    g_autofree void *params = mt_edit_item_params(edit, iop, item, error);
    if (!params || !mt_params_set(&iop->info, params, field, value, error))
        return FALSE;
    store_params(item, iop, params);
    return TRUE;
}

gboolean mt_edit_enable(mt_edit *edit, const char *module, gboolean enabled, GError **error)
{
    g_auto(address) a = address_of(module);
    mt_history_item *item = find_addressed(edit, &a);
    /* A script may switch off any of darktable's modules, whether or not Metol has it. */
    if (!item && !enabled && !a.which && mt_order_find(edit->order, module, 0) >= 0)
        return TRUE;
    const mt_iop *iop;
    if (!item && !(item = item_for(edit, module, &iop, error)))
        return FALSE;
    item->enabled = enabled;
    for (guint i = 0; i < edit->items->len && !enabled && !a.which; i++) {
        mt_history_item *sibling = edit->items->pdata[i];
        if (g_str_equal(sibling->operation, module))
            sibling->enabled = FALSE;
    }
    return TRUE;
}
