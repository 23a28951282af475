/* Presets. The built-in ones are in each module's descriptor. The user's are in presets.ini, each
 * as a group [MODULE/NAME] with the fields that differ from the defaults, or in darktable's
 * database. */
#include <string.h>

#include "common/conf.h"
#include "edit/automatic_presets.h"
#include "edit/data_db.h"
#include "edit/edit.h"
#include "edit/params.h"
#include "edit/user_file.h"
#include "metol/error.h"
#include "metol/photo.h"

#define PRESETS "presets.ini"

static char *group_of(const mt_module_info *module, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, " ,:()'", TRUE);
    return g_strconcat(module->name, "/", escaped, NULL);
}

/* ---- Listing ---- */

static const mt_preset *built_in(const mt_module_info *module, const char *name)
{
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++)
        if (g_str_equal(preset->name, name))
            return preset;
    return NULL;
}

char **mt_module_list_presets(const mt_module_info *module)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++)
        g_strv_builder_add(names, preset->name);
    g_auto(GStrv) darktables =
        mt_data_db_texts(NULL,
                         "SELECT DISTINCT name FROM presets WHERE operation = ? AND"
                         " writeprotect = 0 ORDER BY name COLLATE NOCASE",
                         (const char *const[]){module->name, NULL});
    for (char **name = darktables; *name; name++)
        if (!built_in(module, *name))
            g_strv_builder_add(names, *name);
    return g_strv_builder_end(names);
}

char **mt_module_list_user_presets(const mt_module_info *module, GError **error)
{
    g_autoptr(GKeyFile) file = mt_user_file_load(PRESETS, error);
    if (!file)
        return NULL;
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    g_autofree char *prefix = group_of(module, "");
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **group = groups; *group; group++) {
        g_autofree char *name = g_str_has_prefix(*group, prefix)
                                    ? g_uri_unescape_string(*group + strlen(prefix), NULL)
                                    : NULL;
        if (name && g_utf8_validate(name, -1, NULL))
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

/* ---- Applying ---- */

static gboolean set_from_group(const mt_module_info *module, void *params, GKeyFile *file,
                               const char *group, GError **error)
{
    g_auto(GStrv) fields = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **field = fields; *field; field++) {
        g_autofree char *value = g_key_file_get_string(file, group, *field, error);
        if (!value || !mt_params_set(module, params, *field, value, error))
            return FALSE;
    }
    return TRUE;
}

/* A built-in preset is a look, so it leaves alone what describes the photo, such as its light. */
static gboolean set_from_built_in(const mt_edit *edit, const char *module, void *params,
                                  const mt_preset *preset, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, NULL);
    g_autofree void *present = mt_edit_get_params(edit, module, NULL);
    for (const mt_param *param = info->params; present && param->name; param++)
        for (int i = 0; (param->flags & MT_PARAM_OF_ONE_PHOTO) && i < mt_param_count(param); i++)
            mt_param_put(param, params, i, mt_param_get(param, present, i));
    return mt_params_set_values(info, params, preset->values, error);
}

static void take_item(sqlite3_stmt *row, void *item)
{
    *(mt_history_item **)item = mt_row_item(row, "op_version");
}

static mt_history_item *darktables_preset(const mt_edit *edit, const mt_module_info *module,
                                          const char *name)
{
    mt_history_item *item = NULL;
    mt_data_db_select(mt_context_conf(edit->context, MT_CONF_FOLDER),
                      "SELECT * FROM presets WHERE operation = ? AND name = ? AND writeprotect = 0"
                      " ORDER BY op_version DESC LIMIT 1",
                      (const char *const[]){module->name, name, NULL}, take_item, &item, NULL);
    return item;
}

static gboolean apply_darktables(mt_edit *edit, const char *module, const mt_history_item *preset,
                                 GError **error)
{
    const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, preset->operation, error);
    g_autofree void *params = plugin ? mt_edit_item_params(edit, plugin->iop, preset, error) : NULL;
    if (!params || !mt_edit_set_params(edit, module, params, error))
        return FALSE;
    mt_history_item *item = mt_edit_find_addressed(edit, module);
    item->enabled = preset->enabled;
    g_bytes_unref(item->blend);
    item->blend = preset->blend ? g_bytes_ref(preset->blend) : NULL;
    item->blend_version = preset->blend_version;
    mt_edit_enable_fixed(edit);
    return TRUE;
}

