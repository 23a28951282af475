/* Presets. The built-in ones are in each module's descriptor. The user's are in presets.ini, each
 * as a group [MODULE/NAME] with the fields that differ from the defaults. */
#include <string.h>

#include "edit/edit.h"
#include "edit/params.h"
#include "metol/error.h"

/* ---- The user's file ---- */

static char *file_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "metol", "presets.ini", NULL);
}

/* Empty if there is no such file. */
static GKeyFile *load_file(GError **error)
{
    g_autofree char *path = file_path();
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&file);
}

static gboolean save_file(GKeyFile *file, GError **error)
{
    g_autofree char *path = file_path();
    g_autofree char *folder = g_path_get_dirname(path);
    (void)g_mkdir_with_parents(folder, 0700); /* a failure shows when the file is made */
    return g_key_file_save_to_file(file, path, error);
}

static char *group_of(const mt_module_info *module, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, " ,:()'", TRUE);
    return g_strconcat(module->name, "/", escaped, NULL);
}

/* ---- Listing ---- */

char **mt_module_list_presets(const mt_module_info *module)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++)
        g_strv_builder_add(names, preset->name);
    return g_strv_builder_end(names);
}

char **mt_module_list_user_presets(const mt_module_info *module, GError **error)
{
    g_autoptr(GKeyFile) file = load_file(error);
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

/* A damaged file of the user's does not keep the built-in presets from working. */
static gboolean set_from_preset(const mt_module_info *module, void *params, const char *name,
                                GError **error)
{
    g_autoptr(GError) damage = NULL;
    g_autoptr(GKeyFile) file = load_file(&damage);
    g_autofree char *group = group_of(module, name);
    if (file && g_key_file_has_group(file, group))
        return set_from_group(module, params, file, group, error);
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++)
        if (g_str_equal(preset->name, name))
            return mt_params_set_values(module, params, preset->values, error);
    if (!damage)
        return mt_fail(error, MT_ERROR_USAGE, "%s has no preset '%s'", module->name, name);
    g_propagate_error(error, g_steal_pointer(&damage));
    return FALSE;
}

gboolean mt_edit_apply_preset(mt_edit *edit, const char *module, const char *name, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    g_autofree void *params = info ? mt_edit_get_defaults(edit, module, error) : NULL;
    return params && set_from_preset(info, params, name, error) &&
           mt_edit_set_params(edit, module, params, error) &&
           mt_edit_trim_corners(edit, module, error);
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

/* GKeyFile makes a group only for a key, and a preset with the defaults has none. */
static void make_empty_group(GKeyFile *file, const char *group)
{
    g_key_file_remove_group(file, group, NULL);
    g_key_file_set_string(file, group, "none", "");
    g_key_file_remove_key(file, group, "none", NULL);
}

gboolean mt_edit_save_preset(const mt_edit *edit, const char *module, const char *name,
                             GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    g_autofree void *params = info ? mt_edit_get_params(edit, module, error) : NULL;
    g_autofree void *defaults = params ? mt_edit_get_defaults(edit, module, error) : NULL;
    g_autoptr(GKeyFile) file = defaults ? load_file(error) : NULL;
    if (!file)
        return FALSE;
    g_autofree char *group = group_of(info, name);
    make_empty_group(file, group);
    for (const mt_param *param = info->params; param->name; param++) {
        if ((param->flags & MT_PARAM_NO_EFFECT) || is_same(param, params, defaults))
            continue;
        g_autofree char *value = mt_params_get(info, params, param->name, NULL);
        g_autofree char *valid = g_utf8_make_valid(value, -1);
        g_key_file_set_string(file, group, param->name, valid);
    }
    return save_file(file, error);
}

gboolean mt_module_delete_user_preset(const mt_module_info *module, const char *name,
                                      GError **error)
{
    g_autoptr(GKeyFile) file = load_file(error);
    g_autofree char *group = group_of(module, name);
    return file && (!g_key_file_remove_group(file, group, NULL) || save_file(file, error));
}
