#include "database.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* If the file cannot be opened, that shows when a statement is prepared. */
static sqlite3 *database_open(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *file = g_filename_to_uri(whole, NULL, NULL);
    g_autofree char *uri = g_strconcat(file, "?immutable=1", NULL);
    sqlite3 *database = NULL;
    sqlite3_open_v2(uri, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    return database;
}

/* ---- Rows as properties ---- */

typedef struct {
    const char *column, *property;
} naming;

/* Columns go by name, because an older library lacks some. */
static const naming of_image[] = {
    {"history_end", "history_end"},         {"edited", "auto_presets_applied"},
    {"raw_parameters", "raw_params"},       {"iop_list", "iop_order_list"},
    {"order_version", "iop_order_version"}, {0},
};

static const naming of_item[] = {
    {"num", "num"},
    {"operation", "operation"},
    {"enabled", "enabled"},
    {"module", "modversion"},
    {"op_params", "params"},
    {"multi_name", "multi_name"},
    {"multi_name_hand_edited", "multi_name_hand_edited"},
    {"multi_priority", "multi_priority"},
    {"blendop_version", "blendop_version"},
    {"blendop_params", "blendop_params"},
    {0},
};

static const naming of_shape[] = {
    {"num", "mask_num"},         {"formid", "mask_id"},       {"form", "mask_type"},
    {"name", "mask_name"},       {"version", "mask_version"}, {"points", "mask_points"},
    {"points_count", "mask_nb"}, {"source", "mask_src"},      {0},
};

static void add_value(GString *xml, sqlite3_stmt *row, int column)
{
    if (sqlite3_column_type(row, column) == SQLITE_BLOB) {
        const guint8 *bytes = sqlite3_column_blob(row, column);
        for (int i = 0; i < sqlite3_column_bytes(row, column); i++)
            g_string_append_printf(xml, "%02x", bytes[i]);
        return;
    }
    const char *text = (const char *)sqlite3_column_text(row, column);
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(xml, escaped);
}

/* NULL is no property, except that an item always has parameters: empty ones are the defaults. */
static void add_attributes(GString *xml, sqlite3_stmt *row, const naming *names)
{
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        const naming *name = names;
        while (name->column && !g_str_equal(name->column, sqlite3_column_name(row, i)))
            name++;
        if (!name->column ||
            (sqlite3_column_type(row, i) == SQLITE_NULL && !g_str_equal(name->property, "params")))
            continue;
        g_string_append_printf(xml, " darktable:%s='", name->property);
        add_value(xml, row, i);
        g_string_append_c(xml, '\'');
    }
}

/* The number of rows, or -1. */
static int add_list(GString *xml, sqlite3 *database, const char *table, const naming *names,
                    sqlite3_int64 image)
{
    g_autofree char *sql =
        g_strdup_printf("SELECT * FROM %s WHERE imgid = ? ORDER BY num, rowid", table);
    g_autoptr(sqlite3_stmt) rows = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &rows, NULL) != SQLITE_OK)
        return -1;
    sqlite3_bind_int64(rows, 1, image);
    g_string_append_printf(xml, "<darktable:%s><rdf:Seq>", table);
    int count = 0, status;
    for (; (status = sqlite3_step(rows)) == SQLITE_ROW; count++) {
        add_attributes(g_string_append(xml, "<rdf:li"), rows, names);
        g_string_append(xml, "/>");
    }
    g_string_append_printf(xml, "</rdf:Seq></darktable:%s>", table);
    return status == SQLITE_DONE ? count : -1;
}

static gboolean describe(sqlite3 *database, sqlite3_stmt *image, GBytes **sidecar)
{
    g_autoptr(GString) xml = g_string_new(
        "<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
        "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description "
        "rdf:about='' xmlns:darktable='http://darktable.sf.net/' darktable:xmp_version='5'");
    add_attributes(xml, image, of_image);
    g_string_append_c(xml, '>');
    const sqlite3_int64 id = sqlite3_column_int64(image, 0);
    const int items = add_list(xml, database, "history", of_item, id);
    if (items < 0 || add_list(xml, database, "masks_history", of_shape, id) < 0)
        return FALSE;
    g_string_append(xml, "</rdf:Description></rdf:RDF></x:xmpmeta>");
    if (items > 0)
        *sidecar = g_string_free_to_bytes(g_steal_pointer(&xml));
    return TRUE;
}

/* ---- Finding the photo ---- */

/* darktable stores a folder by the path that it was given, which may go through links. */
static gboolean is_same_folder(const char *stored, const GStatBuf *wanted)
{
    GStatBuf status;
    return stored && g_stat(stored, &status) == 0 && status.st_dev == wanted->st_dev &&
           status.st_ino == wanted->st_ino;
}

/* Version 0 is the first that the library has. 512 is the flag for its automatic look. */
static gboolean find_edit(sqlite3 *database, const char *photo_path, int version, gboolean is_raw,
                          GBytes **sidecar)
{
    enum {
        RAW_ORDER = 4,
        PICTURE_ORDER = 5
    };
    static const char sql[] =
        "SELECT images.id, folder, history_end, raw_parameters, flags & 512 != 0 AS edited,"
        " iop_list, IFNULL(module_order.version, ?2) AS order_version"
        " FROM images JOIN film_rolls ON film_rolls.id = film_id"
        " LEFT JOIN module_order ON imgid = images.id"
        " WHERE filename = ?1 AND ?3 IN (0, images.version) ORDER BY images.version, images.id";
    g_autofree char *name = g_path_get_basename(photo_path);
    g_autofree char *folder = g_path_get_dirname(photo_path);
    g_autoptr(sqlite3_stmt) images = NULL;
    GStatBuf wanted;
    if (g_stat(folder, &wanted) != 0 ||
        sqlite3_prepare_v2(database, sql, -1, &images, NULL) != SQLITE_OK)
        return FALSE;
    sqlite3_bind_text(images, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_int(images, 2, is_raw ? RAW_ORDER : PICTURE_ORDER);
    sqlite3_bind_int(images, 3, version);
    int status;
    while ((status = sqlite3_step(images)) == SQLITE_ROW)
        if (is_same_folder((const char *)sqlite3_column_text(images, 1), &wanted))
            return describe(database, images, sidecar);
    return status == SQLITE_DONE;
}

/* Scripts give darktable-cli an empty file or a new name, so that it does not lock the real one. */
gboolean database_read_edit(const char *library, const char *photo_path, int version,
                            gboolean is_raw, GBytes **sidecar, GError **error)
{
    GStatBuf status;
    if (g_stat(library, &status) != 0 || status.st_size == 0)
        return TRUE;
    g_autoptr(sqlite3) database = database_open(library);
    if (find_edit(database, photo_path, version, is_raw, sidecar))
        return TRUE;
    const gboolean has_cause = sqlite3_errcode(database) != SQLITE_OK;
    g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "cannot read the library '%s': %s", library,
                has_cause ? sqlite3_errmsg(database)
                          : "it is damaged, or older than darktable 3.0");
    return FALSE;
}
