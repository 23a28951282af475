/* The tests that every module gets from its descriptor: metol-test-modules [MODULE...]
 * Without names it takes all that are installed or on METOL_PLUGIN_PATH.
 * METOL_TRIALS sets the number of random trials, and METOL_SEED their seed.
 * METOL_TOTAL_TRIALS shares a number among all modules, so that more of them take no longer. */
#include <string.h>

#include "edit/edit.h"
#include "edit/order.h"
#include "edit/params.h"
#include "metol/measuring.h"
#include "pictures.h"
#include "pipe/cost.h"
#include "pipe/edges.h"
#include "program.h"
#include "random_params.h"
#include "rig.h"

typedef struct {
    const mt_iop *iop;
    mt_context *reference; /* one thread, plain vectors, one tile */
    GPtrArray *others;     /* of mt_context: every other way to the same bits */
    int module_count;
} subject;

typedef struct {
    GRand *rng;
    mt_photo *photo;
    void *params;
    mt_pipe *pipe; /* NULL if the module refuses these parameters */
} trial;

/* A module that reads a file does nothing without one. */
static void name_files(const mt_module_info *module, void *params)
{
    static const char *const files[][3] = {{"lut3d", "filepath", "0029-lut3d/warm.cube"},
                                           {"overlay", "filename", "0404-overlay/second.png"}};
    g_autofree char *cases = program_path("../share/metol-tests/integration");
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(cases, files[i][2], NULL);
        if (g_str_equal(module->name, files[i][0]))
            g_assert_true(mt_params_set(module, params, files[i][1], path, NULL));
    }
}

/* The first trial has the defaults; later ones alternate between usual and extreme values. */
static trial trial_new(const subject *s, int number, int width, int height)
{
    const mt_module_info *module = &s->iop->info;
    trial t = {g_rand_new_with_seed_array(
        (guint32[]){program_setting("METOL_SEED", 0), g_str_hash(g_test_get_path()), number}, 3)};
    t.photo = rig_photo_new(rig_sensor_for(s->iop, number), width, height, t.rng);
    g_autoptr(mt_edit) edit = mt_edit_new_empty(s->reference, t.photo);
    g_autofree void *defaults = mt_edit_get_params(edit, module->name, NULL);
    name_files(module, defaults);
    /* Fields depend on each other in ways that only the module knows, so it may refuse. */
    for (int attempt = 0; attempt < 20 && !t.pipe; attempt++) {
        g_free(t.params);
        t.params = g_memdup2(defaults, module->params_size);
        if (number > 0)
            randomise_params(module, t.params, number % 2 ? WITHIN_SLIDERS : ANYWHERE, t.rng);
        g_autoptr(GError) refusal = NULL;
        t.pipe = rig_pipe_new(s->reference, t.photo, module->name, t.params, &refusal);
        g_assert_true(t.pipe || (refusal && *refusal->message));
    }
    g_autofree char *changes = describe_changes(module, defaults, t.params);
    g_test_message("trial %d, %d x %d, period %d:%s%s", number, width, height, t.photo->cfa.period,
                   changes, t.pipe ? "" : " (refused)");
    return t;
}

static void trial_clear(trial *t)
{
    mt_pipe_free(t->pipe);
    mt_photo_free(t->photo);
    g_free(t->params);
    g_rand_free(t->rng);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trial, trial_clear)

static int count_trials(const subject *s, int usual)
{
    enum {
        FEWEST = 4 /* every sensor, and both reaches of parameters */
    };
    const int share = program_setting("METOL_TOTAL_TRIALS", G_MAXINT) / s->module_count;
    return program_setting("METOL_TRIALS", MIN(usual, MAX(share, FEWEST)));
}

/* Calls `check` for each trial that the module accepts, and there must be some. */
static void run_trials(const subject *s, int count, const int (*sizes)[2], int size_count,
                       void (*check)(const subject *s, trial *t))
{
    int accepted = 0;
    for (int number = 0; number < count_trials(s, count); number++) {
        const int *size = sizes[number % size_count];
        g_auto(trial) t = trial_new(s, number, size[0], size[1]);
        if (t.pipe)
            check(s, &t);
        accepted += t.pipe != NULL;
    }
    g_assert_cmpint(accepted, >, 0);
}

