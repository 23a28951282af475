#include "model/chosen.h"

#include <glib/gstdio.h>
#include <string.h>

#include "model/action.h"
#include "model/undo.h"

void chosen_rate(Editor *editor, int rating)
{
    undo_add(editor->undo, action_start(editor, (Change){.rating = rating}));
}

void chosen_paste(Editor *editor, GBytes *sidecar)
{
    undo_add(editor->undo, action_start(editor, (Change){.sidecar = g_bytes_ref(sidecar)}));
}

void chosen_apply_style(Editor *editor, const char *style)
{
    undo_add(editor->undo, action_start(editor, (Change){.style = g_strdup(style)}));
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
