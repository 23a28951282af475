/* metol-costs: measures a module, and prints the costs.h for its descriptor.
 *
 * As dav1d's checkasm does, it times seeded input by the least of many runs. Passes are inlined
 * into process() and cannot be timed one by one. So each trial's time is shared among the passes
 * that it launches, in the way that explains all trials best. */
#include <omp.h>
#include <stdlib.h>

#include "edit/edit.h"
#include "metol/error.h"
#include "pipe/cost.h"
#include "pipe/pull.h"
#include "program.h"
#include "random_params.h"
#include "rig.h"

enum {
    WIDTH = 1200,
    HEIGHT = 800,
    LEAST_SIDE = 256, /* of the timed tile */
    LEAST_RUNS = 3,
    LEAST_MICROSECONDS = 8000,
    PATIENCE = 40, /* it ends after this many draws without a new pass */
    FITTING_ROUNDS = 5,
};
#define MOST_PIXELS 3e8 /* launched for a tile; a trial with more would only take longer */

typedef struct {
    double nanoseconds;
    GArray *passes; /* of mt_pass_count */
} trial;

typedef struct {
    mt_context *context;
    const mt_iop *iop;
    GArray *trials;
    GArray *costs; /* of mt_pass_cost */
} study;

static void clear_trial(void *data)
{
    g_array_unref(((trial *)data)->passes);
}

static const mt_pass_count *pass_at(const trial *t, guint index)
{
    return &g_array_index(t->passes, mt_pass_count, index);
}

/* It is added if it is new. */
static mt_pass_cost *cost_of(const study *s, const char *pass)
{
    for (guint i = 0; i < s->costs->len; i++)
        if (g_str_equal(g_array_index(s->costs, mt_pass_cost, i).pass, pass))
            return &g_array_index(s->costs, mt_pass_cost, i);
    g_array_append_vals(s->costs, &(mt_pass_cost){.pass = pass, .nanoseconds = 1}, 1);
    return cost_of(s, pass);
}

/* ---- Timing ---- */

static double least_nanoseconds(const mt_node *node, mt_rect tile)
{
    g_autoptr(mt_worker) worker = mt_worker_new(node->pipe, NULL);
    const gint64 start = g_get_monotonic_time();
    gint64 least = G_MAXINT64;
    for (int run = 0; run < LEAST_RUNS || g_get_monotonic_time() - start < LEAST_MICROSECONDS;
         run++) {
        worker->nanoseconds[node->stage] = 0;
        mt_worker_give_back(worker, mt_pull(worker, node->stage + 1, tile, MT_EDGE_REPEAT));
        least = MIN(least, worker->nanoseconds[node->stage]);
    }
    return (double)least;
}

/* Adds a trial, unless the module does nothing in this pipe, or too much. */
static void try_node(const study *s, const mt_node *node)
{
    const mt_rect frame = mt_signal_frame(&node->piece.out);
    const int side = MAX(LEAST_SIDE, 4 * node->piece.halo);
    const mt_rect tile = mt_rect_intersect(
        frame, (mt_rect){(frame.width - side) / 2, (frame.height - side) / 2, side, side});
    if (node->state == MT_NODE_COMMITTED)
        g_free(rig_render(node->pipe, (mt_rect){0, 0, 1, 1}).pixels.data);
    if (node->piece.footprint == MT_FOOTPRINT_NONE ||
        mt_cache_latest(node->pipe->cache).stage > node->stage)
        return;
    g_autoptr(GArray) passes = mt_count_passes(node, tile);
    double pixels = 0;
    for (guint i = 0; i < passes->len; i++)
        pixels += g_array_index(passes, mt_pass_count, i).pixels;
    if (pixels == 0 || pixels > MOST_PIXELS)
        return;
    const trial t = {least_nanoseconds(node, tile), g_steal_pointer(&passes)};
    for (guint i = 0; i < t.passes->len; i++)
        cost_of(s, pass_at(&t, i)->pass);
    g_array_append_val(s->trials, t);
}

static void try_edit(const study *s, const mt_edit *edit)
{
    g_autoptr(mt_pipe) pipe = mt_pipe_new(s->context, edit->photo, edit, &(mt_scaling){0}, NULL);
    for (int i = 0; pipe && i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        if (node->iop == s->iop)
            try_node(s, node);
        else
            mt_node_analyse(node, NULL);
    }
}

/* The first trial of each edit has its own settings, and the others random ones. */
static void try_edits(const study *s, const GPtrArray *edits)
{
    const mt_module_info *module = &s->iop->info;
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    for (guint number = 0, in_vain = 0; in_vain < PATIENCE; number++) {
        g_autoptr(mt_edit) edit = mt_edit_copy(edits->pdata[number % edits->len], s->context);
        g_autofree void *params = mt_edit_get_params(edit, module->name, NULL);
        if (number >= edits->len)
            randomise_params(module, params, WITHIN_SLIDERS, rng);
        const guint known = s->costs->len;
        if (mt_edit_set_params(edit, module->name, params, NULL))
            try_edit(s, edit);
        in_vain = s->costs->len > known ? 0 : in_vain + 1;
    }
}

/* ---- Fitting ---- */