static mt_rect random_part(mt_rect frame, GRand *rng)
{
    const int x = g_rand_int_range(rng, 0, frame.width), y = g_rand_int_range(rng, 0, frame.height);
    const int width = g_rand_int_range(rng, 0, frame.width - x) + 1;
    return (mt_rect){x, y, width, g_rand_int_range(rng, 0, frame.height - y) + 1};
}

/* ---- One picture ---- */

static void check_path(const subject *s, trial *t, mt_context *context, const mt_pixels *expected)
{
    g_autoptr(mt_pipe) pipe = rig_pipe_new(context, t->photo, s->iop->info.name, t->params, NULL);
    g_assert_nonnull(pipe);
    rig_assert_renders(pipe, rig_frame(pipe), expected);
    rig_assert_renders(pipe, random_part(rig_frame(pipe), t->rng), expected);
}

static void check_paths(const subject *s, trial *t)
{
    g_auto(mt_picture) expected = rig_render(t->pipe, rig_frame(t->pipe));
    for (guint i = 0; i < s->others->len; i++)
        check_path(s, t, s->others->pdata[i], &expected.pixels);
}

static void test_same_bits(const void *data)
{
    static const int sizes[][2] = {{67, 45}, {1, 1}, {37, 51}, {2, 3}, {99, 7}, {5, 1}, {45, 67}};
    run_trials(data, 28, sizes, G_N_ELEMENTS(sizes), check_paths);
}

/* ---- Footprints ---- */

static gboolean contains(mt_rect rect, int x, int y)
{
    return !mt_rect_is_empty(mt_rect_intersect(rect, (mt_rect){x, y, 1, 1}));
}

/* The module's own node, between any conversions. */
static const mt_node *node_of(const trial *t)
{
    return mt_pipe_node(t->pipe, mt_pipe_end(t->pipe) / 2);
}

static int halo_of(const trial *t)
{
    return mt_pipe_end(t->pipe) && node_of(t)->piece.footprint == MT_FOOTPRINT_LOCAL
               ? node_of(t)->piece.halo
               : 0;
}

/* Whether the output at (x, y) declares that it reads the input at `spot`, either directly or as a
 * pixel that is repeated or mirrored past an edge. */
static gboolean may_read(const trial *t, int x, int y, mt_rect spot)
{
    const mt_piece *piece = &node_of(t)->piece;
    const mt_rect pixel = {x, y, 1, 1};
    mt_rect input = mt_node_input(node_of(t), pixel);
    if (piece->footprint == MT_FOOTPRINT_LOCAL)
        input = mt_rect_intersect(input, mt_rect_grow(pixel, piece->halo, piece->halo));
    return contains(mt_edge_sources(input, mt_edge_rule(&piece->in, piece->edge)), spot.x, spot.y);
}

enum {
    BEYOND_HALO = 16, /* the least number of rows or columns that a changed pixel must not reach */
    LONGEST_SIDE = 4000,
};

/* A module can be seen to read too far only in a picture that is longer than its halo. Some halos
 * grow with the picture, so this may take several rounds, and one may always span the picture. */
static void lengthen_past_halo(const subject *s, trial *t, gboolean is_wide)
{
    for (int round = 0; round < 4; round++) {
        const mt_rect old = t->photo->usable;
        const int length = halo_of(t) + 3 * BEYOND_HALO, period = t->photo->cfa.period;
        if ((is_wide ? old.width : old.height) >= length - BEYOND_HALO || length > LONGEST_SIDE)
            return;
        mt_pipe_free(t->pipe);
        mt_photo_free(t->photo);
        t->photo =
            rig_photo_new(period == 0   ? RIG_RGB
                          : period == 2 ? RIG_BAYER
                                        : RIG_XTRANS,
                          is_wide ? length : old.width, is_wide ? old.height : length, t->rng);
        t->pipe = rig_pipe_new(s->reference, t->photo, s->iop->info.name, t->params, NULL);
        g_assert_nonnull(t->pipe);
    }
}

