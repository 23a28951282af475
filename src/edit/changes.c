/* Reading and changing one instance of an edit, by its address. */
#include <string.h>

#include "edit/blending.h"
#include "edit/edit.h"
#include "edit/order.h"
#include "edit/params.h"
#include "metol/error.h"
#include "metol/photo.h"

/* A name that is no module is the caller's mistake here, not a module that Metol lacks. */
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
        return mt_edit_first_instance(edit, a->operation);
    for (guint i = 0; i < edit->items->len && a->number < 0; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (g_str_equal(item->operation, a->operation) && g_strcmp0(item->name, a->which) == 0)
            return item;
    }
    return mt_edit_find(edit, a->operation, a->number);
}

mt_history_item *mt_edit_find_addressed(const mt_edit *edit, const char *module)
{
    g_auto(address) a = address_of(module);
    return find_addressed(edit, &a);
}

const mt_module_info *mt_edit_module_at(const mt_edit *edit, const char *module, GError **error)
{
    g_auto(address) a = address_of(module);
    const mt_iop *iop = named_module(edit, a.operation, error);
    return iop ? &iop->info : NULL;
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
    if (a.number > 0 && ((*iop)->info.traits & MT_TRAIT_SINGLE)) {
        mt_set_error(error, MT_ERROR_USAGE, "%s has only one instance", a.operation);
        return NULL;
    }
    item = mt_edit_add_defaults(edit, *iop, a.number, FALSE);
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

/* Reading adds no item to the edit: one that it lacks is made in `stand_in`. */
static const mt_history_item *item_to_read(const mt_edit *edit, const char *module,
                                           mt_edit **stand_in, const mt_iop **iop, GError **error)
{
    if (!mt_edit_find_addressed(edit, module))
        *stand_in = mt_edit_copy(edit, edit->context);
    return item_for(*stand_in ? *stand_in : (mt_edit *)edit, module, iop, error);
}

void *mt_edit_get_params(const mt_edit *edit, const char *module, GError **error)
{
    const mt_iop *iop;
    g_autoptr(mt_edit) stand_in = NULL;
    const mt_history_item *item = item_to_read(edit, module, &stand_in, &iop, error);
    return item ? mt_edit_item_params(edit, iop, item, error) : NULL;
}

void *mt_edit_get_defaults(const mt_edit *edit, const char *module, GError **error)
{
    g_autoptr(mt_edit) copy = mt_edit_copy(edit, edit->context);
    return mt_edit_reset(copy, module, error) ? mt_edit_get_params(copy, module, error) : NULL;
}

gboolean mt_edit_is_enabled(const mt_edit *edit, const char *module)
{
    const mt_history_item *item = mt_edit_find_addressed(edit, module);
    return item && item->enabled;
}

gboolean mt_edit_reset(mt_edit *edit, const char *module, GError **error)
{
    const mt_iop *iop;
    mt_history_item *item = item_for(edit, module, &iop, error);
    if (!item)
        return FALSE;
    const gboolean was_enabled = item->enabled;
    g_autofree void *params = mt_edit_default_params(
        edit, iop, item->instance, item->instance == 0 && !edit->photo->is_picture, NULL);
    store_params(item, iop, params);
    g_clear_pointer(&item->blend, g_bytes_unref);
    item->enabled = was_enabled;
    return TRUE;
}

void mt_edit_remove(mt_edit *edit, const char *module)
{
    g_ptr_array_remove(edit->items, mt_edit_find_addressed(edit, module));
}

gboolean mt_edit_set_params(mt_edit *edit, const char *module, const void *params, GError **error)
{
    const mt_iop *iop;
    mt_history_item *item = item_for(edit, module, &iop, error);
    if (item)
        store_params(item, iop, params);
    return item != NULL;
}

gboolean mt_edit_duplicate_params(mt_edit *edit, const char *from, const char *to, GError **error)
{
    const mt_iop *iop;
    g_auto(address) source = address_of(from);
    g_auto(address) target = address_of(to);
    if (!g_str_equal(source.operation, target.operation))
        return mt_fail(error, MT_ERROR_USAGE, "'%s' and '%s' are different modules", from, to);
    g_autofree void *params = mt_edit_get_params(edit, from, error);
    mt_history_item *item = params ? item_for(edit, to, &iop, error) : NULL;
    if (!item)
        return FALSE;
    mt_params_set_values(&iop->info, params, iop->info.further_instance, NULL);
    store_params(item, iop, params);
    return TRUE;
}

gboolean mt_edit_get_blend(const mt_edit *edit, const char *module, mt_blend_params *blend,
                           GError **error)
{
    const mt_iop *iop;
    g_autoptr(mt_edit) stand_in = NULL;
    const mt_history_item *item = item_to_read(edit, module, &stand_in, &iop, error);
    return item && mt_item_get_blend(item, iop, blend, error);
}

gboolean mt_edit_set_blend(mt_edit *edit, const char *module, const mt_blend_params *blend,
                           GError **error)
{
    const mt_iop *iop;
    mt_history_item *item = item_for(edit, module, &iop, error);
    if (!item)
        return FALSE;
    if (blend->mask_mode && (iop->info.traits & MT_TRAIT_UNBLENDED))
        return mt_fail(error, MT_ERROR_USAGE, "%s cannot be blended", iop->info.name);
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

char *mt_edit_get(const mt_edit *edit, const char *module, const char *field, GError **error)
{
    if (g_str_has_prefix(field, "blend.")) {
        mt_blend_params blend;
        return mt_edit_get_blend(edit, module, &blend, error)
                   ? mt_params_get(mt_blend_info(), &blend, strchr(field, '.') + 1, error)
                   : NULL;
    }
    g_autofree void *params = mt_edit_get_params(edit, module, error);
    return params ? mt_params_get(mt_edit_module_at(edit, module, NULL), params, field, error)
                  : NULL;
}

mt_edit *mt_edit_with_overrides(const mt_edit *edit, GError **error)
{
    g_autoptr(mt_edit) copy = mt_edit_copy(edit, edit->context);
    for (char **setting = edit->overrides; setting && *setting; setting += 3)
        if (!mt_edit_set(copy, setting[0], setting[1], setting[2], error))
            return NULL;
    return g_steal_pointer(&copy);
}

char *mt_edit_get_overridden(const mt_edit *edit, const char *module, const char *field,
                             GError **error)
{
    g_autoptr(mt_edit) overridden = mt_edit_with_overrides(edit, error);
    return overridden ? mt_edit_get(overridden, module, field, error) : NULL;
}

gboolean mt_edit_override(mt_edit *edit, const char *module, const char *field, const char *value,
                          GError **error)
{
    g_autoptr(mt_edit) trial = mt_edit_copy(edit, edit->context);
    if (!mt_edit_set(trial, module, field, value, error))
        return FALSE;
    g_autoptr(GStrvBuilder) overrides = g_strv_builder_new();
    if (edit->overrides)
        g_strv_builder_addv(overrides, (const char **)edit->overrides);
    g_strv_builder_add_many(overrides, module, field, value, NULL);
    g_strfreev(edit->overrides);
    edit->overrides = g_strv_builder_end(overrides);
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