/* A damaged file of the user's does not keep the other presets from working. */
static gboolean apply(mt_edit *edit, const char *module, const mt_module_info *info,
                      const char *name, GError **error)
{
    g_autoptr(GError) damage = NULL;
    g_autoptr(GKeyFile) file = mt_user_file_load(PRESETS, &damage);
    g_autofree char *group = group_of(info, name);
    const gboolean is_users = file && g_key_file_has_group(file, group);
    g_autoptr(mt_history_item) darktables = is_users ? NULL : darktables_preset(edit, info, name);
    if (darktables)
        return apply_darktables(edit, module, darktables, error);
    const mt_preset *preset = built_in(info, name);
    if (!is_users && !preset && damage) {
        g_propagate_error(error, g_steal_pointer(&damage));
        return FALSE;
    }
    if (!is_users && !preset)
        return mt_fail(error, MT_ERROR_USAGE, "%s has no preset '%s'", info->name, name);
    g_autofree void *params = mt_edit_get_defaults(edit, module, error);
    return params &&
           (is_users ? set_from_group(info, params, file, group, error)
                     : set_from_built_in(edit, module, params, preset, error)) &&
           mt_edit_set_params(edit, module, params, error);
}

gboolean mt_edit_apply_preset(mt_edit *edit, const char *module, const char *name, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    return info && apply(edit, module, info, name, error) &&
           mt_edit_trim_corners(edit, module, error);
}

gboolean mt_edit_add_presets_for_new_raws(mt_edit *edit, guint kept_items, GError **error)
{
    if (!edit->context->automatic_presets || edit->photo->is_picture)
        return TRUE;
    g_autoptr(GKeyFile) file = mt_user_file_load(PRESETS, NULL); /* the menus report damage */
    g_auto(GStrv) groups = file ? g_key_file_get_groups(file, NULL) : NULL;
    for (char **group = groups; group && *group; group++) {
        if (!g_str_has_suffix(*group, "/" MT_PRESET_FOR_NEW_RAWS))
            continue;
        const char *module = g_strdelimit(*group, "/", '\0');
        guint index = kept_items;
        g_ptr_array_find(edit->items, mt_edit_find(edit, module, 0), &index);
        if (index >= kept_items &&
            !mt_edit_apply_preset(edit, module, MT_PRESET_FOR_NEW_RAWS, error)) {
            g_prefix_error(error, "the preset '" MT_PRESET_FOR_NEW_RAWS "' of %s: ", module);
            return FALSE;
        }
    }
    return TRUE;
}

/* ---- Saving ---- */

static gboolean is_same(const mt_param *param, const void *a, const void *b)
{
    if (param->type == MT_PARAM_TEXT)
        return strncmp((const char *)a + param->offset, (const char *)b + param->offset,
                       param->size) == 0;
    for (int i = 0; i < mt_param_count(param); i++)
        if (mt_param_get(param, a, i) != mt_param_get(param, b, i))
            return FALSE;
    return TRUE;
}

gboolean mt_edit_save_preset(const mt_edit *edit, const char *module, const char *name,
                             GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    g_autofree void *params = info ? mt_edit_get_params(edit, module, error) : NULL;
    g_autofree void *defaults = params ? mt_edit_get_defaults(edit, module, error) : NULL;
    g_autoptr(GKeyFile) file = defaults ? mt_user_file_load(PRESETS, error) : NULL;
    if (!file)
        return FALSE;
    g_autofree char *group = group_of(info, name);
    mt_user_file_empty_group(file, group);
    for (const mt_param *param = info->params; param->name; param++) {
        if ((param->flags & MT_PARAM_NO_EFFECT) || is_same(param, params, defaults))
            continue;
        g_autofree char *value = mt_params_get(info, params, param->name, NULL);
        g_autofree char *valid = g_utf8_make_valid(value, -1);
        g_key_file_set_string(file, group, param->name, valid);
    }
    return mt_user_file_save(PRESETS, file, error);
}

gboolean mt_module_delete_user_preset(const mt_module_info *module, const char *name,
                                      GError **error)
{
    g_autoptr(GKeyFile) file = mt_user_file_load(PRESETS, error);
    g_autofree char *group = group_of(module, name);
    return file &&
           (!g_key_file_remove_group(file, group, NULL) || mt_user_file_save(PRESETS, file, error));
}