/* A pixel near enough to one end of the picture that its halo stops short of the other. */
static mt_rect random_spot(const trial *t, gboolean is_wide)
{
    mt_rect spot = random_part(t->photo->usable, t->rng);
    const int length = is_wide ? t->photo->usable.width : t->photo->usable.height;
    const int from_end = g_rand_int_range(t->rng, 0, MAX(length - halo_of(t) - BEYOND_HALO, 1));
    *(is_wide ? &spot.x : &spot.y) = g_rand_boolean(t->rng) ? from_end : length - 1 - from_end;
    return spot;
}

/* `picture` is the last render, and is replaced. The analysis was done by the first render, and so
 * does not see the change. */
static void check_one_change(trial *t, mt_rect spot, float value, mt_picture *picture)
{
    const mt_rect frame = rig_frame(t->pipe);
    const int channel = g_rand_int_range(t->rng, 0, t->photo->pixels.channels);
    rig_photo_at(t->photo, spot.x, spot.y)[channel] = value;
    g_auto(mt_picture) before = *picture;
    *picture = rig_render(t->pipe, frame);
    MT_FOR_EACH_ROW (frame, y)
        for (int x = 0; x < frame.width; x++) {
            const mt_pixels a = mt_pixels_crop(&before.pixels, (mt_rect){x, y, 1, 1});
            const mt_pixels b = mt_pixels_crop(&picture->pixels, (mt_rect){x, y, 1, 1});
            if (picture_count_differences(&a, &b) && !may_read(t, x, y, spot))
                g_error("%g at %d, %d reaches %d, %d, outside the declared footprint", value,
                        spot.x, spot.y, x, y);
        }
}

static const float bad_values[] = {NAN, INFINITY, -INFINITY, -3, 1e30f, 1e-42f};

static void check_footprint(const subject *s, trial *t)
{
    const gboolean is_wide = g_rand_boolean(t->rng);
    lengthen_past_halo(s, t, is_wide);
    g_test_message("a halo of %d in %d x %d", halo_of(t), t->photo->usable.width,
                   t->photo->usable.height);
    g_auto(mt_picture) picture = rig_render(t->pipe, rig_frame(t->pipe));
    for (int i = 0; i < 4; i++) {
        const mt_rect spot = random_spot(t, is_wide);
        check_one_change(t, spot, (float)g_rand_double_range(t->rng, 0, 2), &picture);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(bad_values); i++)
        check_one_change(t, random_spot(t, is_wide), bad_values[i], &picture);
}

static void test_footprint(const void *data)
{
    static const int sizes[][2] = {{91, 77}};
    run_trials(data, 10, sizes, 1, check_footprint);
}

/* ---- Bad values, which the analysis sees too ---- */

/* A NaN leaves the pipe as 0, and an infinity as the largest float. */
static double share_of_ruin(const mt_pixels *pixels)
{
    const gsize count = (gsize)pixels->width * pixels->height * pixels->channels;
    double ruined = 0;
    for (gsize i = 0; i < count; i++) {
        const float value = fabsf(((const float *)pixels->data)[i]);
        ruined += value == 0 || value == G_MAXFLOAT;
    }
    return ruined / (double)count;
}

static void check_bad_values(const subject *s, trial *t)
{
    g_auto(mt_picture) clean = rig_render(t->pipe, rig_frame(t->pipe));
    for (gsize i = 0; i < G_N_ELEMENTS(bad_values); i++)
        rig_photo_at(t->photo, 3 + (int)i, 4)[(int)i % t->photo->pixels.channels] = bad_values[i];
    mt_pipe_free(t->pipe);
    t->pipe = rig_pipe_new(s->reference, t->photo, s->iop->info.name, t->params, NULL);
    g_auto(mt_picture) poisoned = rig_render(t->pipe, rig_frame(t->pipe));
    g_assert_cmpfloat(share_of_ruin(&poisoned.pixels), <=, share_of_ruin(&clean.pixels) + 0.3);
    check_paths(s, t);
}

