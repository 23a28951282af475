#include "base/keyfiles.h"

GKeyFile *keyfile_load(const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "metol", name, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&file);
}

gboolean keyfile_save(GKeyFile *file, const char *name, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "metol", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    (void)g_mkdir_with_parents(folder, 0700); /* a failure shows when the file is made */
    return g_key_file_save_to_file(file, path, error);
}
