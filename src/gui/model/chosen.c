#include "model/chosen.h"

#include <glib/gstdio.h>
#include <string.h>

static gboolean is_open(const Editor *editor, const char *path)
{
    return editor->document && g_str_equal(path, editor->path);
}

/* The chosen photos but the open one. */
static char **others(const Editor *editor, gboolean *has_open)
{
    g_auto(GStrv) chosen = folder_chosen(editor->folder, editor->path);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    *has_open = FALSE;
    for (char **path = chosen; *path; path++)
        if (is_open(editor, *path))
            *has_open = TRUE;
        else
            g_strv_builder_add(paths, *path);
    return g_strv_builder_end(paths);
}

/* ---- Stars ---- */

typedef struct {
    Folder *folder;
    char *path;
    int rating;
} Rating;

static void rating_free(void *data)
{
    g_free(((Rating *)data)->path);
    g_free(data);
}

static gboolean note_rating(void *data)
{
    const Rating *rating = data;
    folder_note_rating(rating->folder, rating->path, rating->rating);
    return G_SOURCE_REMOVE;
}

static gboolean rate_other(const JobItem *item, void *data, GError **error)
{
    g_autoptr(Store) store = store_open(item->path);
    if (!store_rate(store, ((Rating *)data)->rating, error))
        return FALSE;
    Rating *done = g_memdup2(data, sizeof(Rating));
    done->path = g_strdup(item->path);
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, note_rating, done, rating_free);
    return TRUE;
}

/* Culling is quicker than opening, so one photo is rated at once even if it is not yet open. */
void chosen_rate(Editor *editor, int stars)
{
    const Rating rating = {editor->folder, NULL, stars};
    gboolean has_open;
    g_auto(GStrv) paths = others(editor, &has_open);
    g_autoptr(GError) error = NULL;
    if (has_open && document_rate(editor->document, stars, &error))
        folder_note_rating(editor->folder, editor->path, stars);
    if (!has_open && g_strv_length(paths) == 1)
        rate_other(&(JobItem){paths[0]}, (Rating[]){rating}, &error);
    else if (paths[0])
        jobs_add(editor->jobs, &(Job){"Rating", "Rated", g_steal_pointer(&paths), TRUE, rate_other,
                                      g_memdup2(&rating, sizeof rating), rating_free});
    notices_report(editor->notices, error);
}

/* ---- Edits ---- */

typedef struct {
    GBytes *sidecar; /* to paste, or NULL */
    char *style;
} Change;

static void change_free(void *data)
{
    Change *change = data;
    g_bytes_unref(change->sidecar);
    g_free(change->style);
    g_free(change);
}

static gboolean apply(const Change *change, mt_context *context, const mt_photo *photo,
                      mt_edit *edit, GError **error)
{
    if (change->style)
        return mt_edit_apply_style(edit, change->style, MT_STYLE_MERGE, error);
    g_autoptr(mt_edit) from = mt_edit_parse(context, photo, change->sidecar, "the copy", error);
    if (from)
        mt_edit_paste(edit, from);
    return from != NULL;
}

static gboolean change_other(const JobItem *item, void *change, GError **error)
{
    g_autoptr(mt_photo) photo = mt_photo_open(item->context, item->path, error);
    g_autoptr(Store) store = store_open(item->path);
    g_autoptr(mt_edit) edit = photo ? store_read(store, item->context, photo, error) : NULL;
    return edit && apply(change, item->context, photo, edit, error) &&
           store_write(store, edit, error);
}

static void change_chosen(Editor *editor, Change change, const char *label)
{
    Document *document = editor->document;
    gboolean has_open;
    g_auto(GStrv) paths = others(editor, &has_open);
    g_autoptr(GError) error = NULL;
    if (has_open) {
        apply(&change, editor->context, document->photo, document->edit, &error);
        document_changed(document, label, NULL);
    }
    notices_report(editor->notices, error);
    Change *kept = g_memdup2(&change, sizeof change);
    if (paths[0])
        jobs_add(editor->jobs,
                 &(Job){"Changing", has_open ? "Also changed" : "Changed", g_steal_pointer(&paths),
                        TRUE, change_other, kept, change_free});
    else
        change_free(kept);
}

void chosen_paste(Editor *editor, GBytes *sidecar)
{
    change_chosen(editor, (Change){g_bytes_ref(sidecar)}, "pasted edit");
}

void chosen_apply_style(Editor *editor, const char *style)
{
    change_chosen(editor, (Change){.style = g_strdup(style)}, style);
}

/* ---- Exporting ---- */

typedef struct {
    Export export;
    char *open_path; /* whose sidecar is given, since it may be unsaved */
    GBytes *sidecar;
    GHashTable *written;
} Exporting;

static void exporting_free(void *data)
{
    Exporting *e = data;
    g_free((char *)e->export.folder);
    g_free(e->open_path);
    g_bytes_unref(e->sidecar);
    g_hash_table_unref(e->written);
    g_free(e);
}

static gboolean is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static gboolean write_picture(Exporting *e, mt_pipe *pipe, const char *photo, GError **error)
{
    g_autofree char *beside = g_path_get_dirname(photo), *stem = g_path_get_basename(photo);
    g_autofree char *folder = g_canonicalize_filename(e->export.folder, beside);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = 0;
    char *path = g_strconcat(folder, "/", stem, ".", e->export.extension, NULL);
    /* Nothing among the photos is replaced, nor the picture of another photo of the same stem. */
    mt_export_options options = e->export.options;
    options.overwrite &= g_hash_table_add(e->written, path) && !is_same_file(folder, beside);
    (void)g_mkdir_with_parents(folder, 0777); /* a failure shows when the file is made */
    return mt_pipe_export(pipe, path, &options, NULL, error);
}

static gboolean export_one(const JobItem *item, void *data, GError **error)
{
    Exporting *e = data;
    g_autoptr(mt_photo) photo = mt_photo_open(item->context, item->path, error);
    if (!photo)
        return FALSE;
    g_autoptr(Store) store = store_open(item->path);
    g_autoptr(mt_edit) edit =
        e->sidecar && g_str_equal(item->path, e->open_path)
            ? mt_edit_parse(item->context, photo, e->sidecar, store->path, error)
            : store_read(store, item->context, photo, error);
    g_autoptr(mt_pipe) pipe =
        edit ? mt_pipe_new(item->context, photo, edit, &e->export.scaling, error) : NULL;
    if (!pipe)
        return FALSE;
    mt_pipe_watch(pipe, item->progress, item->progress_data);
    return write_picture(e, pipe, item->path, error);
}

void chosen_export(Editor *editor, const Export *export)
{
    g_auto(GStrv) paths = folder_chosen(editor->folder, editor->path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sidecar =
        editor->document ? document_sidecar(editor->document, &error) : NULL;
    notices_report(editor->notices, error);
    if (error || !paths[0])
        return;
    Exporting e = {*export, g_strdup(editor->path), g_steal_pointer(&sidecar),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    e.export.folder = g_strdup(export->folder);
    e.export.extension = g_intern_string(export->extension);
    jobs_add(editor->jobs,
             &(Job){"Exporting", "Exported", g_steal_pointer(&paths), export->allow_missing,
                    export_one, g_memdup2(&e, sizeof e), exporting_free});
}
