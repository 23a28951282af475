#include "develop.h"

#include <errno.h>

#include "database.h"
#include "marks.h"
#include "preferences.h"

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

/* ---- The edit ---- */

static gboolean has_history(const mt_edit *edit)
{
    g_auto(GStrv) steps = mt_edit_list_steps(edit);
    return steps[0] != NULL;
}

/* The stars and keywords of a sidecar without an edit are kept. */
static mt_edit *edit_from_library(mt_context *context, const decoding *d, GBytes *history,
                                  const char *sidecar, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_parse(context, d->photo, history, d->o->library, error);
    if (!edit)
        g_prefix_error(error, "the library '%s': ", d->o->library);
    if (!edit || !sidecar)
        return g_steal_pointer(&edit);
    g_autoptr(GBytes) described = mt_sidecar_file(sidecar, error);
    g_autoptr(GBytes) both = described ? mt_sidecar_compose(edit, described, error) : NULL;
    return both ? mt_edit_parse(context, d->photo, both, sidecar, error) : NULL;
}

static mt_edit *start_edit(mt_context *context, const decoding *d, GError **error)
{
    const options *o = d->o;
    if (o->bare)
        return mt_edit_new_bare(context, d->photo, error);
    const gboolean may_search = !o->sidecar && !is_stream(d->job->input);
    g_autofree char *sidecar = may_search ? mt_sidecar_find(d->job->input) : g_strdup(o->sidecar);
    g_autoptr(mt_edit) edit = sidecar ? mt_edit_load(context, d->photo, sidecar, error)
                                      : mt_edit_new(context, d->photo, error);
    g_autoptr(GBytes) history = NULL;
    if (!edit || (may_search && o->library && !has_history(edit) &&
                  !database_read_edit(o->library, d->job->input,
                                      mt_photo_get_info(d->photo)->is_raw, &history, error)))
        return NULL;
    if (history)
        return edit_from_library(context, d, history, sidecar, error);
    return preferences_apply_to_edit(o, context, edit, sidecar, error) ? g_steal_pointer(&edit)
                                                                       : NULL;
}

static gboolean apply_change(mt_edit *edit, const change *c, GError **error)
{
    if (c->kind == CHANGE_SET)
        return mt_edit_set(edit, c->module, c->field, c->value, error);
    if (c->kind == CHANGE_PROFILE)
        return mt_edit_override_profile(edit, c->part, c->value, error);
    return mt_edit_enable(edit, c->module, c->kind == CHANGE_ENABLE, error);
}

static gboolean change_edit(mt_edit *edit, const options *o, GError **error)
{
    const mt_style_mode mode = o->style_overwrite ? MT_STYLE_REPLACE : MT_STYLE_APPEND;
    if (o->style && !mt_edit_apply_style(edit, o->style, mode, error))
        return FALSE;
    for (guint i = 0; i < o->changes->len; i++)
        if (!apply_change(edit, &g_array_index(o->changes, change, i), error))
            return FALSE;
    return TRUE;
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
static char *write_picture(mt_pipe *pipe, const options *o, const char *path, GError **error)
{
    if (o->output_kind == OUTPUT_STREAM)
        return mt_pipe_export_stream(pipe, stdout, path, &o->export, error) ? g_strdup(path) : NULL;
    char *written = NULL;
    /* In a plain name, a folder that is missing is likely a slip. */
    if ((o->output_kind == OUTPUT_FILE && !o->as_darktable) || make_folder_for(path, error))
        mt_pipe_export(pipe, path, &o->export, &written, error);
    return written;
}

gboolean develop(mt_context *context, const decoding *d, mt_progress_func progress, report *r,
                 GError **error)
{
    const options *o = d->o;
    g_autoptr(mt_edit) edit = start_edit(context, d, error);
    if (!edit || !change_edit(edit, o, error))
        return FALSE;
    if (d->job->output) {
        g_autoptr(mt_pipe) pipe = mt_pipe_new(context, d->photo, edit, &o->scaling, error);
        if (!pipe)
            return FALSE;
        mt_pipe_watch(pipe, progress, r);
        g_autofree char *written = write_picture(pipe, o, d->job->output, error);
        if (!written)
            return FALSE;
        mark_write(o, d->job, written);
        report_picture(r, written, pipe, edit);
    }
    if (o->write_sidecar && !mt_edit_save_since(edit, o->write_sidecar, d->seen, error))
        return FALSE;
    g_autofree char *json = o->print_edit ? mt_edit_to_json(edit) : NULL;
    if (json)
        report_print(r, json);
    return TRUE;
}
