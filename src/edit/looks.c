/* The tone mapper, darktable's workflows, and the output profile. */
#include "edit/automatic_presets.h"
#include "edit/roles.h"
#include "metol/error.h"
#include "metol/photo.h"

#define WORKFLOWS "workflows"

/* ---- The tone mapper ---- */

static gboolean is_tone_mapping(const mt_edit *edit, const mt_history_item *item)
{
    return item->enabled &&
           mt_module_has_trait(edit->context, item->operation, MT_TRAIT_TONE_MAPPER);
}

char *mt_edit_get_tone_mapper(const mt_edit *edit)
{
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        if (is_tone_mapping(edit, item))
            return g_strdup(item->operation);
    }
    return NULL;
}

gboolean mt_edit_set_tone_mapper(mt_edit *edit, const char *module, GError **error)
{
    const mt_module_info *info = module ? mt_edit_module_at(edit, module, error) : NULL;
    if (module && !info)
        return FALSE;
    if (info && !(info->traits & MT_TRAIT_TONE_MAPPER))
        return mt_fail(error, MT_ERROR_USAGE, "%s is no tone mapper", info->name);
    if (module && !mt_edit_enable(edit, module, TRUE, error))
        return FALSE;
    const mt_history_item *chosen = module ? mt_edit_find_addressed(edit, module) : NULL;
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        if (item != chosen && is_tone_mapping(edit, item))
            item->enabled = FALSE;
    }
    return TRUE;
}

/* ---- Workflows. modules.ini gives the tone mapper of each, and none for the plain one. ---- */

char **mt_context_list_workflows(const mt_context *context)
{
    return g_key_file_get_keys(context->facts, WORKFLOWS, NULL, NULL);
}

char *mt_edit_get_workflow(const mt_edit *edit)
{
    g_autofree char *own = mt_edit_get_tone_mapper(edit);
    g_auto(GStrv) workflows = mt_context_list_workflows(edit->context);
    for (char **workflow = workflows; *workflow; workflow++) {
        g_autofree char *listed =
            g_key_file_get_string(edit->context->facts, WORKFLOWS, *workflow, NULL);
        if (g_str_equal(listed, own ? own : ""))
            return g_strdup(*workflow);
    }
    return NULL;
}

static void remove_tone_mappers(mt_edit *edit)
{
    for (guint i = edit->items->len; i-- > 0;)
        if (is_tone_mapping(edit, edit->items->pdata[i]))
            g_ptr_array_remove_index(edit->items, i);
}

static void remove_look(mt_edit *edit)
{
    g_auto(GStrv) look =
        g_key_file_get_string_list(edit->context->facts, "default edit", "look", NULL, NULL);
    for (char **module = look; *module; module++)
        g_ptr_array_remove(edit->items, mt_edit_find(edit, *module, 0));
    remove_tone_mappers(edit);
}

static gboolean set_look(mt_edit *edit, const mt_iop *gains, const char *tone_mapper,
                         GError **error)
{
    if (!mt_edit_reset(edit, gains->info.name, error))
        return FALSE;
    remove_look(edit);
    if (!*tone_mapper)
        return !mt_edit_is_enabled(edit, gains->info.name) || mt_edit_balance_by_gains(edit, error);
    if (!mt_edit_add_automatic(edit, "look", error))
        return FALSE;
    if (mt_edit_is_enabled(edit, tone_mapper))
        return TRUE;
    remove_tone_mappers(edit);
    return mt_edit_enable(edit, tone_mapper, TRUE, error);
}

static gboolean is_of_workflow(const mt_edit *edit, const mt_iop *gains, const char *operation)
{
    return g_str_equal(operation, gains->info.name) ||
           mt_module_is_listed(edit->context, "default edit", "look", operation) ||
           mt_module_has_trait(edit->context, operation, MT_TRAIT_TONE_MAPPER);
}

/* They come before the workflow's own settings. */
static gboolean restore_presets(mt_edit *edit, const mt_iop *gains, GError **error)
{
    g_autoptr(mt_edit) presets = mt_edit_new_empty(edit->context, edit->photo);
    gboolean done = mt_edit_add_automatic_presets(presets, error);
    for (guint i = 0; i < presets->items->len && done; i++) {
        const mt_history_item *item = presets->items->pdata[i];
        if (is_of_workflow(edit, gains, item->operation))
            done = mt_edit_put(edit, mt_history_item_copy(item), error);
    }
    return done;
}

gboolean mt_edit_set_workflow(mt_edit *edit, const char *workflow, GError **error)
{
    g_autofree char *tone_mapper =
        g_key_file_get_string(edit->context->facts, WORKFLOWS, workflow, NULL);
    if (!tone_mapper)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks the workflow '%s'", workflow);
    if (!mt_photo_gets_look(edit->photo))
        return TRUE;
    const mt_iop *gains = mt_module_for_role(edit->context, MT_ROLE_GAINS, error);
    return gains && set_look(edit, gains, tone_mapper, error) &&
           restore_presets(edit, gains, error);
}

/* ---- The output ---- */

gboolean mt_edit_override_peak(mt_edit *edit, double peak, GError **error)
{
    if (!(peak >= 1 && peak <= 50))
        return mt_fail(error, MT_ERROR_USAGE, "the peak is 1 to 50 times white, not %g", peak);
    edit->peak = peak;
    return TRUE;
}

static const char *profile_field(const mt_edit *edit, mt_profile_part part, const char **module,
                                 GError **error)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_OUTPUT, error);
    if (!iop)
        return NULL;
    const mt_output_role *role = iop->info.roles.output;
    *module = iop->info.name;
    return part == MT_OUTPUT_FILE     ? role->file_field
           : part == MT_OUTPUT_INTENT ? role->intent_field
                                      : role->type_field;
}

gboolean mt_edit_override_profile(mt_edit *edit, mt_profile_part part, const char *value,
                                  GError **error)
{
    const char *module = NULL, *field = profile_field(edit, part, &module, error);
    return field && mt_edit_override(edit, module, field, value, error);
}

char *mt_edit_get_profile(const mt_edit *edit, mt_profile_part part, GError **error)
{
    const char *module = NULL, *field = profile_field(edit, part, &module, error);
    return field ? mt_edit_get_overridden(edit, module, field, error) : NULL;
}
