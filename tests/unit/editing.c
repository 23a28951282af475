/* What an editor uses: a pipe that follows an edit, copies, ratings, styles and lights. */
#include <string.h>

#include "program.h"
#include "rig.h"
#include "sample_raw.h"

typedef struct {
    mt_context *context;
    mt_photo *photo;
    mt_edit *edit;
} bench;

static void set_up(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "sample.dng", NULL);
    sample_camera camera = {300, 200};
    g_assert_true(sample_camera_parse(&camera, "bayer", NULL) &&
                  sample_raw_write(&camera, path, NULL));
    b->context = rig_context_new((mt_settings){.device = "cpu"});
    b->photo = mt_photo_open(b->context, path, NULL);
    b->edit = mt_edit_new(b->context, b->photo, NULL);
}

static void tear_down(bench *b, const void *unused G_GNUC_UNUSED)
{
    mt_edit_free(b->edit);
    mt_photo_free(b->photo);
    mt_context_free(b->context);
}

static void set(mt_edit *edit, const char *module, const char *field, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GError) error = NULL;
    mt_edit_set(edit, module, field, g_ascii_dtostr(text, sizeof text, value), &error);
    g_assert_no_error(error);
}

static double get(const mt_edit *edit, mt_context *context, const char *module, const char *field)
{
    g_autofree void *block = mt_edit_get_params(edit, module, NULL);
    g_autofree char *name = g_strndup(module, strcspn(module, ":"));
    return mt_param_get(mt_module_field(mt_context_module(context, name, NULL), field), block, 0);
}

static void draw_circle(mt_edit *edit, const char *module, float x)
{
    mt_circle circle = {{x, 0.5f}, 0.2f, 0.05f};
    g_assert_true(mt_edit_set_shape(
        edit, &(mt_shape){7, MT_SHAPE_CIRCLE, .count = 1, .circle = &circle}, NULL));
    set(edit, module, "blend.mask_mode", MT_MASK_UNIFORM | MT_MASK_DRAWN);
    set(edit, module, "blend.mask_id", 7);
}

/* ---- Incremental pipes ---- */

static const struct {
    const char *module, *field;
    double low, high;
} sliders[] = {
    {"temperature", "red", 1, 3},
    {"denoiseprofile", "strength", 0.5, 2},
    {"hazeremoval", "strength", 0, 0.5},
    {"ashift", "rotation", -5, 5},
    {"exposure", "exposure", 0, 2},
    {"toneequal", "shadows", 0, 1},
    {"crop", "cw", 0.7, 1},
    {"sharpen", "amount", 0, 2},
    {"sharpen", "blend.details", 0, 0.5},
    {"sharpen", "blend.feathering_radius", 0, 60},
    {"colorbalancergb", "contrast", 0, 0.3},
    {"sigmoid", "middle_grey_contrast", 1, 2},
    {"bilat", "detail", 0, 1},
};

static gboolean count_down(double done, void *tiles)
{
    g_assert_true(done >= 0 && done <= 1);
    return --*(int *)tiles > 0;
}

static void render_and_cancel(mt_pipe *pipe, int tiles)
{
    guint8 pixel[3];
    g_autoptr(GError) error = NULL;
    mt_pipe_watch(pipe, count_down, &tiles);
    if (!mt_pipe_render(pipe, &(mt_pixels){pixel, MT_SAMPLE_U8, 3, 0, 0, 1, 1, 3}, &error))
        g_assert_error(error, MT_ERROR, MT_ERROR_CANCELLED);
    mt_pipe_watch(pipe, NULL, NULL);
}

static void reuse_mask(mt_edit *edit, const char *module, const char *source)
{
    g_assert_true(mt_edit_set(edit, module, "blend.mask_mode", "raster", NULL));
    g_assert_true(mt_edit_set(edit, module, "blend.raster_mask_source", source, NULL));
}

static const char *change_at_random(mt_edit *edit, GRand *rng)
{
    const int i = g_rand_int_range(rng, 0, G_N_ELEMENTS(sliders));
    const int kind = g_rand_int_range(rng, 0, 6);
    if (kind == 0)
        mt_edit_enable(edit, sliders[i].module, FALSE, NULL);
    else if (kind == 1)
        draw_circle(edit, "sharpen", (float)g_rand_double(rng));
    else
        set(edit, sliders[i].module, sliders[i].field,
            g_rand_double_range(rng, sliders[i].low, sliders[i].high));
    return sliders[i].module;
}

