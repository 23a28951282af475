/* Exporting the chosen photos, as a job. */
#include <glib/gstdio.h>

#include "model/chosen.h"

typedef struct {
    mt_export_preset *preset;
    GDateTime *start;
    GArray *has_versions; /* for each photo, since that member of an entry is the main thread's */
    const Entry *unsaved; /* the open photo, if its sidecar lacks its edit; or NULL */
    GBytes *sidecar;      /* one with that edit */
    GHashTable *written;
} Exporting;

static void exporting_free(void *data)
{
    Exporting *e = data;
    mt_export_preset_free(e->preset);
    g_date_time_unref(e->start);
    g_array_unref(e->has_versions);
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

/* Nothing among the photos is replaced, nor the picture of another photo of this job. */
static gboolean write_picture(Exporting *e, mt_pipe *pipe, const char *photo, const char *path,
                              GError **error)
{
    g_autofree char *beside = g_path_get_dirname(photo), *folder = g_path_get_dirname(path);
    mt_export_options options = e->preset->options;
    options.overwrite &=
        g_hash_table_add(e->written, g_strdup(path)) && !is_same_file(folder, beside);
    (void)g_mkdir_with_parents(folder, 0777); /* a failure shows when the file is made */
    return mt_pipe_export(pipe, path, &options, NULL, error);
}

static char *path_for(mt_context *context, const mt_export_subject *subject, GError **error)
{
    const mt_export_preset *preset = subject->preset;
    const gboolean has_folder = preset->folder && *preset->folder;
    g_autofree char *pattern =
        g_strconcat(has_folder ? preset->folder : ".", "/", preset->pattern, NULL);
    g_autofree char *stem = mt_export_name(context, pattern, subject, error);
    g_autofree char *name = stem ? g_strconcat(stem, ".", preset->extension, NULL) : NULL;
    g_autofree char *beside = g_path_get_dirname(subject->path);
    return name ? g_canonicalize_filename(name, beside) : NULL;
}

static gboolean export_one(const JobItem *item, void *data, GError **error)
{
    Exporting *e = data;
    const Entry *entry = item->entry;
    g_autoptr(Store) store = store_open(entry->path, entry->version);
    const mt_export_subject subject = {
        .path = entry->path,
        .sidecar = entry == e->unsaved ? e->sidecar : store_contents(store),
        .version = entry->version,
        .has_other_versions = g_array_index(e->has_versions, gboolean, item->index),
        .sequence = item->index + 1,
        .start = e->start,
        .preset = e->preset};
    g_autofree char *path = path_for(item->context, &subject, error);
    g_autoptr(mt_photo) photo = path ? mt_photo_open(item->context, entry->path, error) : NULL;
    if (!photo)
        return FALSE;
    g_autoptr(mt_edit) edit =
        entry == e->unsaved ? mt_edit_parse(item->context, photo, e->sidecar, store->path, error)
                            : store_read(store, item->context, photo, error);
    g_autoptr(mt_pipe) pipe =
        edit ? mt_pipe_new_for_export(item->context, photo, edit, e->preset, error) : NULL;
    if (!pipe)
        return FALSE;
    mt_pipe_watch(pipe, item->progress, item->progress_data);
    return write_picture(e, pipe, entry->path, path, error);
}

void chosen_export(Editor *editor, const mt_export_preset *preset, gboolean allow_missing)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(editor);
    g_autoptr(GError) error = NULL;
    const gboolean is_unsaved = editor->document && !document_flush(editor->document);
    g_autoptr(GBytes) sidecar = is_unsaved ? document_compose(editor->document, &error) : NULL;
    notices_report(editor->notices, error);
    if (error || chosen->len == 0)
        return;
    const Exporting e = {.preset = mt_export_preset_copy(preset),
                         .start = g_date_time_new_now_local(),
                         .has_versions = g_array_new(FALSE, FALSE, sizeof(gboolean)),
                         .unsaved = is_unsaved ? editor->opened : NULL,
                         .sidecar = g_steal_pointer(&sidecar),
                         .written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < chosen->len; i++)
        g_array_append_val(e.has_versions, ((Entry *)chosen->pdata[i])->has_versions);
    jobs_add(editor->jobs, &(Job){.doing = "Exporting",
                                  .done = "Exported",
                                  .entries = g_steal_pointer(&chosen),
                                  .effect = JOB_EXPORTS,
                                  .opens_photos = TRUE,
                                  .allow_missing = allow_missing,
                                  .work = export_one,
                                  .data = g_memdup2(&e, sizeof e),
                                  .free_data = exporting_free});
}

char *chosen_export_example(Editor *editor, const mt_export_preset *preset, GError **error)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(editor);
    if (chosen->len == 0)
        return NULL;
    const Entry *entry = chosen->pdata[0];
    g_autoptr(Store) store = store_open(entry->path, entry->version);
    return path_for(editor->context,
                    &(mt_export_subject){.path = entry->path,
                                         .sidecar = store_contents(store),
                                         .version = entry->version,
                                         .has_other_versions = entry->has_versions,
                                         .sequence = 1,
                                         .preset = preset},
                    error);
}
