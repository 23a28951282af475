#include "develop.h"

#include <errno.h>

#include "edits.h"
#include "marks.h"

/* ---- The photo ---- */

static mt_photo *open_photo(mt_context *context, const job *j, GError **error)
{
    if (j->output)
        mt_context_defer_refusals(context);
    return is_stream(j->input) ? mt_photo_open_stream(context, stdin, "standard input", error)
                               : mt_photo_open(context, j->input, error);
}

static void keep_warning(mt_log_topic topic G_GNUC_UNUSED, const char *line, void *warnings)
{
    g_ptr_array_add(warnings, g_strdup(line));
}

void *decode(void *data)
{
    decoding *d = data;
    mt_settings settings = d->o->settings;
    settings.log = keep_warning;
    settings.log_data = d->warnings;
    settings.log_topics = 0;
    g_autoptr(mt_context) context = mt_context_new(&settings, &d->error);
    if (context)
        d->photo = open_photo(context, d->job, &d->error);
    return d;
}

decoding *decoding_new(const options *o, const job *j)
{
    const decoding d = {o, j,
                        .seen = o->write_sidecar ? mt_sidecar_file(o->write_sidecar, NULL) : NULL,
                        .warnings = g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&d, sizeof d);
}

void decoding_free(decoding *d)
{
    mt_photo_free(d->photo);
    g_bytes_unref(d->seen);
    g_ptr_array_unref(d->warnings);
    g_clear_error(&d->error);
    g_free(d);
}

/* ---- The output ---- */

static gboolean make_folder_for(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return TRUE;
    g_set_error(error, MT_ERROR, MT_ERROR_OUTPUT, "cannot make the folder '%s': %s", folder,
                g_strerror(errno));
    return FALSE;
}

/* The name that it got. Free with g_free. */
static char *write_picture(mt_pipe *pipe, const options *o, const job *j, GError **error)
{
    const char *path = j->output;
    mt_export_options export = j->target->preset->options;
    export.overwrite |= j->is_outdated;
    if (j->target->kind == OUTPUT_STREAM)
        return mt_pipe_export_stream(pipe, stdout, path, &export, error) ? g_strdup(path) : NULL;
    char *written = NULL;
    /* In a plain name, a folder that is missing is likely a slip. */
    if ((j->target->kind == OUTPUT_FILE && !o->as_darktable) || make_folder_for(path, error))
        mt_pipe_export(pipe, path, &export, &written, error);
    return written;
}

gboolean develop(mt_context *context, const decoding *d, const job *j, mt_progress_func progress,
                 report *r, GError **error)
{
    const options *o = d->o;
    /* Taken first, so that a sidecar which changes during the export outdates it. */
    const gboolean is_marked =
        j->output && j->target->kind != OUTPUT_STREAM && !is_stream(j->input);
    const mark m = is_marked ? mark_for(o, j) : (mark){0};
    g_autoptr(mt_edit) edit = edit_for_job(context, d->photo, o, j, error);
    if (!edit)
        return FALSE;
    if (j->output) {
        g_autoptr(mt_pipe) pipe =
            mt_pipe_new_for_export(context, d->photo, edit, j->target->preset, error);
        if (!pipe)
            return FALSE;
        mt_pipe_watch(pipe, progress, r);
        g_autofree char *written = write_picture(pipe, o, j, error);
        if (!written)
            return FALSE;
        if (is_marked)
            mark_write(&m, o, written);
        report_picture(r, written, pipe, edit);
    }
    if (o->write_sidecar && !mt_edit_save_since(edit, o->write_sidecar, d->seen, error))
        return FALSE;
    g_autofree char *json = o->print_edit ? mt_edit_to_json(edit) : NULL;
    if (json)
        report_print(r, json);
    return TRUE;
}