static void test_incremental(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(b->context, b->photo);
    const int scaled_rounds = program_setting("METOL_TRIALS", 40);
    for (int round = 0; round < 2 * scaled_rounds; round++) {
        const gboolean scaled = round < scaled_rounds;
        const mt_view view = {{scaled ? 120 : 0, .draft = TRUE}, change_at_random(b->edit, rng)};
        g_assert_true(mt_pipe_update(pipe, b->edit, &view, NULL));
        if (g_rand_int_range(rng, 0, 3) == 0) {
            render_and_cancel(pipe, g_rand_int_range(rng, 1, 12));
            continue;
        }
        /* At full size, the reference is an export's pipe. */
        g_autoptr(mt_pipe) fresh = mt_pipe_new(b->context, b->photo, b->edit,
                                               scaled ? &view.scaling : &(mt_scaling){0}, NULL);
        g_auto(mt_picture) followed = rig_render(pipe, rig_frame(pipe));
        g_auto(mt_picture) expected = rig_render(fresh, rig_frame(fresh));
        g_assert_cmpmem(followed.pixels.data, followed.pixels.stride * followed.pixels.height,
                        expected.pixels.data, expected.pixels.stride * expected.pixels.height);
    }
}

static void render_and_drop(mt_pipe *pipe)
{
    g_auto(mt_picture) picture = rig_render(pipe, rig_frame(pipe));
    g_assert_nonnull(picture.pixels.data);
}

static void test_beginning_stays(bench *b, const void *unused G_GNUC_UNUSED)
{
    const mt_view view = {{120, .draft = TRUE}, "sigmoid"};
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(b->context, b->photo);
    g_assert_true(mt_pipe_update(pipe, b->edit, &view, NULL));
    render_and_drop(pipe);
    const mt_held held = mt_cache_latest(pipe->cache);
    g_assert_cmpstr(mt_pipe_node(pipe, held.stage)->name, ==, "sigmoid");
    const mt_node *before = mt_pipe_node(pipe, held.stage - 1);
    set(b->edit, "sigmoid", "middle_grey_contrast", 2);
    g_assert_true(mt_pipe_update(pipe, b->edit, &view, NULL));
    g_assert_true(mt_cache_latest(pipe->cache).planes.data == held.planes.data);
    g_assert_true(mt_pipe_node(pipe, held.stage - 1) == before);

    /* A new focus has its input held before it changes. */
    const mt_view earlier = {view.scaling, "colorin"};
    g_assert_true(mt_pipe_update(pipe, b->edit, &earlier, NULL));
    render_and_drop(pipe);
    const mt_node *node = before;
    while (!g_str_equal(node->name, "colorin"))
        node = mt_pipe_node(pipe, node->stage - 1);
    g_assert_true(mt_cache_holds(pipe->cache, node->stage));
}

/* The giver was analysed without filling its mask, which nothing took then. */
static void test_a_mask_that_is_wanted_later(bench *b, const void *unused G_GNUC_UNUSED)
{
    const mt_view view = {{120, .draft = TRUE}, "colorbalancergb"};
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(b->context, b->photo);
    draw_circle(b->edit, "sharpen", 0.4f);
    set(b->edit, "colorbalancergb", "contrast", 0.5);
    g_assert_true(mt_pipe_update(pipe, b->edit, &view, NULL));
    render_and_drop(pipe);
    reuse_mask(b->edit, "colorbalancergb", "sharpen");
    g_assert_true(mt_pipe_update(pipe, b->edit, &view, NULL));
    g_autoptr(mt_pipe) fresh = mt_pipe_new(b->context, b->photo, b->edit, &view.scaling, NULL);
    g_auto(mt_picture) expected = rig_render(fresh, rig_frame(fresh));
    rig_assert_renders(pipe, rig_frame(pipe), &expected.pixels);
}

static float green_on_sensor(mt_pipe *pipe, mt_point share)
{
    const mt_point at = mt_pipe_from_sensor(pipe, share);
    g_auto(mt_picture) pixel = rig_render(pipe, (mt_rect){(int)at.x, (int)at.y, 1, 1});
    return ((const float *)pixel.pixels.data)[1];
}