static double predicted(const study *s, const trial *t)
{
    double sum = 0;
    for (guint i = 0; i < t->passes->len; i++)
        sum += pass_at(t, i)->pixels * cost_of(s, pass_at(t, i)->pass)->nanoseconds;
    return sum;
}

/* The geometric mean of measured over predicted time, in the trials that launch a pass, weighted by
 * its share in them. */
static double correction(const study *s, const mt_pass_cost *cost)
{
    double sum = 0, weights = 0;
    for (guint k = 0; k < s->trials->len; k++) {
        const trial *t = &g_array_index(s->trials, trial, k);
        const double prediction = predicted(s, t);
        for (guint i = 0; i < t->passes->len; i++) {
            if (!g_str_equal(pass_at(t, i)->pass, cost->pass))
                continue;
            const double share = pass_at(t, i)->pixels * cost->nanoseconds / prediction;
            sum += share * log(t->nanoseconds / prediction);
            weights += share;
        }
    }
    return exp(sum / weights);
}

/* Multiplicative updates, as in Richardson and Lucy's deconvolution, keep each cost positive. */
static void fit(const study *s)
{
    g_autofree double *factors = g_new(double, s->costs->len);
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        for (guint i = 0; i < s->costs->len; i++)
            factors[i] = correction(s, &g_array_index(s->costs, mt_pass_cost, i));
        for (guint i = 0; i < s->costs->len; i++)
            g_array_index(s->costs, mt_pass_cost, i).nanoseconds *= factors[i];
    }
}

static void print(const study *s)
{
    double worst = 1;
    for (guint k = 0; k < s->trials->len; k++) {
        const trial *t = &g_array_index(s->trials, trial, k);
        worst = fmax(worst, exp(fabs(log(t->nanoseconds / predicted(s, t)))));
    }
    g_printerr("%s: %u trials, each predicted within a factor of %.1f\n", s->iop->info.name,
               s->trials->len, worst);
    g_print("/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */\n"
            "#pragma once\n\n#include <metol/descriptor.h>\n\n"
            "// clang-format off\nstatic const mt_pass_cost costs[] = {\n");
    for (guint i = 0; i < s->costs->len; i++) {
        const mt_pass_cost *cost = &g_array_index(s->costs, mt_pass_cost, i);
        g_print("    {\"%s\", %.2g},\n", cost->pass, cost->nanoseconds);
    }
    g_print("    {0},\n};\n// clang-format on\n");
}

/* ---- The program ---- */

static void ignore(mt_log_topic topic G_GNUC_UNUSED, const char *line G_GNUC_UNUSED,
                   void *data G_GNUC_UNUSED)
{
}

/* `files` has a photo and perhaps a sidecar; or else each sensor that the module takes is made up.
 */
static gboolean add_edits(const study *s, char **files, GPtrArray *photos, GPtrArray *edits,
                          GError **error)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    for (int i = 0; !files[0] && i <= RIG_XTRANS; i++) {
        g_ptr_array_add(photos, rig_photo_new(rig_sensor_for(s->iop, i), WIDTH, HEIGHT, rng));
        g_ptr_array_add(edits, mt_edit_new_empty(s->context, photos->pdata[i]));
    }
    if (!files[0])
        return TRUE;
    mt_photo *photo = mt_photo_open(s->context, files[0], error);
    if (!photo)
        return FALSE;
    g_ptr_array_add(photos, photo);
    g_ptr_array_add(edits, files[1] ? mt_edit_load(s->context, photo, files[1], error)
                                    : mt_edit_new(s->context, photo, error));
    return edits->pdata[0] != NULL;
}

static gboolean run(char **argv, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!program_parse(argv, "MODULE [PHOTO [SIDECAR]]",
                       "Times a module with random settings, and prints the costs.h for its "
                       "descriptor.\nA module that needs metadata, shapes or a file to do anything "
                       "takes them from a photo and a sidecar.",
                       (const GOptionEntry[]){{0}}, &words, error))
        return FALSE;
    if (!words[0] || g_strv_length(words) > 3)
        return mt_fail(error, MT_ERROR_USAGE,
                       "expected a module, and perhaps a photo and its edit");
    g_autoptr(mt_context) context = rig_context_new((mt_settings){
        .threads = 1, .tile_size = MT_MAX_SIDE, .log = ignore, .log_topics = MT_LOG_PERF});
    const mt_plugin *plugin = mt_plugins_get(context->plugins, words[0], error);
    if (!plugin)
        return FALSE;
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(trial));
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(mt_pass_cost));
    g_autoptr(GPtrArray) photos = g_ptr_array_new_with_free_func((GDestroyNotify)mt_photo_free);
    g_autoptr(GPtrArray) edits = g_ptr_array_new_with_free_func((GDestroyNotify)mt_edit_free);
    g_array_set_clear_func(trials, clear_trial);
    const study s = {.context = context, .iop = plugin->iop, .trials = trials, .costs = costs};
    if (!add_edits(&s, words + 1, photos, edits, error))
        return FALSE;
    omp_set_num_threads(1);
    try_edits(&s, edits);
    if (trials->len == 0)
        return mt_fail(error, MT_ERROR_USAGE, "%s did nothing; give it a photo and an edit",
                       words[0]);
    fit(&s);
    print(&s);
    return TRUE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    return run(argv, &error) ? EXIT_SUCCESS : program_fail(error);
}
