/* metol-cli: develops a raw photo into a picture file. */
#include <errno.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "listings.h"
#include "options.h"

enum {
    SUCCESS,
    FAILURE,
    WRONG_USAGE
};

/* File names and sidecars may hold anything, and a message stays one line of text. */
static void print_line(const char *prefix, const char *message)
{
    g_autofree char *line = g_strdup(message);
    for (char *c = line; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    (void)fprintf(stderr, "%s%s\n", prefix, line);
}

static void print_log(mt_log_topic topic, const char *line, void *unused G_GNUC_UNUSED)
{
    switch (topic) {
    case MT_LOG_PERF:
        print_line("[perf] ", line);
        break;
    case MT_LOG_PIPE:
        print_line("[pipe] ", line);
        break;
    case MT_LOG_OPENCL:
        print_line("[opencl] ", line);
        break;
    default:
        print_line("metol-cli: warning: ", line);
    }
}

static gboolean is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static mt_edit *start_edit(mt_context *context, const mt_photo *photo, const options *o,
                           GError **error)
{
    if (o->bare)
        return mt_edit_new_bare(context, photo, error);
    g_autofree char *sidecar = o->sidecar ? g_strdup(o->sidecar) : mt_sidecar_find(o->input);
    return sidecar ? mt_edit_load(context, photo, sidecar, error)
                   : mt_edit_new(context, photo, error);
}

static mt_edit *make_edit(mt_context *context, const mt_photo *photo, const options *o,
                          GError **error)
{
    g_autoptr(mt_edit) edit = start_edit(context, photo, o, error);
    if (edit && o->style && !mt_edit_apply_style(edit, o->style, o->style_overwrite, error))
        return NULL;
    for (guint i = 0; edit && i < o->changes->len; i++) {
        const change *c = &g_array_index(o->changes, change, i);
        if (!(c->kind == CHANGE_SET
                  ? mt_edit_set(edit, c->module, c->field, c->value, error)
                  : mt_edit_enable(edit, c->module, c->kind == CHANGE_ENABLE, error)))
            return NULL;
    }
    return g_steal_pointer(&edit);
}

static gboolean check_output(const options *o, GError **error)
{
    if (!mt_export_check(o->output, &o->export, error))
        return FALSE;
    if (o->export.overwrite && is_same_file(o->input, o->output)) {
        g_set_error(error, MT_ERROR, MT_ERROR_USAGE, "the output '%s' is the input", o->output);
        return FALSE;
    }
    return TRUE;
}

static gboolean export_picture(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                               const options *o, GError **error)
{
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &o->scaling, error);
    g_autofree char *written = NULL;
    if (!pipe || !mt_pipe_export(pipe, o->output, &o->export, &written, error))
        return FALSE;
    if (!g_str_equal(written, o->output)) {
        g_autofree char *notice = g_strdup_printf("'%s' exists; wrote '%s'", o->output, written);
        print_line("metol-cli: ", notice);
    }
    return TRUE;
}

static gboolean develop(mt_context *context, const options *o, GError **error)
{
    if (o->output && !check_output(o, error))
        return FALSE;
    g_autoptr(mt_photo) photo = mt_photo_open(context, o->input, error);
    g_autoptr(mt_edit) edit = photo ? make_edit(context, photo, o, error) : NULL;
    if (!edit || (o->output && !export_picture(context, photo, edit, o, error)) ||
        (o->write_sidecar && !mt_edit_save(edit, o->write_sidecar, error)))
        return FALSE;
    g_autofree char *json = o->print_edit ? mt_edit_to_json(edit) : NULL;
    if (json)
        (void)fputs(json, stdout);
    return TRUE;
}

static gboolean run(options *o, GError **error)
{
    o->settings.log = print_log;
    g_autoptr(mt_context) context = mt_context_new(&o->settings, error);
    if (!context)
        return FALSE;
    if (o->input && !develop(context, o, error))
        return FALSE;
    if (o->version)
        printf("metol-cli %s\n", mt_version());
    if (o->list_devices)
        list_devices(context);
    if ((o->list_modules && !list_modules(context, error)) ||
        (o->describe && !describe_module(context, o->describe, error)))
        return FALSE;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return TRUE;
    g_set_error(error, MT_ERROR, MT_ERROR_OUTPUT, "cannot write the listing: %s",
                g_strerror(errno));
    return FALSE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    (void)setlocale(LC_CTYPE, "");  /* numbers keep their decimal point */
    (void)signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error like a full disk */

    g_auto(options) o = {0};
    g_autoptr(GError) error = NULL;
    if (options_parse(&o, argv, &error) && run(&o, &error))
        return SUCCESS;
    print_line("metol-cli: ", error->message);
    return error->domain == G_OPTION_ERROR || g_error_matches(error, MT_ERROR, MT_ERROR_USAGE)
               ? WRONG_USAGE
               : FAILURE;
}
