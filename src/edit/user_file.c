#include "edit/user_file.h"

static char *path_of(const char *name)
{
    return g_build_filename(g_get_user_config_dir(), "metol", name, NULL);
}

GKeyFile *mt_user_file_load(const char *name, GError **error)
{
    g_autofree char *path = path_of(name);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&file);
}

gboolean mt_user_file_save(const char *name, GKeyFile *file, GError **error)
{
    g_autofree char *path = path_of(name);
    g_autofree char *folder = g_path_get_dirname(path);
    (void)g_mkdir_with_parents(folder, 0700); /* a failure shows when the file is made */
    return g_key_file_save_to_file(file, path, error);
}

/* GKeyFile makes a group only for a key. */
void mt_user_file_empty_group(GKeyFile *file, const char *group)
{
    g_key_file_remove_group(file, group, NULL);
    g_key_file_set_string(file, group, "none", "");
    g_key_file_remove_key(file, group, "none", NULL);
}
