#include "edit/data_db.h"

#include "metol/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* ---- Queries ---- */

static char *path_in(const char *config_dir)
{
    g_autofree char *path =
        config_dir ? g_build_filename(config_dir, "data.db", NULL)
                   : g_build_filename(g_get_user_config_dir(), "darktable", "data.db", NULL);
    return g_canonicalize_filename(path, NULL);
}

/* darktable keeps its journal in memory, so the one file holds all that it has committed. */
gboolean mt_data_db_select(const char *config_dir, const char *sql, const char *const *texts,
                           mt_row_func take, void *data, GError **error)
{
    g_autofree char *path = path_in(config_dir);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    g_autofree char *file = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *uri = g_strconcat(file, "?immutable=1", NULL);
    g_autoptr(sqlite3) database = NULL;
    g_autoptr(sqlite3_stmt) row = NULL;
    int status = sqlite3_open_v2(uri, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    if (status == SQLITE_OK)
        status = sqlite3_prepare_v2(database, sql, -1, &row, NULL);
    if (status == SQLITE_ERROR) /* no such table or column */
        return TRUE;
    for (int i = 0; row && texts && texts[i]; i++)
        sqlite3_bind_text(row, i + 1, texts[i], -1, SQLITE_STATIC);
    while (row && (status = sqlite3_step(row)) == SQLITE_ROW)
        take(row, data);
    return status == SQLITE_DONE ||
           mt_fail(error, MT_ERROR_INPUT, "cannot read '%s': %s", path, sqlite3_errstr(status));
}

static void take_text(sqlite3_stmt *row, void *texts)
{
    const char *text = (const char *)sqlite3_column_text(row, 0);
    if (text && g_utf8_validate(text, -1, NULL))
        g_strv_builder_add(texts, text);
}

char **mt_data_db_texts(const char *config_dir, const char *sql, const char *const *texts)
{
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    mt_data_db_select(config_dir, sql, texts, take_text, found, NULL);
    return g_strv_builder_end(found);
}

/* ---- Rows ---- */

/* Or -1. */
static int column_named(sqlite3_stmt *row, const char *name)
{
    int column = sqlite3_column_count(row) - 1;
    while (column >= 0 && !g_str_equal(sqlite3_column_name(row, column), name))
        column--;
    return column;
}

const char *mt_row_text(sqlite3_stmt *row, const char *column)
{
    const int index = column_named(row, column);
    const char *text = index < 0 ? NULL : (const char *)sqlite3_column_text(row, index);
    return text ? text : "";
}

double mt_row_number(sqlite3_stmt *row, const char *column)
{
    const int index = column_named(row, column);
    return index < 0 ? 0 : sqlite3_column_double(row, index);
}

static int whole_number(sqlite3_stmt *row, const char *column)
{
    const double number = mt_row_number(row, column);
    return (int)CLAMP(number, 0, G_MAXINT);
}

static GBytes *block_in(sqlite3_stmt *row, const char *column)
{
    const int index = column_named(row, column);
    const void *bytes = index < 0 ? NULL : sqlite3_column_blob(row, index);
    return g_bytes_new(bytes, bytes ? sqlite3_column_bytes(row, index) : 0);
}

/* Before darktable named instances by itself, any name was the user's. */
mt_history_item *mt_row_item(sqlite3_stmt *row, const char *version_column)
{
    static const char named[] = "multi_name_hand_edited";
    mt_history_item item = {
        .operation = g_utf8_make_valid(mt_row_text(row, "operation"), -1),
        .instance = whole_number(row, "multi_priority"),
        .name = g_strstrip(g_utf8_make_valid(mt_row_text(row, "multi_name"), -1)),
        .enabled = whole_number(row, "enabled") != 0,
        .version = whole_number(row, version_column),
        .params = block_in(row, "op_params"),
        .blend_version = whole_number(row, "blendop_version"),
        .blend = block_in(row, "blendop_params"),
    };
    item.named_by_user = column_named(row, named) < 0 ? *item.name != 0 : whole_number(row, named);
    if (g_bytes_get_size(item.blend) == 0)
        g_clear_pointer(&item.blend, g_bytes_unref);
    return g_memdup2(&item, sizeof item);
}