static void test_mask_view(bench *b, const void *unused G_GNUC_UNUSED)
{
    set(b->edit, "crop", "cx", 0.2);
    draw_circle(b->edit, "exposure", 0.4f);
    draw_circle(b->edit, "bilat", 0.4f); /* which works in Lab */
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(b->context, b->photo);
    for (int i = 0; i < 2; i++) {
        const mt_view view = {{0}, i ? "bilat" : "exposure", MT_VIEW_MASK};
        g_assert_true(mt_pipe_update(pipe, b->edit, &view, NULL));
        g_assert_cmpfloat(green_on_sensor(pipe, (mt_point){0.4, 0.5}), ==, 1);
        g_assert_cmpfloat(green_on_sensor(pipe, (mt_point){0.7, 0.5}), ==, 0);
    }
    g_assert_false(mt_pipe_update(pipe, b->edit, &(mt_view){{0}, "sigmoid", MT_VIEW_MASK}, NULL));
}

/* ---- Edits ---- */

static void test_reading_changes_nothing(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(mt_edit) copy = mt_edit_copy(b->edit, b->context);
    g_autoptr(GPtrArray) instances = mt_edit_list_instances(copy);
    g_auto(GStrv) modules = mt_context_list_modules(b->context);
    guint current = 0;
    for (char **module = modules; *module; module++)
        current += !(mt_context_module(b->context, *module, NULL)->traits & MT_TRAIT_DEPRECATED);
    g_assert_cmpuint(current, <, g_strv_length(modules));
    g_assert_cmpuint(instances->len, ==, current);
    g_assert_cmpfloat(get(copy, b->context, "sharpen", "radius"), ==, 2);
    g_assert_true(mt_edit_equal(copy, b->edit));
    set(copy, "exposure", "exposure", 2);
    g_assert_false(mt_edit_equal(copy, b->edit));
    g_assert_true(mt_edit_reset(copy, "exposure", NULL));
    g_assert_true(mt_edit_equal(copy, b->edit));
}

static void test_pasting_and_styles(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(mt_edit) pasted = mt_edit_copy(b->edit, b->context);
    g_autoptr(mt_edit) styled = mt_edit_copy(b->edit, b->context);
    set(b->edit, "exposure", "exposure", 2);
    set(b->edit, "temperature", "red", 7);
    set(b->edit, "crop", "cx", 0.25);
    set(b->edit, "channelmixerrgb", "temperature", 2500);
    set(b->edit, "channelmixerrgb", "grey[1]", 1);
    mt_edit_paste(pasted, b->edit);
    g_assert_cmpfloat(get(pasted, b->context, "exposure", "exposure"), ==, 2);
    g_assert_false(mt_edit_is_enabled(pasted, "crop"));
    g_assert_cmpfloat(get(pasted, b->context, "temperature", "red"), <, 7);
    g_autoptr(mt_edit) expected = mt_edit_copy(styled, b->context);
    set(expected, "exposure", "exposure", 2);
    set(expected, "channelmixerrgb", "grey[1]", 1);
    g_assert_true(mt_edit_equal(pasted, expected));

    g_assert_false(mt_edit_save_style(b->edit, "../out", NULL));
    g_assert_true(mt_edit_save_style(b->edit, "<warm> & bright", NULL));
    g_auto(GStrv) styles = mt_list_styles();
    g_assert_cmpstrv(styles, ((const char *[]){"<warm> & bright", NULL}));
    g_assert_true(mt_edit_apply_style(styled, styles[0], MT_STYLE_APPEND, NULL));
    g_assert_true(mt_edit_equal(styled, pasted));
    g_assert_true(mt_edit_apply_style(styled, styles[0], MT_STYLE_REPLACE, NULL));
    g_assert_true(mt_edit_equal(styled, pasted));
}

static float circle_x(const mt_edit *edit, const char *module)
{
    mt_blend_params blend;
    g_assert_true(mt_edit_get_blend(edit, module, &blend, NULL));
    g_autoptr(mt_shape) shape = mt_edit_get_shape(edit, blend.mask_id, NULL);
    g_assert_nonnull(shape);
    return shape->circle->center[0];
}

static void test_pasting_keeps_spots(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(mt_edit) target = mt_edit_copy(b->edit, b->context);
    draw_circle(target, "retouch", 0.25f);
    set(target, "crop", "cy", 0.5);
    set(target, "vignette", "scale", 50);
    draw_circle(b->edit, "sharpen", 0.75f); /* with the same id */
    set(b->edit, "ashift", "rotation", 3);
    for (int i = 0; i < 2; i++)
        mt_edit_paste(target, b->edit);
    g_assert_cmpfloat(circle_x(target, "retouch"), ==, 0.25);
    g_assert_cmpfloat(circle_x(target, "sharpen"), ==, 0.75);
    g_assert_cmpfloat(get(target, b->context, "crop", "cy"), ==, 0.5);
    g_assert_false(mt_edit_is_enabled(target, "ashift") || mt_edit_is_enabled(target, "vignette"));
    g_autoptr(GArray) shapes = mt_edit_list_shapes(target);
    g_assert_cmpuint(shapes->len, ==, 2);
}