static void test_bad_values(const void *data)
{
    static const int sizes[][2] = {{83, 61}};
    run_trials(data, 8, sizes, 1, check_bad_values);
}

/* ---- Few and tiny, for a simulator ---- */

/* In the planner's estimate of nanoseconds: what Oclgrind simulates in a second or two. */
#define MOST_SIMULATED_WORK 10000

/* A module that keeps within the picture is estimated low, but its halo still shows its effort. */
static double work_of(const trial *t)
{
    const mt_pass pass = {.stage = mt_pipe_end(t->pipe)};
    return mt_estimate_tile(t->pipe, &pass, rig_frame(t->pipe), FALSE).work +
           mt_square((float)halo_of(t)) / 5;
}

/* A wide halo takes a simulator minutes, even around one pixel. So this draws until a trial does
 * something and is cheap enough, or else gives the cheapest. A stride of 3 keeps the sensor. */
static int cheap_trial(const subject *s, int first, const int size[2])
{
    int cheapest = first;
    double least = INFINITY;
    for (int number = first; number < 600 && least > MOST_SIMULATED_WORK; number += 3) {
        g_auto(trial) t = trial_new(s, number, size[0], size[1]);
        if (t.pipe && mt_pipe_end(t.pipe) && node_of(&t)->piece.footprint != MT_FOOTPRINT_NONE &&
            work_of(&t) < least) {
            least = work_of(&t);
            cheapest = number;
        }
    }
    return cheapest;
}

static void test_kernels(const void *data)
{
    static const int sizes[][2] = {{9, 7}, {1, 1}, {6, 5}};
    const subject *s = data;
    if (!rig_has_opencl()) {
        g_test_skip("there is no OpenCL device");
        return;
    }
    gboolean has_run[RIG_XTRANS + 1] = {0};
    for (int i = 0; i < (int)G_N_ELEMENTS(sizes); i++) {
        g_auto(trial) t = trial_new(s, cheap_trial(s, i, sizes[i]), sizes[i][0], sizes[i][1]);
        /* Where no parameters are cheap, one trial for each kind of sensor has to do. */
        if (!t.pipe || (work_of(&t) > MOST_SIMULATED_WORK && has_run[rig_sensor_for(s->iop, i)]))
            continue;
        has_run[rig_sensor_for(s->iop, i)] = TRUE;
        g_auto(mt_picture) expected = rig_render(t.pipe, rig_frame(t.pipe));
        g_autoptr(mt_pipe) pipe = rig_pipe_new(s->others->pdata[s->others->len - 1], t.photo,
                                               s->iop->info.name, t.params, NULL);
        rig_assert_renders(pipe, rig_frame(pipe), &expected.pixels);
    }
    g_assert_true(has_run[RIG_RGB] || has_run[RIG_BAYER] || has_run[RIG_XTRANS]);
}

/* ---- The descriptor itself ---- */

/* NULL only for a NULL name. */
static const mt_param *field_of(const mt_module_info *module, const char *name)
{
    const mt_param *param = name ? mt_module_field(module, name) : NULL;
    if (name && !param)
        g_error("the layout names '%s', which is no field of %s", name, module->name);
    return param;
}

static void check_condition(const mt_module_info *module, const mt_condition *condition)
{
    if (!condition->field)
        return;
    const mt_param *param = field_of(module, condition->field);
    g_assert_nonnull(condition->is);
    for (const char *const *value = condition->is; *value; value++)
        if (isnan(mt_param_parse(param, *value)))
            g_error("%s has no choice '%s'; on and off need MT_PARAM_SWITCH", param->name, *value);
}

