#include "develop.h"

#include <errno.h>

#include "edits.h"

/* ---- The photo ---- */

static mt_photo *open_photo(mt_context *context, const job *j, GError **error)
{
    if (j->output)
        mt_context_defer_refusals(context);
    return is_stream(j->input) ? mt_photo_open_stream(context, stdin, "standard input", error)
                               : mt_photo_open(context, j->input, error);
}

void keep_warning(mt_log_topic topic G_GNUC_UNUSED, const char *line, void *warnings)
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
    decoding d = {o, j, .seen = o->write_sidecar ? mt_sidecar_file(o->write_sidecar, NULL) : NULL,
                  .warnings = g_ptr_array_new_with_free_func(g_free)};
    return g_rc_box_dup(sizeof d, &d);
}

static void clear_decoding(void *data)
{
    decoding *d = data;
    mt_photo_free(d->photo);
    g_bytes_unref(d->seen);
    g_ptr_array_unref(d->warnings);
    g_clear_error(&d->error);
}

void decoding_unref(decoding *d)
{
    g_rc_box_release_full(d, clear_decoding);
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

static char *modules_of(const mt_edit *edit)
{
    g_autoptr(GPtrArray) instances = mt_edit_list_instances(edit);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        if (instance->enabled && instance->info)
            g_string_append_printf(names, " %s", instance->module);
    }
    return g_string_free(names, FALSE);
}

static gboolean is_marked(const job *j)
{
    return j->output && j->target->kind != OUTPUT_STREAM && !is_stream(j->input);
}

development *development_new(mt_context *context, decoding *input, const job *j)
{
    development *d = g_new(development, 1);
    *d = (development){.job = j, .input = g_rc_box_acquire(input)};
    if (!input->photo) {
        d->error = g_error_copy(input->error);
        return d;
    }
    if (is_marked(j)) /* first, so that a sidecar which changes during the export outdates it */
        d->mark = mark_for(input->o, j);
    d->edit = edit_for_job(context, input->photo, input->o, j, &d->error);
    if (d->edit && j->output)
        d->pipe =
            mt_pipe_new_for_export(context, input->photo, d->edit, j->target->preset, &d->error);
    return d;
}

void development_free(development *d)
{
    mt_pipe_free(d->pipe);
    mt_edit_free(d->edit);
    decoding_unref(d->input);
    g_clear_error(&d->error);
    g_free(d);
}

void development_compute(development *d)
{
    if (d->pipe)
        mt_pipe_compute_ahead(d->pipe, d->job->output, &d->job->target->preset->options, &d->error);
}

gboolean development_write(development *d, result *done, GError **error)
{
    const options *o = d->input->o;
    if (d->error) {
        g_propagate_error(error, g_steal_pointer(&d->error));
        return FALSE;
    }
    if (d->pipe) {
        mt_pipe_get_size(d->pipe, &done->width, &done->height, &(int){0});
        done->modules = o->verbose ? modules_of(d->edit) : NULL;
        if (!d->job->passes_photo_on && !o->write_sidecar && !o->print_edit)
            mt_pipe_use_up_photo(d->pipe, d->input->photo);
        done->written = write_picture(d->pipe, o, d->job, error);
        if (!done->written)
            return FALSE;
        if (is_marked(d->job))
            mark_write(&d->mark, o, done->written);
    }
    if (o->write_sidecar && !mt_edit_save_since(d->edit, o->write_sidecar, d->input->seen, error))
        return FALSE;
    done->edit = o->print_edit ? mt_edit_to_json(d->edit) : NULL;
    return TRUE;
}