/* As the editor does, through a sidecar that is read for the target. */
static void paste_across(mt_edit *edit, const mt_edit *from)
{
    g_autoptr(GBytes) copy = mt_sidecar_compose(from, NULL, NULL);
    g_autoptr(mt_edit) read = mt_edit_parse(edit->context, edit->photo, copy, "", NULL);
    mt_edit_paste(edit, read);
}

static void test_pasting_between_kinds(bench *b, const void *unused G_GNUC_UNUSED)
{
    guint8 pixel[3] = {0};
    g_autoptr(mt_photo) picture =
        mt_photo_new(b->context, &(mt_pixels){pixel, MT_SAMPLE_U8, 3, 0, 0, 1, 1, 3}, NULL, NULL);
    g_autoptr(mt_edit) plain = mt_edit_new(b->context, picture, NULL);
    g_autoptr(mt_edit) pasted = mt_edit_copy(plain, b->context);
    g_autoptr(mt_edit) raw = mt_edit_copy(b->edit, b->context);
    paste_across(pasted, b->edit);
    g_assert_true(mt_edit_equal(pasted, plain));
    paste_across(raw, plain);
    g_assert_true(mt_edit_equal(raw, b->edit));

    set(b->edit, "exposure", "exposure", 1.7);
    set(b->edit, "vignette", "scale", 50);
    paste_across(pasted, b->edit);
    g_assert_cmpfloat_with_epsilon(get(pasted, b->context, "exposure", "exposure"), 1, 1e-6);
    g_assert_cmpfloat(get(pasted, b->context, "exposure", "compensate_exposure_bias"), ==, 0);
    g_assert_true(mt_edit_is_enabled(pasted, "vignette") && !mt_edit_is_enabled(pasted, "sigmoid"));
    paste_across(raw, pasted);
    g_assert_true(mt_edit_equal(raw, b->edit));
}

static void test_further_instances(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_assert_true(mt_edit_duplicate_params(b->edit, "exposure", "exposure:1", NULL));
    g_assert_cmpfloat(get(b->edit, b->context, "exposure:1", "exposure"), ==, 0.7f);
    for (const char *const *module = (const char *[]){"exposure:1", "exposure:2", NULL}; *module;
         module++) {
        g_assert_cmpfloat(get(b->edit, b->context, *module, "compensate_exposure_bias"), ==, 0);
        g_assert_cmpfloat(get(b->edit, b->context, *module, "compensate_hilite_pres"), ==, 0);
    }
    g_assert_true(mt_edit_duplicate_params(b->edit, "channelmixerrgb", "channelmixerrgb:1", NULL));
    g_autofree char *json = mt_edit_to_json(b->edit);
    g_assert_nonnull(strstr(json, "\"illuminant\": \"pipe\""));
}

static void test_history_and_rating(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(GBytes) rated = mt_sidecar_set_rating(NULL, 4, NULL);
    g_autoptr(GBytes) first = mt_sidecar_compose(b->edit, rated, NULL);
    set(b->edit, "exposure", "exposure", 2);
    g_autoptr(GBytes) second = mt_sidecar_compose(b->edit, first, NULL);
    g_assert_cmpint(mt_sidecar_get_rating(second), ==, 4);
    g_autoptr(GBytes) rejected = mt_sidecar_set_rating(second, MT_REJECTED, NULL);
    g_assert_cmpint(mt_sidecar_get_rating(rejected), ==, MT_REJECTED);

    g_autoptr(mt_edit) read = mt_edit_parse(b->context, b->photo, rejected, "", NULL);
    g_auto(GStrv) steps = mt_edit_list_steps(read);
    const int last = (int)g_strv_length(steps) - 1;
    g_assert_cmpstr(steps[last], ==, "exposure");
    g_autoptr(mt_edit) earlier = mt_edit_after_steps(read, last, NULL);
    g_assert_cmpfloat(get(read, b->context, "exposure", "exposure"), ==, 2);
    g_assert_cmpfloat(get(earlier, b->context, "exposure", "exposure"), ==, 0.7f);
}