static void check_layout(const mt_module_info *module)
{
    for (const mt_control *row = module->layout; !mt_control_is_end(row); row++) {
        g_test_message("row %d of the layout", (int)(row - module->layout));
        const mt_param *param = field_of(module, row->field);
        field_of(module, row->positions);
        for (const char *const *field = row->fields; field && *field; field++)
            field_of(module, *field);
        check_condition(module, &row->when);
        check_condition(module, &row->and_when);
        if (row->kind == MT_CONTROL_CURVES)
            g_assert_true(param && (param->flags & MT_PARAM_CURVES) && row->names);
        if (row->kind == MT_CONTROL_HEADING || row->kind == MT_CONTROL_FOLD)
            g_assert_nonnull(row->title);
        g_assert_true(row->kind != MT_CONTROL_CROP || module->roles.crop);
        g_assert_true(row->kind != MT_CONTROL_SPOTS || module->roles.spots);
        g_assert_true(row->kind != MT_CONTROL_WARPS || module->roles.warps);
        g_assert_true(row->kind != MT_CONTROL_MENU || (param && row->names && row->values));
        g_assert_true(row->kind != MT_CONTROL_ELEMENT || (param && row->names && row->fields));
        g_assert_true(row->kind != MT_CONTROL_HANDLES || module->roles.handles);
        g_assert_true(row->kind != MT_CONTROL_HISTOGRAM || module->roles.graph);
        const gboolean names_pickers = row->kind == MT_CONTROL_PICKERS ||
                                       row->kind == MT_CONTROL_GUIDES ||
                                       row->kind == MT_CONTROL_LEVEL;
        for (const char *const *name = row->names; names_pickers && name && *name; name++)
            g_assert_nonnull(mt_module_picker(module, *name));
    }
}

static void check_values(const mt_module_info *module, const mt_field_value *values)
{
    g_autofree void *params = mt_params_new(module);
    g_autoptr(GError) error = NULL;
    mt_params_set_values(module, params, values, &error);
    g_assert_no_error(error);
}

static void check_tools(const mt_module_info *module)
{
    for (const mt_picker *picker = module->pickers; picker && picker->name; picker++) {
        g_assert_true(picker->purpose && picker->apply);
        g_autofree char *field =
            picker->beside ? g_strndup(picker->beside, strcspn(picker->beside, "[")) : NULL;
        field_of(module, field);
    }
    for (const mt_quick_slider *slider = module->quick_sliders; slider && slider->label; slider++) {
        g_assert_nonnull(mt_group_name(slider->group));
        g_assert_true(field_of(module, slider->field) ? slider->factor != 0
                                                      : slider->get && slider->set);
        check_values(module, slider->start);
    }
    if (module->roles.files)
        g_assert_cmpint(field_of(module, module->roles.files->field)->type, ==, MT_PARAM_TEXT);
}

static void test_table(const void *data)
{
    const mt_iop *iop = ((const subject *)data)->iop;
    const mt_module_info *module = &iop->info;
    g_assert_true(module->label && module->purpose && iop->process && iop->process_cl);
    g_assert_true(iop->process != iop->process_cl);
    g_autofree void *defaults = mt_params_new(module);
    gsize covered = 0;
    for (const mt_param *param = module->params; param->name; param++) {
        g_test_message("%s", param->name);
        g_assert_true(param->label || (param->flags & MT_PARAM_NO_EFFECT));
        g_assert_cmpuint(param->offset, >=, covered);
        g_assert_cmpuint(param->offset - covered, <, 4); /* only padding lies between fields */
        covered = param->offset + (param->stride > sizeof(int) ? sizeof(int) : param->size);
        if (covered == param->stride) /* the last member of an array of structs */
            covered *= mt_param_count(param);
        g_assert_true(
            param->slider.min == param->slider.max ||
            (param->slider.min >= param->range.min && param->slider.max <= param->range.max));
        g_autoptr(GError) error = NULL;
        mt_param_check(module, param, defaults, &error);
        g_assert_no_error(error);
    }
    g_assert_cmpuint(module->params_size - covered, <, 4);
    mt_context *context = ((const subject *)data)->reference;
    g_autoptr(GArray) order = mt_order_new(context, MT_CURRENT_ORDER, NULL, NULL);
    if (!mt_order_place(order, context, module->name, 0))
        g_error("%s has no place in the pipe: `follows` must name a module", module->name);
    check_layout(module);
    check_tools(module);
    check_values(module, module->further_instance);
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++)
        check_values(module, preset->values);
}

