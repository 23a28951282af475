#include "common/conf.h"

#include "common/error.h"

static gboolean take(GHashTable *conf, const char *line)
{
    static const char *const keys[] = {MT_CONF_SCALING, MT_CONF_WARPING, MT_CONF_LUT_FOLDER, NULL};
    g_auto(GStrv) sides = g_strsplit(line, "=", 2);
    if (g_strv_length(sides) != 2 || !g_strv_contains(keys, sides[0]))
        return FALSE;
    g_hash_table_insert(conf, g_strdup(sides[0]), g_strdup(sides[1]));
    return TRUE;
}

GHashTable *mt_conf_new(const char *const *overrides, const mt_logger *logger, GError **error)
{
    g_autoptr(GHashTable) conf = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "darktable", "darktablerc", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit_set(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\r\n", -1);
    for (char **line = lines; *line; line++)
        take(conf, *line);

    for (; overrides && *overrides; overrides++) {
        if (!strchr(*overrides, '=')) {
            mt_set_error(error, MT_ERROR_USAGE, "a preference is KEY=VALUE, not '%s'", *overrides);
            return NULL;
        }
        if (!take(conf, *overrides))
            mt_log(logger, MT_LOG_WARNING, "Metol has no use for '%s'", *overrides);
    }
    return g_steal_pointer(&conf);
}

gboolean mt_conf_interpolator(GHashTable *conf, const char *key, mt_interpolator *interpolator,
                              GError **error)
{
    static const char *const names[] = {"bilinear", "bicubic", "lanczos2", "lanczos3"};
    const char *value = g_hash_table_lookup(conf, key);
    if (!value || !*value)
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(value, names[i])) {
            *interpolator = MT_BILINEAR + i;
            return TRUE;
        }
    return mt_fail(error, MT_ERROR_USAGE, "%s is bilinear, bicubic, lanczos2 or lanczos3, not '%s'",
                   key, value);
}