static void test_lights(bench *b, const void *unused G_GNUC_UNUSED)
{
    const mt_light d65 = mt_light_at(0.31271, 0.32902);
    g_assert_cmpfloat_with_epsilon(d65.kelvin, 6504, 15);
    g_assert_cmpfloat_with_epsilon(d65.tint, 3.2, 0.2);
    for (int kelvin = 2000; kelvin < 20000; kelvin += 700) {
        double response[3];
        mt_photo_response_to(b->photo, mt_light_of_kelvin(kelvin, -8), response);
        const mt_light light = mt_photo_light_of(b->photo, response);
        g_assert_cmpfloat_with_epsilon(light.kelvin, kelvin, 1);
        g_assert_cmpfloat_with_epsilon(light.tint, -8, 0.01);
    }
}

/* In the pipeline's order. Free with g_strfreev. */
static char **addresses_in(const mt_edit *edit)
{
    g_autoptr(GPtrArray) instances = mt_edit_list_pastable(edit);
    g_autoptr(GStrvBuilder) addresses = g_strv_builder_new();
    for (guint i = 0; i < instances->len; i++)
        g_strv_builder_add(addresses, ((mt_instance *)instances->pdata[i])->address);
    return g_strv_builder_end(addresses);
}

/* Whatever order the moves allow can be planned, and comes back from a sidecar. */
static void test_moving(bench *b, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    set(b->edit, "crop", "cx", 0.25);
    set(b->edit, "meancontrast", "factor", 2);
    set(b->edit, "vignette", "brightness", -0.5);
    g_autofree char *second = mt_edit_add_instance(b->edit, "exposure", NULL);
    g_assert_cmpstr(second, ==, "exposure:1");
    g_assert_true(mt_edit_set_label(b->edit, second, "sky", NULL));
    g_assert_null(mt_edit_add_instance(b->edit, "demosaic", NULL));
    g_assert_false(mt_edit_move(b->edit, "exposure:sky", "demosaic", NULL));
    g_assert_false(mt_edit_move(b->edit, "crop", "flip", NULL));

    g_autoptr(GBytes) sidecar = NULL;
    for (int moves = 0; moves < 40;) {
        g_auto(GStrv) before = addresses_in(b->edit);
        const int count = (int)g_strv_length(before);
        const int from = g_rand_int_range(random, 0, count),
                  to = g_rand_int_range(random, 0, count);
        if (!mt_edit_move(b->edit, before[from], before[to], NULL))
            continue;
        moves++;
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) earlier = sidecar;
        sidecar = mt_sidecar_compose(b->edit, earlier, NULL);
        g_autoptr(mt_edit) read = mt_edit_parse(b->context, b->photo, sidecar, "", NULL);
        g_auto(GStrv) after = addresses_in(b->edit), stored = addresses_in(read);
        g_assert_cmpstr(after[to], ==, before[from]);
        g_assert_cmpstrv(stored, after);
        g_autoptr(mt_pipe) pipe = mt_pipe_new(b->context, b->photo, read, &(mt_scaling){0}, &error);
        g_assert_no_error(error);
        g_assert_nonnull(pipe);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/incremental/same-bits", bench, NULL, set_up, test_incremental, tear_down);
    g_test_add("/incremental/beginning", bench, NULL, set_up, test_beginning_stays, tear_down);
    g_test_add("/incremental/later-mask", bench, NULL, set_up, test_a_mask_that_is_wanted_later,
               tear_down);
    g_test_add("/incremental/mask", bench, NULL, set_up, test_mask_view, tear_down);
    g_test_add("/edit/reading", bench, NULL, set_up, test_reading_changes_nothing, tear_down);
    g_test_add("/edit/pasting", bench, NULL, set_up, test_pasting_and_styles, tear_down);
    g_test_add("/edit/spots", bench, NULL, set_up, test_pasting_keeps_spots, tear_down);
    g_test_add("/edit/kinds", bench, NULL, set_up, test_pasting_between_kinds, tear_down);
    g_test_add("/edit/instances", bench, NULL, set_up, test_further_instances, tear_down);
    g_test_add("/edit/moving", bench, NULL, set_up, test_moving, tear_down);
    g_test_add("/edit/history", bench, NULL, set_up, test_history_and_rating, tear_down);
    g_test_add("/lights", bench, NULL, set_up, test_lights, tear_down);
    return run_tests_in_own_home();
}
