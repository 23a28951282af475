/* metol-bench-plans: whether modules take longer together than apart, as they do when a plan
 * repeats work. A module's time alone is what it adds to the default edit. */
#include <stdlib.h>

#include "metol/error.h"
#include "program.h"
#include "random_params.h"
#include "rig.h"

enum {
    MODULES = 6,
    RUNS = 4,
};
/* Settings that take longer alone would hide the other five, and are drawn again. */
#define MOST_SECONDS 0.6
/* So are those that change the number of pixels by more than this share. They would make the later
 * modules' work another than it is alone. */
#define MOST_RESIZING 0.1

typedef struct {
    mt_context *context;
    const mt_photo *photo;
    const mt_edit *plain; /* the default edit */
    char **modules;
    GRand *rng;
} bench;

static gboolean is_in_time(double done G_GNUC_UNUSED, void *deadline)
{
    return g_get_monotonic_time() < *(const gint64 *)deadline;
}

/* Planning and rendering, without files. Infinite if the edit is refused or passes the limit. */
static double time_once(const bench *b, const mt_edit *edit, double limit)
{
    const gint64 start = g_get_monotonic_time();
    gint64 deadline = start + (gint64)(limit * G_USEC_PER_SEC);
    g_autoptr(mt_pipe) pipe = mt_pipe_new(b->context, b->photo, edit, &(mt_scaling){0}, NULL);
    g_auto(mt_picture) picture = {0};
    if (!pipe || !mt_pixels_allocate(&picture.pixels, rig_frame(pipe), 3, MT_SAMPLE_U8, NULL))
        return INFINITY;
    mt_pipe_watch(pipe, is_in_time, &deadline);
    return mt_pipe_render(pipe, &picture.pixels, NULL) && is_in_time(1, &deadline)
               ? (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC
               : INFINITY;
}

static double count_pixels(const bench *b, const mt_edit *edit)
{
    g_autoptr(mt_pipe) pipe = mt_pipe_new(b->context, b->photo, edit, &(mt_scaling){0}, NULL);
    return pipe ? (double)rig_frame(pipe).width * rig_frame(pipe).height : 0;
}

/* Gives a module random settings in the edit. Returns the default edit with those alone, or NULL if
 * they do not suit. */
static mt_edit *add_module(const bench *b, mt_edit *edit, const char *name, GString *options)
{
    const mt_module_info *module = mt_context_module(b->context, name, NULL);
    g_autofree void *defaults = mt_edit_get_params(b->plain, name, NULL);
    g_autofree void *params = g_memdup2(defaults, module->params_size);
    randomise_params(module, params, WITHIN_SLIDERS, b->rng);
    g_autoptr(mt_edit) alone = mt_edit_copy(b->plain, b->context);
    if (!mt_edit_set_params(alone, name, params, NULL) ||
        fabs(count_pixels(b, alone) / count_pixels(b, b->plain) - 1) > MOST_RESIZING ||
        isinf(time_once(b, alone, MOST_SECONDS)))
        return NULL;
    g_autofree char *changes = describe_changes(module, defaults, params);
    g_string_append_printf(options, " --enable %s%s", name, changes);
    mt_edit_set_params(edit, name, params, NULL);
    return g_steal_pointer(&alone);
}

/* The edits take turns, so that a slow spell of the machine does not fall on one of them. */
static void find_least_times(const bench *b, const GPtrArray *edits, double *seconds)
{
    for (int run = 0; run < RUNS; run++)
        for (guint i = 0; i < edits->len; i++)
            seconds[i] = fmin(run ? seconds[i] : INFINITY, time_once(b, edits->pdata[i], 60));
}

static double try_edit(const bench *b, int number, gboolean is_verbose)
{
    enum {
        PLAIN = MODULES,
        TOGETHER
    };
    g_autoptr(GPtrArray) edits = g_ptr_array_new_with_free_func((GDestroyNotify)mt_edit_free);
    g_autoptr(GString) options = g_string_new(NULL);
    mt_edit *together = mt_edit_copy(b->plain, b->context);
    const char *names[MODULES + 1] = {0};
    while (edits->len < MODULES) {
        const char *name = b->modules[g_rand_int_range(b->rng, 0, (int)g_strv_length(b->modules))];
        mt_edit *alone =
            g_strv_contains(names, name) ? NULL : add_module(b, together, name, options);
        if (alone) {
            names[edits->len] = name;
            g_ptr_array_add(edits, alone);
        }
    }
    g_ptr_array_add(edits, mt_edit_copy(b->plain, b->context));
    g_ptr_array_add(edits, together);
    double seconds[TOGETHER + 1] = {0};
    find_least_times(b, edits, seconds);
    double apart = seconds[PLAIN];
    for (int i = 0; i < MODULES; i++)
        apart += fmax(seconds[i] - seconds[PLAIN], 0);
    g_autofree char *list = g_strjoinv(" ", (char **)names);
    g_printerr("%3d  %.3f s / %.3f s = %.2f  %s\n", number, seconds[TOGETHER], apart,
               seconds[TOGETHER] / apart, is_verbose ? options->str : list);
    return seconds[TOGETHER] / apart;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void ignore(mt_log_topic topic G_GNUC_UNUSED, const char *line G_GNUC_UNUSED,
                   void *data G_GNUC_UNUSED)
{
}

static gboolean run(char **argv, GError **error)
{
    int edits = 50, seed = 1;
    gboolean is_verbose = FALSE;
    const GOptionEntry entries[] = {
        {"edits", 0, 0, G_OPTION_ARG_INT, &edits, "How many to draw (default 50)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "For drawing them (default 1)", "N"},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &is_verbose, "Print each as metol-cli's options"},
        {0},
    };
    g_auto(GStrv) files = NULL;
    if (!program_parse(argv, "PHOTO", "Times edits of six random modules, together and apart.",
                       entries, &files, error))
        return FALSE;
    if (g_strv_length(files) != 1 || edits < 1)
        return mt_fail(error, MT_ERROR_USAGE, "expected one photo, and at least one edit");
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.log = ignore});
    g_autoptr(mt_photo) photo = mt_photo_open(context, files[0], error);
    g_autoptr(mt_edit) plain = photo ? mt_edit_new(context, photo, error) : NULL;
    if (!plain)
        return FALSE;
    g_auto(GStrv) modules = mt_context_list_modules(context);
    g_autoptr(GRand) rng = g_rand_new();
    const bench b = {
        .context = context, .photo = photo, .plain = plain, .modules = modules, .rng = rng};
    g_autofree double *ratios = g_new(double, edits);
    for (int i = 0; i < edits; i++) {
        g_rand_set_seed_array(rng, (const guint32[]){seed, i}, 2);
        ratios[i] = try_edit(&b, i, is_verbose);
    }
    qsort(ratios, edits, sizeof *ratios, compare);
    g_print("| Edits | Together over apart, median | Greatest |\n| --- | --- | --- |\n"
            "| %d | %.2f | %.2f |\n",
            edits, ratios[edits / 2], ratios[edits - 1]);
    return TRUE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    return run(argv, &error) ? EXIT_SUCCESS : program_fail(error);
}
