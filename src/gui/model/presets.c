/* A preset is the group [MODULE/NAME], with the fields that differ from the defaults. */
#include "model/presets.h"

#include <string.h>

#include "base/keyfiles.h"

#define FILE_NAME "presets.ini"

static GKeyFile *open_presets(const Block *block, gboolean are_users)
{
    g_autoptr(GError) error = NULL;
    GKeyFile *file = are_users ? keyfile_load(FILE_NAME, &error) : keyfile_built_in(FILE_NAME);
    notices_report(block->editor->notices, error);
    return file;
}

static void store(const Block *block, GKeyFile *file)
{
    g_autoptr(GError) error = NULL;
    keyfile_save(file, FILE_NAME, &error);
    notices_report(block->editor->notices, error);
}

static char *group_of(const Block *block, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, " ,:()'", TRUE);
    return g_strconcat(block->info->name, "/", escaped, NULL);
}

char **presets_list(const Block *block, gboolean are_users)
{
    g_autoptr(GKeyFile) file = open_presets(block, are_users);
    g_auto(GStrv) groups = file ? g_key_file_get_groups(file, NULL) : NULL;
    g_autofree char *prefix = group_of(block, "");
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **group = groups; group && *group; group++) {
        g_autofree char *name = g_str_has_prefix(*group, prefix)
                                    ? g_uri_unescape_string(*group + strlen(prefix), NULL)
                                    : NULL;
        if (name && g_utf8_validate(name, -1, NULL))
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

static gboolean set_fields(const Block *block, mt_edit *edit, GKeyFile *file, const char *group,
                           GError **error)
{
    g_auto(GStrv) fields = g_key_file_get_keys(file, group, NULL, error);
    if (!fields || !mt_edit_set_params(edit, block->address, block->defaults, error))
        return FALSE;
    for (char **field = fields; *field; field++) {
        g_autofree char *value = g_key_file_get_string(file, group, *field, error);
        if (!value || !mt_edit_set(edit, block->address, *field, value, error))
            return FALSE;
    }
    return TRUE;
}

void presets_apply(Block *block, const char *name)
{
    const Editor *editor = block->editor;
    g_autofree char *group = group_of(block, name);
    g_autoptr(GKeyFile) users = open_presets(block, TRUE), built_in = open_presets(block, FALSE);
    g_autoptr(mt_edit) trial = mt_edit_copy(editor->document->edit, editor->context);
    g_autoptr(GError) error = NULL;
    g_autofree void *values =
        set_fields(block, trial, users && g_key_file_has_group(users, group) ? users : built_in,
                   group, &error)
            ? mt_edit_get_params(trial, block->address, &error)
            : NULL;
    notices_report(editor->notices, error);
    if (values) {
        memcpy(block->values, values, block->info->params_size);
        block_commit(block, NULL);
    }
}

/* NULL if the field has its default. */
static char *changed_value(const Block *block, const mt_param *param)
{
    if (param->type == MT_PARAM_TEXT) {
        const char *text = (char *)block->values + param->offset;
        return strncmp(text, (char *)block->defaults + param->offset, param->size) != 0
                   ? g_utf8_make_valid(text, (gssize)strnlen(text, param->size))
                   : NULL;
    }
    GString *text = g_string_new(NULL);
    gboolean is_default = TRUE;
    for (int i = 0; i < mt_param_count(param); i++) {
        const double value = mt_param_get(param, block->values, i);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        is_default &= value == mt_param_get(param, block->defaults, i);
        g_string_append_printf(text, "%s%s", i ? "," : "",
                               g_ascii_formatd(digits, sizeof digits, "%.10g", value));
    }
    return g_string_free(text, is_default);
}

void presets_save(const Block *block, const char *name)
{
    g_autoptr(GKeyFile) file = open_presets(block, TRUE);
    g_autofree char *group = group_of(block, name);
    if (!file)
        return;
    g_key_file_remove_group(file, group, NULL);
    g_key_file_set_string(file, group, "none",
                          ""); /* which makes a group, also if it stays empty */
    g_key_file_remove_key(file, group, "none", NULL);
    for (const mt_param *param = block->info->params; param->name; param++) {
        g_autofree char *value = changed_value(block, param);
        if (value && !(param->flags & MT_PARAM_NO_EFFECT))
            g_key_file_set_string(file, group, param->name, value);
    }
    store(block, file);
}

void presets_delete(const Block *block, const char *name)
{
    g_autoptr(GKeyFile) file = open_presets(block, TRUE);
    g_autofree char *group = group_of(block, name);
    if (file && g_key_file_remove_group(file, group, NULL))
        store(block, file);
}