static void test_old_versions(const void *data)
{
    const subject *s = data;
    g_auto(trial) t = trial_new(s, 0, 9, 7);
    for (const mt_legacy_step *step = s->iop->legacy_params; step && step->version; step++) {
        g_assert_cmpint(step->version + 1, ==,
                        step[1].version ? step[1].version : s->iop->info.version);
        /* Zeros, then noise: a damaged block is refused or rendered, but harms nothing. */
        for (int round = 0; round < 4; round++) {
            guint8 *bytes = g_malloc0(step->size);
            for (gsize i = 0; i < step->size && round > 0; i++)
                bytes[i] = (guint8)g_rand_int(t.rng);
            g_autoptr(GBytes) stored = g_bytes_new_take(bytes, step->size);
            g_autofree void *lifted = mt_params_lift(s->iop, t.photo, step->version, stored, NULL);
            g_assert_nonnull(lifted);
            g_autoptr(mt_pipe) pipe =
                rig_pipe_new(s->reference, t.photo, s->iop->info.name, lifted, NULL);
            if (pipe)
                g_free(rig_render(pipe, rig_frame(pipe)).pixels.data);
        }
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) future = g_bytes_new(t.params, s->iop->info.params_size);
    g_assert_null(mt_params_lift(s->iop, t.photo, s->iop->info.version + 1, future, &error));
    g_assert_error(error, MT_ERROR, MT_ERROR_UNSUPPORTED);
}

static GPtrArray *other_contexts(void)
{
    GPtrArray *contexts = g_ptr_array_new_with_free_func((GDestroyNotify)mt_context_free);
    g_auto(GStrv) vectors = mt_list_vectors();
    for (int i = 0; vectors[i]; i++)
        g_ptr_array_add(contexts, rig_context_new((mt_settings){.vectors = vectors[i],
                                                                .threads = 3 - i,
                                                                .tile_size = 13 + 20 * i,
                                                                .memory_mb = i ? 0 : 8000}));
    if (rig_has_opencl()) {
        g_ptr_array_add(contexts,
                        rig_context_new((mt_settings){.device = "opencl", .tile_size = 40}));
        g_ptr_array_add(contexts, rig_context_new((mt_settings){.device = "opencl"}));
    }
    return contexts;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        GTestDataFunc run;
    } tests[] = {{"table", test_table},           {"old-versions", test_old_versions},
                 {"same-bits", test_same_bits},   {"footprint", test_footprint},
                 {"bad-values", test_bad_values}, {"kernels", test_kernels}};
    g_test_init(&argc, &argv, NULL);
    rig_use_test_plugins();
    g_autoptr(mt_context) reference = rig_context_new(
        (mt_settings){.vectors = "generic", .threads = 1, .tile_size = MT_MAX_SIDE});
    g_autoptr(GPtrArray) others = other_contexts();
    g_auto(GStrv) names = argc > 1 ? g_strdupv(argv + 1) : mt_context_list_modules(reference);
    g_autofree subject *subjects = g_new(subject, g_strv_length(names));
    for (int i = 0; names[i]; i++) {
        g_autoptr(GError) error = NULL;
        const mt_plugin *plugin = mt_plugins_get(reference->plugins, names[i], &error);
        if (!plugin)
            return program_fail(error);
        subjects[i] = (subject){plugin->iop, reference, others, (int)g_strv_length(names)};
        for (gsize k = 0; k < G_N_ELEMENTS(tests); k++) {
            g_autofree char *path = g_strdup_printf("/%s/%s", tests[k].name, names[i]);
            g_test_add_data_func(path, &subjects[i], tests[k].run);
        }
    }
    return g_test_run();
}
