/* metol-cli: develops raw photos into picture files. */
#include <locale.h>
#include <signal.h>

#include "batch.h"
#include "exhaustion.h"
#include "listings.h"

/* Programs that call darktable-cli read the version whose pictures they will get. */
static void print_version(const options *o)
{
    g_auto(GStrv) decoders = mt_list_decoders();
    g_autofree char *names = g_strjoinv(", ", decoders);
    printf("%smetol-cli %s\nRaw decoders: %s\n",
           o->as_darktable ? "darktable 5.4.1 as rendered by " : "", mt_version(), names);
}

static gboolean answer(mt_context *context, const options *o, GError **error)
{
    if (o->version)
        print_version(o);
    if (o->list_devices)
        list_devices(context);
    if (o->list_formats)
        list_formats();
    return (!o->list_modules || list_modules(context, error)) &&
           (!o->describe || describe_module(context, o->describe, error));
}

/* Sets an error, or else gives the status. */
static exit_status run(options *o, report *r, GError **error)
{
    o->settings.log = report_log;
    o->settings.log_data = r;
    g_autoptr(mt_context) context = mt_context_new(&o->settings, error);
    if (!context || !o->inputs)
        return context && answer(context, o, error) ? SUCCESS : FAILURE;
    g_autoptr(GPtrArray) targets = targets_list(o, context, error);
    g_autoptr(GPtrArray) jobs = targets ? jobs_list(context, o, targets, error) : NULL;
    return jobs ? batch_run(context, jobs, r) : FAILURE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    (void)setlocale(LC_CTYPE, "");  /* numbers keep their decimal point */
    (void)signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error like a full disk */

    g_auto(options) o = {0};
    report r = {&o};
    g_autoptr(GError) error = NULL;
    exit_status status = WRONG_USAGE;
    if (options_parse(&o, argv, &error)) {
        exhaustion_catch();
        status = run(&o, &r, &error);
        exhaustion_release();
    }
    if (!error && report_check_output(&r, &error))
        return (int)status;
    report_error(&r, error);
    return (int)status_of(error);
}
