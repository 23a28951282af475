/* What the current photo's files say of it. It is read a moment late, so that it never delays the
 * picture of a photo that is only passed. */
#include <glib/gstdio.h>

#include "base/background.h"
#include "lighttable/lighttable.h"

enum {
    READ_AFTER_MS = 80
};

typedef struct {
    Editor *editor;
    GtkWidget *table;
    Background *thread;
    Entry *entry; /* that was last asked for */
    guint changes;
    guint waiting;
} Information;

typedef struct {
    Information *information;
    Entry *entry;
    gboolean has_jpeg;
    char **rows; /* a label, and then its value */
} Reading;

static void reading_free(void *data)
{
    Reading *reading = data;
    entry_unref(reading->entry);
    g_strfreev(reading->rows);
    g_free(reading);
}

static void add_file_rows(GStrvBuilder *rows, const Entry *entry)
{
    GStatBuf file = {0};
    (void)g_stat(entry->path, &file);
    g_autofree char *size = g_format_size(file.st_size), *folder = g_path_get_dirname(entry->path),
                    *folder_name = g_filename_display_basename(folder);
    g_strv_builder_add_many(rows, "File size", size, "Folder", folder_name, NULL);
}

static void read_rows(void *data)
{
    Reading *reading = data;
    const Entry *entry = reading->entry;
    g_autoptr(Store) store = store_open(entry->path, entry->version);
    g_autoptr(mt_metadata) metadata = mt_metadata_read(entry->path, store_contents(store));
    g_auto(GStrv) facts = mt_metadata_describe(metadata);
    g_auto(GStrv) settings = mt_sidecar_list_lightroom_settings(store_contents(store));
    g_autofree char *name =
        g_strconcat(entry->name, reading->has_jpeg ? " and its JPEG" : "", NULL);
    g_autofree char *list = g_strjoinv(", ", settings);
    g_autofree char *unapplied = g_strconcat("not applied: ", list, NULL);
    g_autoptr(GStrvBuilder) rows = g_strv_builder_new();
    g_strv_builder_add_many(rows, "File", name, NULL);
    g_strv_builder_addv(rows, (const char **)facts);
    add_file_rows(rows, entry);
    if (*list)
        g_strv_builder_add_many(rows, "Lightroom", unapplied, NULL);
    reading->rows = g_strv_builder_end(rows);
}

static void destroy_child(GtkWidget *child, void *unused G_GNUC_UNUSED)
{
    gtk_widget_destroy(child);
}

static void show_rows(const Information *information, char *const *rows)
{
    GtkGrid *table = GTK_GRID(information->table);
    gtk_container_foreach(GTK_CONTAINER(table), destroy_child, NULL);
    for (int line = 0; rows && rows[0]; line++, rows += 2) {
        g_autofree char *name = g_strconcat("information.", rows[0], NULL);
        g_autofree char *title = g_utf8_strup(rows[0], -1);
        g_autofree char *lower =
            g_str_equal(title, rows[0]) ? g_strdup(title) : g_utf8_strdown(rows[0], -1);
        GtkWidget *value = named(paragraph_new(rows[1], NULL), name);
        g_object_set(value, "hexpand", TRUE, "width-chars", 12, NULL);
        gtk_grid_attach(
            table,
            styled(g_object_new(GTK_TYPE_LABEL, "label", lower, "xalign", 0.0, "yalign", 0.0, NULL),
                   "dim"),
            0, line, 1, 1);
        gtk_grid_attach(table, value, 1, line, 1, 1);
    }
    gtk_widget_show_all(information->table);
}

static void take_rows(void *data)
{
    const Reading *reading = data;
    if (reading->entry == reading->information->entry)
        show_rows(reading->information, reading->rows);
}

static gboolean read_now(void *data)
{
    Information *information = data;
    Entry *entry = information->entry;
    if (background_is_full(information->thread))
        return G_SOURCE_CONTINUE;
    information->waiting = 0;
    if (entry)
        background_add(
            information->thread,
            g_memdup2(&(Reading){information, entry_ref(entry), entry->has_jpeg}, sizeof(Reading)));
    else
        show_rows(information, NULL);
    return G_SOURCE_REMOVE;
}

static void follow(void *data)
{
    Information *information = data;
    Entry *entry = information->editor->current;
    if (!gtk_widget_get_mapped(information->table) || !information->editor->folder->is_listed ||
        (entry == information->entry && (!entry || entry->changes == information->changes)))
        return;
    entry_set(&information->entry, entry);
    information->changes = entry ? entry->changes : 0;
    g_clear_handle_id(&information->waiting, g_source_remove);
    information->waiting = g_timeout_add(READ_AFTER_MS, read_now, information);
}

static void information_free(void *data)
{
    Information *information = data;
    g_clear_handle_id(&information->waiting, g_source_remove);
    background_free(information->thread);
    entry_set(&information->entry, NULL);
    g_free(information);
}

GtkWidget *information_new(Editor *editor)
{
    static const BackgroundWork work = {read_rows, take_rows, reading_free};
    GtkWidget *column = column_new(NULL);
    Information *information = keep_with(column, g_new(Information, 1), information_free);
    *information = (Information){
        .editor = editor,
        .table = styled(g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 10, NULL),
                        "fields"),
        .thread = background_new(&work, PRIORITY_IN_SIGHT, 1, 1)};
    add_wide(add(column, row_new("title")), label_new("information", NULL));
    add_wide(column, scroller_new(information->table));
    g_signal_connect_swapped(information->table, "map", G_CALLBACK(follow), information);
    hub_listen(editor->hub, EVENT_FOLDER, follow, information, column);
    return column;
}
