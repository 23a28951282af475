#include "edit/edit.h"

#include <string.h>

#include "edit/automatic_presets.h"
#include "edit/order.h"
#include "edit/params.h"
#include "edit/saving.h"
#include "imageio/dng_corrections.h"
#include "metol/error.h"

mt_edit *mt_edit_new_empty(mt_context *context, const mt_photo *photo)
{
    const int order = photo->is_picture ? MT_PICTURE_ORDER : MT_CURRENT_ORDER;
    mt_edit *edit = g_new(mt_edit, 1);
    *edit = (mt_edit){
        .context = context,
        .photo = photo,
        .items = g_ptr_array_new_with_free_func(mt_history_item_free),
        .order = mt_order_new(context, order, NULL, NULL),
        .shapes = g_ptr_array_new_with_free_func(mt_stored_shape_free),
        .origin = mt_origin_new(),
        .is_of_raw = !photo->is_picture,
    };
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
    mt_origin_unref(edit->origin);
    g_strfreev(edit->overrides);
    g_free(edit);
}

gboolean mt_module_is_listed(const mt_context *context, const char *group, const char *list,
                             const char *operation)
{
    g_auto(GStrv) names = g_key_file_get_string_list(context->facts, group, list, NULL, NULL);
    return names && g_strv_contains((const char *const *)names, operation);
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

mt_history_item *mt_edit_first_instance(const mt_edit *edit, const char *module)
{
    mt_history_item *first = NULL;
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (g_str_equal(item->operation, module) && (!first || item->instance < first->instance))
            first = item;
    }
    return first;
}

void *mt_edit_default_params(const mt_edit *edit, const mt_iop *iop, int instance,
                             gboolean automatic, gboolean *suits)
{
    void *params = mt_params_new(&iop->info);
    const gboolean answer = !iop->init_params || iop->init_params(edit->photo, automatic, params);
    if (instance > 0)
        mt_params_set_values(&iop->info, params, iop->info.further_instance, NULL);
    if (suits)
        *suits = answer;
    return params;
}

mt_history_item *mt_edit_add_defaults(mt_edit *edit, const mt_iop *iop, int instance,
                                      gboolean automatic)
{
    gboolean suits;
    void *params = mt_edit_default_params(edit, iop, instance, automatic, &suits);
    mt_history_item *item = g_new(mt_history_item, 1);
    *item = (mt_history_item){
        .operation = g_strdup(iop->info.name),
        .instance = instance,
        .enabled = suits,
        .version = iop->info.version,
        .params = g_bytes_new_take(params, iop->info.params_size),
        .is_own = mt_order_is_own(edit->context, iop->info.name),
    };
    g_ptr_array_add(edit->items, item);
    return item;
}

static gboolean add_listed(mt_edit *edit, const char *list, GError **error)
{
    g_auto(GStrv) modules =
        g_key_file_get_string_list(edit->context->facts, "default edit", list, NULL, NULL);
    for (char **module = modules; module && *module; module++) {
        if (mt_edit_first_instance(edit, *module))
            continue;
        const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, *module, error);
        if (!plugin)
            return FALSE;
        mt_edit_add_defaults(edit, plugin->iop, 0, TRUE);
    }
    return TRUE;
}

gboolean mt_edit_add_automatic(mt_edit *edit, const char *list, GError **error)
{
    const mt_photo *photo = edit->photo;
    const mt_dng *dng = photo->dng;
    const gboolean has_corrections = dng && (dng->corrections->len > 0 || dng->unsupported);
    const struct {
        const char *suffix;
        gboolean holds;
    } traits[] = {
        {"", TRUE},
        {" if diagonal", photo->diagonal_corner != 0},
        {" if not square", photo->pixel_aspect != 1},
        {" if corrections", has_corrections},
        {" if corrections and JPEG XL", has_corrections && dng->is_jxl},
        {" if lens corrections", dng && dng->needs_lens},
        {" if user crop", dng && dng->has_user_crop},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(traits); i++) {
        g_autofree char *key = g_strconcat(list, traits[i].suffix, NULL);
        if (traits[i].holds && !add_listed(edit, key, error))
            return FALSE;
    }
    return TRUE;
}

/* darktable gives a floating-point DNG none, if it opens it at all. */
gboolean mt_photo_gets_look(const mt_photo *photo)
{
    const gboolean is_plain_float =
        photo->pixels.type == MT_SAMPLE_FLOAT && !(photo->dng && photo->dng->is_jxl);
    return !photo->is_picture && !is_plain_float;
}

gboolean mt_edit_add_look(mt_edit *edit, GError **error)
{
    return mt_edit_add_automatic(edit, "new", error) &&
           (!mt_photo_gets_look(edit->photo) || mt_edit_add_automatic(edit, "look", error));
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
    if (!mt_edit_add_automatic_presets(edit, error) ||
        !mt_edit_add_automatic(edit, "always", error) || !mt_edit_add_look(edit, error) ||
        !mt_edit_add_presets_for_new_raws(edit, 0, error))
        return NULL;
    return g_steal_pointer(&edit);
}

void *mt_edit_item_params(const mt_edit *edit, const mt_iop *iop, const mt_history_item *item,
                          GError **error)
{
    if (g_bytes_get_size(item->params) > 0)
        return mt_params_lift(iop, edit->photo, item->version, item->params, error);
    return mt_edit_default_params(edit, iop, item->instance, item->instance == 0, NULL);
}
