/* Paths are stored as URIs, since they need not be UTF-8. Each folder's is the name of a group, and
 * the latest comes last. */
#include "base/session.h"

#define WINDOW "window"

enum {
    MOST_PLACES = 100
};

static char *path_of_file(void)
{
    return g_build_filename(g_get_user_state_dir(), "metol", "window.ini", NULL);
}

Session *session_load(void)
{
    g_autofree char *path = path_of_file();
    Session *session = g_key_file_new();
    g_key_file_load_from_file(session, path, G_KEY_FILE_NONE, NULL);
    return session;
}

void session_save(Session *session)
{
    g_autofree char *path = path_of_file(), *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        g_key_file_save_to_file(session, path, NULL);
}

int session_get(Session *session, const char *key, int least, int most, int otherwise)
{
    g_autoptr(GError) error = NULL;
    const int value = g_key_file_get_integer(session, WINDOW, key, &error);
    return error || value < least || value > most ? otherwise : value;
}

void session_set(Session *session, const char *key, int value)
{
    g_key_file_set_integer(session, WINDOW, key, value);
}

void session_set_place(Session *session, const char *folder, const char *photo, int version)
{
    g_autofree char *group = g_filename_to_uri(folder, NULL, NULL);
    g_autofree char *uri = photo ? g_filename_to_uri(photo, NULL, NULL) : NULL;
    g_key_file_set_string(session, WINDOW, "folder", group);
    if (!uri)
        return;
    g_key_file_remove_group(session, group, NULL);
    g_key_file_set_string(session, group, "photo", uri);
    g_key_file_set_integer(session, group, "version", version);
    gsize count;
    g_auto(GStrv) groups = g_key_file_get_groups(session, &count);
    for (gsize i = 0; i + MOST_PLACES < count; i++)
        if (!g_str_equal(groups[i], WINDOW))
            g_key_file_remove_group(session, groups[i], NULL);
}

static char *get_path(Session *session, const char *group, const char *key, GFileTest test)
{
    g_autofree char *uri = g_key_file_get_string(session, group, key, NULL);
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    return path && g_file_test(path, test) ? g_steal_pointer(&path) : NULL;
}

char *session_get_folder(Session *session)
{
    return get_path(session, WINDOW, "folder", G_FILE_TEST_IS_DIR);
}

char *session_get_photo(Session *session, const char *folder, int *version)
{
    g_autofree char *group = g_filename_to_uri(folder, NULL, NULL);
    *version = MAX(g_key_file_get_integer(session, group, "version", NULL), 0);
    return get_path(session, group, "photo", G_FILE_TEST_IS_REGULAR);
}
