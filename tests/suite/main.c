/* metol-suite: its options, and the run. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "metol/error.h"
#include "metol/metol.h"
#include "program.h"
#include "sample_input.h"
#include "suite.h"

typedef struct {
    suite suite;
    char **patterns, **modules, **settings;
    char *cases, *corpus, *gaps, *create, *sensor;
    perturbation variations;
    int jobs;
    gboolean perturb, brief;
} options;

static void options_clear(options *o)
{
    if (o->suite.scratch)
        remove_tree(o->suite.scratch);
    char *texts[] = {o->suite.cli,        o->suite.device, o->suite.reports, o->suite.scratch,
                     o->suite.darktable,  o->cases,        o->corpus,        o->gaps,
                     o->variations.rules, o->create,       o->sensor};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(o->patterns);
    g_strfreev(o->modules);
    g_strfreev(o->settings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)

static void default_to(char **text, char *value)
{
    if (*text)
        g_free(value);
    else
        *text = value;
}

static gboolean parse(options *o, char **argv, GError **error)
{
    suite *s = &o->suite;
    const GOptionEntry entries[] = {
        {"module", 'm', 0, G_OPTION_ARG_STRING_ARRAY, &o->modules, "Only cases about this module",
         "NAME"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &o->corpus, "Run the cases.tsv in this folder",
         "FOLDER"},
        {"gaps", 0, 0, G_OPTION_ARG_FILENAME, &o->gaps, "Another list of the corpus's known gaps",
         "FILE"},
        {"cases", 0, 0, G_OPTION_ARG_FILENAME, &o->cases, "Another folder of cases", "FOLDER"},
        {"device", 0, 0, G_OPTION_ARG_STRING, &s->device, "opencl:N, or none (default: the best)",
         "DEVICE"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &o->jobs, "Cases at a time (default: one per core)",
         "N"},
        {"reports", 0, 0, G_OPTION_ARG_FILENAME, &s->reports, "Where junit.xml and index.html go",
         "FOLDER"},
        {"brief", 'b', 0, G_OPTION_ARG_NONE, &o->brief, "One line for each case"},
        {"update", 0, 0, G_OPTION_ARG_NONE, &s->update, "Replace the expected pictures"},
        {"new", 0, 0, G_OPTION_ARG_STRING, &o->create, "Make a case from the default edit",
         "NNNN-NAME"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &o->settings, "With --new: a change",
         "MODULE[=off|.FIELD=VALUE]"},
        {"sensor", 0, 0, G_OPTION_ARG_STRING, &o->sensor,
         "With --new or --perturb: " SAMPLE_INPUT_NAMES, "NAME"},
        {"perturb", 0, 0, G_OPTION_ARG_NONE, &o->perturb,
         "Compare random variations with darktable-cli"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &o->variations.rounds,
         "Variations per module and case (default 3)", "N"},
        {"together", 0, 0, G_OPTION_ARG_INT, &o->variations.together,
         "Modules in each variation (default 1)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &o->variations.seed, "Of the variations (default 0)", "N"},
        {0},
    };
    if (!program_parse(
            argv, "[PATTERN...]",
            "Renders the cases whose name or group contains a pattern, or all, on the CPU and\n"
            "through OpenCL, and compares them with each other and with the expected picture.",
            entries, &o->patterns, error))
        return FALSE;
    if (o->jobs < 1 || o->variations.rounds < 1 || o->variations.together < 1)
        return mt_fail(error, MT_ERROR_USAGE, "--jobs, --rounds and --together start at 1");
    if ((s->update || o->create) && (o->corpus || o->perturb))
        return mt_fail(error, MT_ERROR_USAGE,
                       "only the project's own cases can be made or updated");
    s->darktable = o->perturb ? g_find_program_in_path("darktable-cli") : NULL;
    if (o->perturb && !s->darktable)
        return mt_fail(error, MT_ERROR_USAGE, "--perturb needs darktable-cli on the PATH");

    s->cli = program_path("metol-cli");
    default_to(&o->cases, program_path("../share/metol-tests/integration"));
    default_to(&o->gaps, program_path("../share/metol-tests/known-gaps.txt"));
    default_to(&o->variations.rules, program_path("../share/metol-tests/perturb.ini"));
    /* Only in a build folder is that a link. An installation is not the place for reports. */
    g_autofree char *own = program_path("../share/metol-tests");
    default_to(&s->reports, g_file_test(own, G_FILE_TEST_IS_SYMLINK)
                                ? program_path("../reports")
                                : g_canonicalize_filename("metol-reports", NULL));
    if (g_mkdir_with_parents(s->reports, 0777) != 0)
        return mt_fail_file(error, errno, "make", s->reports);
    s->scratch = g_dir_make_tmp("metol-suite-XXXXXX", error);
    return s->scratch != NULL;
}

