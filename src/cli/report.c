#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum {
    BAR_WIDTH = 30,
    BAR_PERIOD = G_USEC_PER_SEC / 5,
};

/* ---- Lines ---- */

static void erase_bar(report *r)
{
    if (r->shows_bar)
        (void)fputs(ERASE_LINE, stderr);
    (void)fflush(stderr);
    r->shows_bar = FALSE;
}

/* A stream remembers that a write failed, but not why. */
void report_print(report *r, const char *text)
{
    erase_bar(r);
    if ((fputs(text, stdout) < 0 || fflush(stdout) != 0) && !r->output_failure)
        r->output_failure = errno;
}

gboolean report_check_output(report *r, GError **error)
{
    /* A listing is printed directly, and last. A picture's failure has been reported. */
    if (!r->o->inputs && (fflush(stdout) != 0 || ferror(stdout)))
        r->output_failure = errno ? errno : EIO;
    if (r->output_failure)
        g_set_error(error, MT_ERROR, MT_ERROR_OUTPUT, "cannot write to standard output: %s",
                    g_strerror(r->output_failure));
    return !r->output_failure;
}

/* File names and sidecars may hold anything, and a message stays one line of text. */
G_GNUC_PRINTF(3, 4) static void print_line(report *r, FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    g_autofree char *whole = g_strconcat(line, "\n", NULL);
    if (stream == stdout) {
        report_print(r, whole);
        return;
    }
    erase_bar(r);
    (void)fputs(whole, stream);
    (void)fflush(stream);
}

/* In a batch, each message names its photo. */
static void print_message(report *r, const char *kind, const char *message)
{
    const gboolean is_batch = r->total > 1 || r->o->shards > 1;
    if (is_batch && r->job && !strstr(message, r->job->input))
        print_line(r, stderr, "metol-cli: %s'%s': %s", kind, r->job->input, message);
    else
        print_line(r, stderr, "metol-cli: %s%s", kind, message);
}

static json_t *json_text(const char *bytes)
{
    g_autofree char *text = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
    return text ? json_string(text) : json_null();
}

void report_log(mt_log_topic topic, const char *line, void *data)
{
    report *r = data;
    if (topic == MT_LOG_WARNING && r->held_back) {
        g_ptr_array_add(r->held_back, g_strdup(line));
        return;
    }
    const char *name = topic == MT_LOG_PERF     ? "perf"
                       : topic == MT_LOG_PIPE   ? "pipe"
                       : topic == MT_LOG_OPENCL ? "opencl"
                                                : NULL;
    if (name)
        print_line(r, stderr, "[%s] %s", name, line);
    else
        print_message(r, "warning: ", line);
    if (!name && r->line)
        json_array_append_new(json_object_get(r->line, "warnings"), json_text(line));
}

void report_error(report *r, const GError *error)
{
    print_message(r, "", error->message);
}

/* ---- Jobs ---- */

void report_begin(report *r, const GPtrArray *jobs)
{
    r->total = jobs->len;
    for (guint i = 0; i < jobs->len; i++)
        r->due += job_takes_time(jobs->pdata[i]);
    r->start = r->drawn = g_get_monotonic_time();
    r->has_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void report_begin_job(report *r, const job *j)
{
    r->job = j;
    r->job_start = g_get_monotonic_time();
    r->line = json_pack("{s:I, s:I, s:o, s:i, s:o, s:[]}", "index", (json_int_t)r->finished + 1,
                        "total", (json_int_t)r->total, "input", json_text(j->input), "version",
                        j->version.number, "output", json_text(j->output), "warnings");
}

void report_progress(report *r, double done)
{
    const gint64 now = g_get_monotonic_time();
    const double share = (r->spent + done) / MAX(r->due, 1);
    if (!r->has_terminal || now - r->drawn < BAR_PERIOD || share <= 0)
        return;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < share * BAR_WIDTH ? '#' : '.';
    const double elapsed = (double)(now - r->start) / G_USEC_PER_SEC;
    const int left = (int)MIN(elapsed / share - elapsed + 0.5, G_MAXINT);
    (void)fprintf(stderr, ERASE_LINE "[%s] %u/%u, %d:%02d:%02d left", bar, r->finished + 1,
                  r->total, left / 3600, left / 60 % 60, left % 60);
    (void)fflush(stderr);
    r->drawn = now;
    r->shows_bar = TRUE;
}

void result_clear(result *done)
{
    g_free(done->written);
    g_free(done->modules);
    g_free(done->edit);
    *done = (result){0};
}

static void report_picture(report *r, const result *done)
{
    const options *o = r->o;
    const char *written = done->written;
    json_object_update_new(r->line, json_pack("{s:o, s:i, s:i}", "output", json_text(written),
                                              "width", done->width, "height", done->height));
    if (!g_str_equal(written, r->job->output))
        print_line(r, stderr, "metol-cli: '%s' exists; wrote '%s'", r->job->output, written);
    if (done->modules)
        print_line(r, stderr, "metol-cli: wrote '%s' with%s", written, done->modules);
    /* Scripts learn the name from this line. */
    if (o->as_darktable && !o->json && !o->print_edit && o->output_kind != OUTPUT_STREAM)
        print_line(r, stdout, "[export_job] exported to `%s'", written);
}

void report_result(report *r, const result *done)
{
    if (done->written)
        report_picture(r, done);
    if (done->edit)
        report_print(r, done->edit);
}

void report_end_job(report *r, const GError *error)
{
    const char *status = error ? "failed" : r->job->is_skipped ? "skipped" : "written";
    const double seconds = (double)(g_get_monotonic_time() - r->job_start) / G_USEC_PER_SEC;
    json_object_update_new(r->line, json_pack("{s:s, s:f}", "status", status, "seconds", seconds));
    if (error) {
        report_error(r, error);
        json_object_set_new(r->line, "error", json_text(error->message));
    }
    if (r->o->json) {
        char *text = json_dumps(r->line, JSON_REAL_PRECISION(4));
        g_autofree char *line = g_strconcat(text, "\n", NULL);
        report_print(r, line);
        free(text);
    }
    json_decref(g_steal_pointer(&r->line));
    r->finished++;
    r->failed += error != NULL;
    r->spent += job_takes_time(r->job);
    r->job = NULL;
}

void report_end(report *r)
{
    erase_bar(r);
    if (r->failed && r->finished > 1)
        print_line(r, stderr, "metol-cli: %u of %u photos failed", r->failed, r->total);
}
