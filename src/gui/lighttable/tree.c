/* The folders around the open one. Each is read in the background when it is unfolded. */
#include <string.h>

#include "lighttable/lighttable.h"
#include "shoot/listing.h"

enum {
    COLUMN_NAME,
    COLUMN_PATH, /* NULL in the row that only gives an unread folder its arrow */
};

typedef struct {
    Editor *editor;
    GtkTreeView *view;
    GtkTreeStore *store;
    char *root;
    char *shown;      /* the editor's folder, as last followed */
    GHashTable *rows; /* from a path to its GtkTreeIter, which a GtkTreeStore keeps valid */
    GPtrArray *read;  /* the paths of the folders that have been read, and are watched */
    Watcher *watcher;
    GCancellable *reading;
} Tree;

static gboolean is_within(const char *path, const char *folder)
{
    const gsize length = strlen(folder);
    return path && strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

static char *path_at(const Tree *t, GtkTreeIter *row)
{
    char *path;
    gtk_tree_model_get(GTK_TREE_MODEL(t->store), row, COLUMN_PATH, &path, -1);
    return path;
}

/* ---- Rows ---- */

static void add_row(Tree *t, GtkTreeIter *parent, int index, const char *path, gboolean has_folders)
{
    g_autofree char *name = g_filename_display_basename(path);
    GtkTreeIter row;
    gtk_tree_store_insert_with_values(t->store, &row, parent, index, COLUMN_NAME, name, COLUMN_PATH,
                                      path, -1);
    g_hash_table_insert(t->rows, g_strdup(path), g_memdup2(&row, sizeof row));
    if (has_folders)
        gtk_tree_store_insert_with_values(t->store, NULL, &row, 0, COLUMN_NAME, "…", -1);
}

static gboolean lies_in(void *path, void *row G_GNUC_UNUSED, void *folder)
{
    return is_within(path, folder);
}

static void remove_rows_but(Tree *t, GtkTreeIter *parent, GHashTable *kept)
{
    GtkTreeIter row;
    for (gboolean has_row = gtk_tree_model_iter_children(GTK_TREE_MODEL(t->store), &row, parent);
         has_row;) {
        g_autofree char *path = path_at(t, &row);
        const gboolean stays = path && g_hash_table_contains(kept, path);
        if (path && !stays)
            g_hash_table_foreach_remove(t->rows, lies_in, path);
        has_row = stays ? gtk_tree_model_iter_next(GTK_TREE_MODEL(t->store), &row)
                        : gtk_tree_store_remove(t->store, &row);
    }
}

static void read_soon(Tree *t, const char *folder);

/* Unfolds it too. One without an arrow is read all the same, so that new folders in it appear. */
static void show_row(Tree *t, const char *path)
{
    GtkTreeIter *row = g_hash_table_lookup(t->rows, path);
    g_autoptr(GtkTreePath) place = gtk_tree_model_get_path(GTK_TREE_MODEL(t->store), row);
    gtk_tree_view_expand_to_path(t->view, place);
    if (!gtk_tree_model_iter_has_child(GTK_TREE_MODEL(t->store), row))
        read_soon(t, path);
    if (g_strcmp0(path, t->shown) == 0) {
        gtk_tree_selection_select_iter(gtk_tree_view_get_selection(t->view), row);
        gtk_tree_view_scroll_to_cell(t->view, place, NULL, FALSE, 0, 0);
    }
}

/* ---- Reading ---- */

typedef struct {
    char *folder;
    GPtrArray *paths;
    GHashTable *has_folders; /* by each of those */
} Reading;

static void reading_free(void *data)
{
    Reading *reading = data;
    g_free(reading->folder);
    g_hash_table_unref(reading->has_folders);
    g_clear_pointer(&reading->paths, g_ptr_array_unref);
    g_free(reading);
}

static void read_folder(GTask *task, void *source G_GNUC_UNUSED, void *data,
                        GCancellable *cancellable)
{
    Reading *reading = data;
    reading->paths = listing_read_subfolders(reading->folder, TRUE, G_MAXUINT);
    for (guint i = 0; i < reading->paths->len && !g_cancellable_is_cancelled(cancellable); i++) {
        g_autoptr(GPtrArray) inner = listing_read_subfolders(reading->paths->pdata[i], TRUE, 1);
        g_hash_table_insert(reading->has_folders, reading->paths->pdata[i],
                            GUINT_TO_POINTER(inner->len));
    }
    g_task_return_boolean(task, TRUE);
}

/* A task that was cancelled no longer touches the tree. */
static void take_folder(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    Tree *t = data;
    const Reading *reading = g_task_get_task_data(G_TASK(result));
    GtkTreeIter *parent = g_task_propagate_boolean(G_TASK(result), NULL)
                              ? g_hash_table_lookup(t->rows, reading->folder)
                              : NULL;
    if (!parent)
        return;
    const gboolean was_bare = !gtk_tree_model_iter_has_child(GTK_TREE_MODEL(t->store), parent);
    for (guint i = 0; i < reading->paths->len; i++) {
        const char *path = reading->paths->pdata[i];
        if (g_hash_table_contains(t->rows, path))
            continue;
        add_row(t, parent, (int)i, path, g_hash_table_lookup(reading->has_folders, path) != NULL);
        if (is_within(t->shown, path))
            show_row(t, path);
    }
    remove_rows_but(t, parent, reading->has_folders);
    if (was_bare && reading->paths->len > 0)
        show_row(t, reading->folder);
}

static void read_soon(Tree *t, const char *folder)
{
    const Reading reading = {g_strdup(folder), NULL, g_hash_table_new(g_str_hash, g_str_equal)};
    g_autoptr(GTask) task = g_task_new(NULL, t->reading, take_folder, t);
    g_task_set_task_data(task, g_memdup2(&reading, sizeof reading), reading_free);
    g_task_run_in_thread(task, read_folder);
    if (!g_ptr_array_find_with_equal_func(t->read, folder, g_str_equal, NULL))
        g_ptr_array_add(t->read, g_strdup(folder));
    watcher_watch(t->watcher, t->read);
}

static void unfold(Tree *t, GtkTreeIter *row)
{
    g_autofree char *path = path_at(t, row);
    read_soon(t, path);
}

static void notice_file(void *data, const char *path, gboolean is_gone)
{
    Tree *t = data;
    const gboolean has_row = g_hash_table_contains(t->rows, path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (is_gone ? has_row : !has_row && g_file_test(path, G_FILE_TEST_IS_DIR))
        read_soon(t, folder);
}

static void start_above(Tree *t, const char *path)
{
    g_autofree char *before G_GNUC_UNUSED = t->root;
    t->root = g_path_get_dirname(path);
    g_hash_table_remove_all(t->rows);
    g_ptr_array_set_size(t->read, 0);
    gtk_tree_store_clear(t->store);
    add_row(t, NULL, 0, t->root, TRUE);
    show_row(t, t->root);
}

/* ---- The widget ---- */

/* Nothing is read while the tree is out of sight. */
static void follow(void *data)
{
    Tree *t = data;
    const char *path = t->editor->folder->path;
    if (!path || g_strcmp0(path, t->shown) == 0 || !gtk_widget_get_mapped(GTK_WIDGET(t->view)))
        return;
    g_free(t->shown);
    t->shown = g_strdup(path);
    if (g_hash_table_contains(t->rows, path))
        show_row(t, path);
    else
        start_above(t, path);
}

static void open_row(Tree *t, GtkTreePath *place)
{
    GtkTreeIter row;
    gtk_tree_model_get_iter(GTK_TREE_MODEL(t->store), &row, place);
    g_autofree char *path = path_at(t, &row);
    if (path)
        editor_open(t->editor, path);
}

static void go_up(void *data, int unused G_GNUC_UNUSED)
{
    Tree *t = data;
    if (t->root)
        start_above(t, t->root);
}

static gboolean includes_subfolders(void *folder, int unused G_GNUC_UNUSED)
{
    return ((Folder *)folder)->has_subfolders;
}

static void toggle_subfolders(void *folder, int unused G_GNUC_UNUSED)
{
    folder_include_subfolders(folder, !((Folder *)folder)->has_subfolders);
}

static void tree_free(void *data)
{
    Tree *t = data;
    g_cancellable_cancel(t->reading);
    g_object_unref(t->reading);
    watcher_free(t->watcher);
    g_ptr_array_unref(t->read);
    g_hash_table_unref(t->rows);
    g_object_unref(t->store);
    g_free(t->root);
    g_free(t->shown);
    g_free(t);
}

GtkWidget *tree_new(Editor *editor)
{
    GtkWidget *column = column_new(NULL), *title = add(column, row_new("title"));
    GtkTreeStore *store = gtk_tree_store_new(2, G_TYPE_STRING, G_TYPE_STRING);
    Tree *t = keep_with(column, g_new(Tree, 1), tree_free);
    *t = (Tree){.editor = editor,
                .view = g_object_new(GTK_TYPE_TREE_VIEW, "name", "tree", "model", store,
                                     "headers-visible", FALSE, "activate-on-single-click", TRUE,
                                     "can-focus", FALSE, "enable-search", FALSE, NULL),
                .store = store,
                .rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                .read = g_ptr_array_new_with_free_func(g_free),
                .watcher = watcher_new(notice_file, t),
                .reading = g_cancellable_new()};
    add_wide(title, label_new("folders", NULL));
    add(title,
        button_new(editor->hub,
                   &(Button){"subfolders", "subfolders", NULL, "Also show the photos in subfolders",
                             toggle_subfolders, includes_subfolders, editor->folder}));
    add(title, button_new(editor->hub, &(Button){"folder-up", "up", NULL,
                                                 "Show the folders further up", go_up, .data = t}));
    gtk_tree_view_insert_column_with_attributes(t->view, 0, NULL,
                                                g_object_new(GTK_TYPE_CELL_RENDERER_TEXT,
                                                             "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                                             "ypad", 3, NULL),
                                                "text", COLUMN_NAME, NULL);
    gtk_widget_set_size_request(add_wide(column, scroller_new(GTK_WIDGET(t->view))), -1, 80);
    g_signal_connect_swapped(t->view, "row-expanded", G_CALLBACK(unfold), t);
    g_signal_connect_swapped(t->view, "row-activated", G_CALLBACK(open_row), t);
    g_signal_connect_swapped(t->view, "map", G_CALLBACK(follow), t);
    hub_listen(editor->hub, EVENT_FOLDER, follow, t, column);
    return column;
}
