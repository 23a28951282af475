/* Styles by their names. Metol's folder comes first, then darktable's database, and then its
 * folders, which mostly hold older copies of what the database has. */
#include <stdlib.h>
#include <string.h>

#include "common/conf.h"
#include "edit/data_db.h"
#include "edit/style.h"
#include "metol/error.h"

/* darktable marks the parts of a name that it translates. */
#define TRANSLATED "_l10n_"
#define PLAIN(name) "replace(" name ", '" TRANSLATED "', '')"

char **mt_style_folders(const char *config_dir)
{
    GPtrArray *folders = g_ptr_array_new();
    g_ptr_array_add(folders, g_build_filename(g_get_user_config_dir(), "metol", "styles", NULL));
    g_ptr_array_add(folders, config_dir ? g_build_filename(config_dir, "styles", NULL)
                                        : g_build_filename(g_get_user_config_dir(), "darktable",
                                                           "styles", NULL));
    for (const char *const *base = g_get_system_data_dirs(); *base; base++)
        g_ptr_array_add(folders, g_build_filename(*base, "darktable", "styles", NULL));
    g_ptr_array_add(folders, NULL);
    return (char **)g_ptr_array_free(folders, FALSE);
}

static char *plain(const char *name)
{
    GString *text = g_string_new(name);
    g_string_replace(text, TRANSLATED, "", 0);
    return g_string_free(text, FALSE);
}

/* Empty if the file has none. */
static char *name_within(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(GBytes) contents = mt_sidecar_file(path, NULL);
    g_autofree char *name = contents ? mt_style_parse_name(contents) : NULL;
    return plain(name);
}

/* ---- Listing ---- */

/* A file that is a copy of one of the `stored` styles is passed over. */
static void list_files(GHashTable *names, const char *folder, char **stored)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(file, MT_STYLE_EXTENSION) || !g_utf8_validate(file, -1, NULL))
            continue;
        g_autofree char *own = stored && *stored ? name_within(folder, file) : NULL;
        if (!own || !g_strv_contains((const char *const *)stored, own))
            g_hash_table_add(names, g_strndup(file, strlen(file) - strlen(MT_STYLE_EXTENSION)));
    }
}

static int by_name(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

char **mt_list_styles(void)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) stored = mt_data_db_texts(NULL, "SELECT " PLAIN("name") " FROM styles", NULL);
    for (char **name = stored; *name; name++)
        g_hash_table_add(names, g_strdup(*name));
    g_auto(GStrv) folders = mt_style_folders(NULL);
    for (char **folder = folders; *folder; folder++)
        list_files(names, *folder, folder == folders ? NULL : stored);
    guint count;
    g_autofree void **sorted = g_hash_table_get_keys_as_array(names, &count);
    qsort(sorted, count, sizeof *sorted, by_name);
    return g_strdupv((char **)sorted);
}

/* ---- Finding ---- */

static gboolean is_named(const char *folder, const char *file, const char *name)
{
    g_autofree char *own = name_within(folder, file), *wanted = plain(name);
    return *own && g_str_equal(own, wanted);
}

static char *find_in(const char *folder, const char *name)
{
    g_autofree char *wanted = g_strconcat(name, MT_STYLE_EXTENSION, NULL);
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *file; listing && (file = g_dir_read_name(listing));)
            if (pass == 0
                    ? g_str_equal(file, wanted) || g_str_equal(file, name)
                    : g_str_has_suffix(file, MT_STYLE_EXTENSION) && is_named(folder, file, name))
                return g_build_filename(folder, file, NULL);
    }
    return NULL;
}

static mt_style *read_file(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = mt_sidecar_file(path, error);
    mt_style *style = contents ? mt_style_parse(contents, error) : NULL;
    if (contents && !style)
        g_prefix_error(error, "the style '%s': ", path);
    return style;
}

static void take_item(sqlite3_stmt *row, void *style)
{
    g_ptr_array_add(((mt_style *)style)->items, mt_row_item(row, "module"));
}

mt_style *mt_style_find(const mt_context *context, const char *name, GError **error)
{
    static const char sql[] =
        "SELECT * FROM style_items WHERE styleid = (SELECT id FROM styles WHERE " PLAIN(
            "name") " = " PLAIN("?") ") ORDER BY num DESC";
    const char *config_dir = mt_context_conf(context, MT_CONF_FOLDER);
    g_auto(GStrv) folders = mt_style_folders(config_dir);
    g_autofree char *path =
        g_file_test(name, G_FILE_TEST_IS_REGULAR) ? g_strdup(name) : find_in(folders[0], name);
    g_autoptr(mt_style) stored = mt_style_new();
    if (!path && !mt_data_db_select(config_dir, sql, (const char *const[]){name, NULL}, take_item,
                                    stored, error))
        return NULL;
    if (stored->items->len > 0)
        return g_steal_pointer(&stored);
    for (char **folder = folders + 1; *folder && !path; folder++)
        path = find_in(*folder, name);
    if (!path)
        mt_set_error(error, MT_ERROR_USAGE,
                     "'%s' is neither a file nor a style of Metol's or in %s", name, config_dir);
    return path ? read_file(path, error) : NULL;
}