/* The one asked for; else the first GPU; else the first device. */
static gboolean choose_device(suite *s, GError **error)
{
    g_autofree char *wanted = g_steal_pointer(&s->device);
    if (g_strcmp0(wanted, "none") == 0)
        return TRUE;
    g_autoptr(mt_context) context = mt_context_new(&(mt_settings){0}, error);
    if (!context)
        return FALSE;
    g_autoptr(GPtrArray) devices = mt_context_list_devices(context);
    const mt_device_info *chosen = NULL;
    for (guint i = 0; i < devices->len; i++) {
        const mt_device_info *device = devices->pdata[i];
        g_autofree char *name = g_strdup_printf("opencl:%u", i);
        if (wanted ? g_str_equal(wanted, name) : !chosen || (device->is_gpu && !chosen->is_gpu)) {
            chosen = device;
            g_free(s->device);
            s->device = g_steal_pointer(&name);
        }
    }
    if (!chosen && wanted)
        return mt_fail(error, MT_ERROR_USAGE, "there is no device '%s'", wanted);
    s->exact = chosen && chosen->exact;
    if (chosen)
        printf("GPU: %s (%s), %s\n", chosen->name, chosen->platform,
               s->exact ? "exact" : "inexact");
    else
        printf("GPU: there is no OpenCL device, so only the CPU is tested\n");
    return TRUE;
}

static gboolean is_selected(const options *o, const test_case *c)
{
    if (o->create)
        return g_str_equal(c->name, o->create);
    gboolean by_name = !o->patterns[0], by_module = !o->modules;
    for (char **pattern = o->patterns; *pattern; pattern++) {
        g_autofree char *anywhere = g_strconcat("*", *pattern, "*", NULL);
        by_name =
            by_name || g_pattern_match_simple(anywhere, c->name) || g_str_equal(*pattern, c->group);
    }
    for (char **module = o->modules; module && *module; module++)
        by_module = by_module || g_strv_contains((const char *const *)c->modules, *module);
    return by_name && by_module;
}

static GPtrArray *gather_cases(options *o, GError **error)
{
    const suite *s = &o->suite;
    if (o->create &&
        !create_case(s, o->cases, o->create, o->sensor ? o->sensor : "bayer", o->settings, error))
        return NULL;
    o->suite.update = s->update || o->create;
    g_autoptr(GPtrArray) cases =
        o->corpus ? load_corpus(o->corpus, o->gaps, error) : load_own_cases(s, o->cases, error);
    if (!cases)
        return NULL;
    for (guint i = cases->len; i-- > 0;)
        if (!is_selected(o, cases->pdata[i]))
            g_ptr_array_remove_index(cases, i);
    o->variations.sensor = o->sensor;
    if (o->perturb)
        return perturb_cases(s, cases, o->modules, &o->variations, error);
    return g_steal_pointer(&cases);
}

static void run_and_print(void *data, void *user_data)
{
    static const char *const verdicts[] = {"OK", "KNOWN GAP", "SKIPPED", "FAILS"};
    const options *o = user_data;
    test_case *c = data;
    run_case(&o->suite, c);
    const char *colon = c->reason ? ": " : "", *reason = c->reason ? c->reason : "";
    if (o->brief)
        printf("%-46s dE %7.4f  %s%s%s%s\n", c->name, c->against_expected.mean,
               verdicts[c->verdict], colon, reason,
               c->verdict == FAILED && c->changes ? c->changes : "");
    else
        printf("Test %s\n%s  %s%s%s\n\n", c->name, c->log->str, verdicts[c->verdict], colon,
               reason);
    (void)fflush(stdout);
}

static gboolean run(char **argv, GError **error)
{
    g_auto(options)
        o = {.jobs = (int)g_get_num_processors(), .variations = {.rounds = 3, .together = 1}};
    g_autoptr(GPtrArray) cases = parse(&o, argv, error) ? gather_cases(&o, error) : NULL;
    if (!cases || !choose_device(&o.suite, error))
        return FALSE;
    if (cases->len == 0)
        return mt_fail(error, MT_ERROR_USAGE, "no case is selected");

    GThreadPool *pool = g_thread_pool_new(run_and_print, &o, o.jobs, TRUE, NULL);
    for (guint i = 0; i < cases->len; i++)
        g_thread_pool_push(pool, cases->pdata[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    if (!write_junit(&o.suite, cases, error) || !write_page(&o.suite, cases, error))
        return FALSE;

    g_autofree char *summary = summary_of(cases);
    printf("%s; see %s/index.html\n", summary, o.suite.reports);
    (void)fflush(stdout);
    for (guint i = 0; i < cases->len; i++) {
        const test_case *c = cases->pdata[i];
        if (c->verdict == FAILED)
            return mt_fail(error, MT_ERROR_INPUT, "the first failure is %s: %s", c->name,
                           c->reason);
    }
    return TRUE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    return run(argv, &error) ? EXIT_SUCCESS : program_fail(error);
}
