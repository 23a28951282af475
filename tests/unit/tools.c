/* Pickers, maps, handles and quick sliders. The expected values are worked out here, by the
 * formulas that darktable 5.4 uses. */
#include <math.h>

#include "fixture.h"
#include "metol/measuring.h"
#include "program.h"
#include "rig.h"
#include "sample_raw.h"

enum {
    SIDE = 48, /* of each patch */
    PATCHES = 3,
};

static const float patches[PATCHES][3] = {
    {0.010f, 0.012f, 0.008f}, {0.25f, 0.15f, 0.05f}, {0.9f, 0.7f, 0.6f}};

enum {
    DARK,
    ORANGE,
    BRIGHT
};

/* Takes over the pixels. */
static mt_photo *photo_of(mt_context *context, float *rgb, int width, int height)
{
    const mt_pixels pixels = {.data = rgb,
                              .type = MT_SAMPLE_FLOAT,
                              .channels = 3,
                              .width = width,
                              .height = height,
                              .stride = 3 * sizeof(float) * width};
    mt_photo *photo = mt_photo_new(context, &pixels, NULL, NULL);
    g_free(rgb);
    return photo;
}

/* The patches, side by side, in a pipe that works in their own space. */
static void set_up(fixture *f, const void *unused G_GNUC_UNUSED)
{
    float *rgb = g_new(float, (gsize)3 * PATCHES * SIDE * SIDE);
    for (int i = 0; i < 3 * PATCHES * SIDE * SIDE; i++)
        rgb[i] = patches[i / 3 / SIDE % PATCHES][i % 3];
    f->context = rig_context_new((mt_settings){.device = "cpu"});
    f->photo = photo_of(f->context, rgb, PATCHES * SIDE, SIDE);
    f->edit = rig_edit_new(f->context, f->photo, "colorin type_work lin_rec709");
}

static void set_up_raw(fixture *f, const void *sensor)
{
    fixture_open_raw(f, (sample_camera){SMALL_SAMPLE}, sensor);
}

static void set(const fixture *f, const char *module, const char *field, const char *value)
{
    g_autoptr(GError) error = NULL;
    mt_edit_set(f->edit, module, field, value, &error);
    g_assert_no_error(error);
}

static double get(const fixture *f, const char *module, const char *field)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = mt_edit_get(f->edit, module, field, &error);
    g_assert_no_error(error);
    return g_ascii_strtod(text, NULL);
}

#define assert_field(f, module, field, expected) \
    g_assert_cmpfloat_with_epsilon(get(f, module, field), expected, 2e-3)

static const mt_edges whole = {0};

static mt_edges area_of(int patch)
{
    return (mt_edges){.left = (patch + 0.2) / PATCHES,
                      .top = 0.2,
                      .right = (patch + 0.8) / PATCHES,
                      .bottom = 0.8};
}

static void pick(const fixture *f, const char *module, const char *picker, mt_edges area)
{
    g_autoptr(GError) error = NULL;
    mt_edit_pick(f->edit, module, &(mt_pick){.picker = picker, .area = area}, &error);
    g_assert_no_error(error);
    g_assert_true(mt_edit_is_enabled(f->edit, module));
}

/* Under D50. */
static double luminance_of(int patch)
{
    return 0.2225 * patches[patch][0] + 0.7169 * patches[patch][1] + 0.0606 * patches[patch][2];
}

/* ---- Values ---- */

static void test_exposure(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const double lightness_50 = pow(66 / 116.0, 3);
    pick(f, "exposure", NULL, area_of(ORANGE));
    assert_field(f, "exposure", "exposure", log2(lightness_50 / luminance_of(ORANGE)));

    /* An area is of the picture as it is seen. */
    set(f, "flip", "orientation", "flip_x");
    set(f, "crop", "cw", "0.6");
    pick(f, "exposure", NULL, (mt_edges){.left = 0.1, .right = 0.4, .bottom = 1});
    assert_field(f, "exposure", "exposure", log2(lightness_50 / luminance_of(BRIGHT)));
}

static void test_tone_mappers(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const double black = 1.1 * log2(0.012 / 0.1845), white = 1.1 * log2(0.9 / 0.1845);
    set(f, "filmicrgb", "security_factor", "10");
    pick(f, "filmicrgb", NULL, whole);
    assert_field(f, "filmicrgb", "black_point_source", black);
    assert_field(f, "filmicrgb", "white_point_source", white);
    assert_field(f, "filmicrgb", "output_power", log(0.1845) / log(-black / (white - black)));
    g_assert_true(mt_edit_enable(f->edit, "filmicrgb", FALSE, NULL));

    const double least = 1.1 * log2(0.008 / 0.18), most = 1.1 * log2(0.9 / 0.18);
    set(f, "agx", "dynamic_range_scaling", "0.1");
    pick(f, "agx", NULL, whole);
    pick(f, "agx", "pivot", area_of(ORANGE));
    assert_field(f, "agx", "range_black_relative_ev", least);
    assert_field(f, "agx", "range_white_relative_ev", most);
    assert_field(f, "agx", "curve_pivot_x",
                 (log2(luminance_of(ORANGE) / 0.18) - least) / (most - least));
}

static void test_levels_and_curves(fixture *f, const void *unused G_GNUC_UNUSED)
{
    pick(f, "rgbcurve", NULL, area_of(ORANGE));
    assert_field(f, "rgbcurve", "curve_num_nodes[0]", 3);
    assert_field(f, "rgbcurve", "curve_nodes[2]", luminance_of(ORANGE));
    g_assert_true(mt_edit_enable(f->edit, "rgbcurve", FALSE, NULL));

    pick(f, "rgblevels", NULL, whole);
    assert_field(f, "rgblevels", "levels[0]", luminance_of(DARK));
    assert_field(f, "rgblevels", "levels[1]", (luminance_of(DARK) + luminance_of(BRIGHT)) / 2);
    assert_field(f, "rgblevels", "levels[2]", luminance_of(BRIGHT));
    pick(f, "rgblevels", "grey", area_of(ORANGE));
    assert_field(f, "rgblevels", "levels[1]", 0.25);
}

static void test_negative(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const double range = log10(0.9 / 0.010);
    pick(f, "negadoctor", "base", area_of(BRIGHT));
    assert_field(f, "negadoctor", "Dmin[1]", 0.7);
    pick(f, "negadoctor", NULL, whole);
    assert_field(f, "negadoctor", "D_max", range);
    assert_field(f, "negadoctor", "offset", 0);
    assert_field(f, "negadoctor", "black", 0.1);
    assert_field(f, "negadoctor", "exposure", 0.96);
    pick(f, "negadoctor", "shadows", area_of(ORANGE));
    assert_field(f, "negadoctor", "wb_low[0]", 1);
    assert_field(f, "negadoctor", "wb_low[2]", log10(0.9 / 0.25) / log10(0.6 / 0.05));
}

/* Through CIE 2006 LMS to Kirk's Yrg, whose hues the module counts from -30°. */
static void test_cast(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const double x = 0.4124 * 0.25 + 0.3576 * 0.15 + 0.1805 * 0.05,
                 y = 0.2126 * 0.25 + 0.7152 * 0.15 + 0.0722 * 0.05,
                 z = 0.0193 * 0.25 + 0.1192 * 0.15 + 0.9505 * 0.05;
    const double l = 0.257085 * x + 0.859943 * y - 0.031061 * z,
                 m = -0.394427 * x + 1.175800 * y + 0.106423 * z,
                 s = 0.064856 * x - 0.076250 * y + 0.559067 * z;
    const double r = (1.0877193 * l - 0.6666667 * m + 0.0206186 * s) / (l + m + s) - 0.2190214,
                 g = (-0.0877193 * l + 1.6666667 * m - 0.0515464 * s) / (l + m + s) - 0.5437140;
    pick(f, "colorbalancergb", "highlights", area_of(ORANGE));
    g_assert_cmpfloat_with_epsilon(get(f, "colorbalancergb", "highlights_H"),
                                   atan2(g, r) * 180 / G_PI + 30 + 180, 1.5);
    assert_field(f, "colorbalancergb", "highlights_C",
                 hypot(r, g) * (0.6899027 * l + 0.3483219 * m));
}

static void test_grey(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    mt_edit_pick(f->edit, "temperature", &(mt_pick){.area = area_of(BRIGHT)}, &error);
    g_assert_no_error(error);
    set(f, "crop", "cx", "0.67");
    g_autoptr(mt_pipe) pipe = mt_pipe_new(f->context, f->photo, f->edit, &(mt_scaling){0}, NULL);
    g_autofree float *grey = rig_render(pipe, (mt_rect){SIDE / 2, SIDE / 2, 1, 1}).pixels.data;
    g_assert_cmpfloat_with_epsilon(grey[0], grey[2], 0.01);
    g_assert_cmpfloat_with_epsilon(grey[1], grey[2], 0.01);
}

static void test_ranges(fixture *f, const void *unused G_GNUC_UNUSED)
{
    static const char *const channels[][2] = {
        {"rgb_scene", "blend.grey"}, {"rgb_scene", "blend.output.B"}, {"rgb_scene", "blend.Jz"},
        {"rgb_scene", "blend.hz"},   {"rgb_display", "blend.H"},      {"rgb_display", "blend.S"}};
    for (gsize i = 0; i < G_N_ELEMENTS(channels); i++) {
        g_test_message("%s", channels[i][1]);
        g_assert_true(mt_edit_reset(f->edit, "exposure", NULL));
        set(f, "exposure", "exposure", "-1");
        set(f, "exposure", "blend.blend_cst", channels[i][0]);
        pick(f, "exposure", channels[i][1], area_of(ORANGE));
        g_autoptr(mt_pipe) pipe = mt_pipe_new_following(f->context, f->photo);
        g_assert_true(mt_pipe_update(pipe, f->edit,
                                     &(mt_view){.focus = "exposure", .kind = MT_VIEW_MASK}, NULL));
        for (int patch = 0; patch < PATCHES; patch++) {
            g_autofree float *mask =
                rig_render(pipe, (mt_rect){patch * SIDE + SIDE / 2, SIDE / 2, 1, 1}).pixels.data;
            g_assert_cmpfloat_with_epsilon(*mask, patch == ORANGE, 0.05);
        }
    }
}

/* Free with g_free. */
static float *render(const fixture *f, int *count)
{
    g_autoptr(mt_pipe) pipe = mt_pipe_new(f->context, f->photo, f->edit, &(mt_scaling){0}, NULL);
    const mt_rect frame = rig_frame(pipe);
    *count = 3 * frame.width * frame.height;
    return rig_render(pipe, frame).pixels.data;
}

/* A picture that has been dimmed gets back the look that was taken from it. */
static void test_colour_mapping(fixture *f, const void *unused G_GNUC_UNUSED)
{
    int count;
    g_autofree float *plain = render(f, &count);
    pick(f, "colormapping", "source", whole);
    set(f, "exposure", "exposure", "-0.3");
    g_autofree float *dimmed = render(f, &count);
    pick(f, "colormapping", "target", whole);
    set(f, "colormapping", "equalization", "100");
    g_autofree float *mapped = render(f, &count);
    double before = 0, after = 0;
    for (int i = 0; i < count; i++) {
        before += fabsf(dimmed[i] - plain[i]);
        after += fabsf(mapped[i] - plain[i]);
    }
    g_assert_cmpfloat(after, <, before / 3);
}

static void test_refusals(fixture *f, const void *unused G_GNUC_UNUSED)
{
    static const struct {
        const char *module;
        mt_pick pick;
        const char *message;
    } cases[] = {
        {"sharpen", {0}, "no automatic setting"},
        {"agx", {.picker = "gray"}, "it has levels, white"},
        {"exposure", {.picker = "blend.hue"}, "no channel 'hue'"},
        {"exposure", {.area = {.right = 2, .bottom = 1}}, "each from 0 to 1"},
        {"ashift", {.picker = "horizontal"}, "no straight lines"},
    };
    g_autoptr(mt_edit) before = mt_edit_copy(f->edit, f->context);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(mt_edit_pick(f->edit, cases[i].module, &cases[i].pick, &error));
        g_assert_error(error, MT_ERROR, MT_ERROR_USAGE);
        g_test_message("%s", error->message);
        g_assert_nonnull(strstr(error->message, cases[i].message));
        g_assert_true(mt_edit_equal(f->edit, before));
    }
}

/* ---- All modules ---- */

static void assert_develops(const fixture *f, const mt_edit *edit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_pipe) pipe = mt_pipe_new(f->context, f->photo, edit, &(mt_scaling){0}, &error);
    g_assert_no_error(error);
    g_assert_nonnull(pipe);
}

static void test_every_picker(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const mt_edges area = {.left = 0.1, .top = 0.1, .right = 0.9, .bottom = 0.9};
    g_autoptr(mt_sampler) sampler = mt_sampler_new(f->context, f->photo);
    g_auto(GStrv) modules = mt_context_list_modules(f->context);
    for (char **name = modules; *name; name++) {
        const mt_module_info *module = mt_context_module(f->context, *name, NULL);
        for (const mt_picker *picker = module->pickers; picker && picker->name; picker++) {
            g_test_message("%s.%s", *name, picker->name);
            g_autoptr(mt_edit) edit = mt_edit_copy(f->edit, f->context);
            g_autoptr(GError) error = NULL;
            mt_sampler_pick(sampler, edit, *name, &(mt_pick){.picker = picker->name, .area = area},
                            &error);
            g_assert_no_error(error);
            assert_develops(f, edit);
        }
        if (module->roles.graph) {
            g_autofree mt_map *map = mt_sampler_map(sampler, f->edit, *name, 0, 64, NULL);
            g_assert_true(map && map->width == 64 && isfinite(map->places[10 * 64 + 10]));
        }
    }
}

static int by_value(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void test_mask_fit(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(mt_sampler) sampler = mt_sampler_new(f->context, f->photo);
    pick(f, "toneequal", NULL, whole);
    g_autofree mt_map *map = mt_sampler_map(sampler, f->edit, "toneequal", 0, 200, NULL);
    const int count = map->width * map->height;
    qsort(map->places, count, sizeof *map->places, by_value);
    g_assert_cmpfloat_with_epsilon(8 * map->places[count / 20] - 8, -7, 1);
    g_assert_cmpfloat_with_epsilon(8 * map->places[count - count / 20] - 8, -1, 0.5);
}

static void test_response(fixture *f, const void *unused G_GNUC_UNUSED)
{
    float values[MT_RESPONSE_BRIGHTEST - MT_RESPONSE_DARKEST + 1];
    for (const char *const *module = MT_LIST("sigmoid", "filmicrgb", "agx"); *module; module++) {
        g_assert_true(mt_edit_get_response(f->edit, *module, values, G_N_ELEMENTS(values), NULL));
        g_assert_cmpfloat_with_epsilon(values[-MT_RESPONSE_DARKEST], MT_RESPONSE_GREY, 0.01);
        g_assert_cmpfloat_with_epsilon(values[G_N_ELEMENTS(values) - 1], 1, 0.02);
    }
}

/* A centre arrives where it was dragged to, and an outline passes through that place. */
static void test_handles(fixture *f, const void *unused G_GNUC_UNUSED)
{
    static const struct {
        const char *module;
        int handle;
        mt_point to;
    } drags[] = {
        {"vignette", 0, {0.3, 0.6}}, {"vignette", 1, {0.3, 0.2}}, {"watermark", 0, {0.4, 0.7}}};
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(f->context, f->photo);
    mt_sketch sketch;
    g_assert_true(mt_edit_turn(f->edit, MT_TURN_LEFT, NULL));
    set(f, "watermark", "text", "Metol");
    for (gsize i = 0; i < G_N_ELEMENTS(drags); i++) {
        const char *module = drags[i].module;
        g_assert_true(
            mt_pipe_move_handle(pipe, f->edit, module, drags[i].handle, drags[i].to, NULL));
        g_assert_true(mt_pipe_get_sketch(pipe, f->edit, module, &sketch, NULL));
        double nearest =
            hypot(sketch.handles[0].x - drags[i].to.x, sketch.handles[0].y - drags[i].to.y);
        for (int k = 0; drags[i].handle > 0 && k < sketch.strokes[0].count; k++)
            nearest = fmin(nearest, hypot(sketch.strokes[0].points[k].x - drags[i].to.x,
                                          sketch.strokes[0].points[k].y - drags[i].to.y));
        g_assert_cmpfloat(nearest, <, 0.015);
    }
    g_assert_false(mt_pipe_get_sketch(pipe, f->edit, "exposure", &sketch, NULL));
}

static void test_quick_sliders(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_auto(GStrv) modules = mt_context_list_modules(f->context);
    int count = 0;
    for (char **name = modules; *name; name++) {
        const mt_quick_slider *sliders = mt_context_module(f->context, *name, NULL)->quick_sliders;
        for (const mt_quick_slider *s = sliders; s && s->label; s++, count++) {
            g_test_message("%s", s->label);
            g_autoptr(mt_edit) edit = mt_edit_copy(f->edit, f->context);
            for (int end = 0; end < 2; end++) {
                const double value = end ? s->range.min : s->range.max;
                g_assert_true(mt_edit_set_quick(edit, *name, s, value, NULL));
                for (const mt_quick_slider *other = sliders; other->label; other++)
                    g_assert_cmpfloat_with_epsilon(mt_edit_get_quick(edit, *name, other),
                                                   other == s ? value : 0, 1e-4);
                assert_develops(f, edit);
            }
            g_assert_true(mt_edit_set_quick(edit, *name, s, 0, NULL));
            g_assert_cmpint(mt_edit_is_enabled(edit, *name), ==, !s->is_strength);
        }
    }
    g_assert_cmpint(count, >=, 12);
}

static void test_words(fixture *f, const void *unused G_GNUC_UNUSED)
{
    static const char *const changes[][4] = {
        {"exposure", "exposure", "1.5", "exposure 1.5 EV"},
        {"colorbalancergb", "vibrance", "0.2", "vibrance 20 %"},
        {"colorbalancergb", "shadows_C", "0.1", "shadows lift: chroma 10 %"},
        {"exposure", "mode", "deflicker", "mode: automatic"},
        {"exposure", "blend.opacity", "50", "mask, opacity"}};
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(mt_edit) before = mt_edit_copy(f->edit, f->context);
        set(f, changes[i][0], changes[i][1], changes[i][2]);
        g_autofree char *words = mt_edit_describe_change(before, f->edit);
        g_assert_cmpstr(words, ==, changes[i][3]);
    }
    g_autoptr(mt_edit) lit = mt_edit_copy(f->edit, f->context);
    g_assert_true(mt_edit_set_light(lit, mt_light_of_kelvin(5200, 2), NULL));
    g_autoptr(mt_edit) grey = mt_edit_copy(lit, f->context);
    g_assert_true(mt_edit_apply_preset(grey, "channelmixerrgb", "black and white, neutral", NULL));
    g_autofree char *light = mt_edit_describe_change(f->edit, lit),
                    *preset = mt_edit_describe_change(lit, grey);
    g_assert_cmpstr(light, ==, "5200 K, tint +2.0");
    g_assert_cmpstr(preset, ==, "black and white, neutral"); /* and so it has kept the light */
}

static void test_words_for_instances(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(mt_edit) added = mt_edit_copy(f->edit, f->context);
    g_autofree char *address = mt_edit_add_instance(added, "exposure", NULL);
    g_autoptr(mt_edit) named = mt_edit_copy(added, f->context);
    g_assert_true(mt_edit_set_label(named, address, "sky", NULL));
    g_autoptr(mt_edit) moved = mt_edit_copy(named, f->context);
    g_assert_true(mt_edit_move(moved, address, "exposure:0", NULL));
    const mt_history_step steps[] = {{.edit = f->edit},
                                     {.edit = added},
                                     {.edit = named},
                                     {.edit = moved, .label = "exposure sky"}};
    const char *const expected[] = {"new instance", "named \"sky\"", "moved"};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autofree char *words = mt_edit_describe_change(steps[i].edit, steps[i + 1].edit);
        g_assert_cmpstr(words, ==, expected[i]);
    }
    g_autoptr(GBytes) sidecar = mt_sidecar_add_steps(NULL, steps, G_N_ELEMENTS(steps), NULL);
    g_autoptr(mt_edit) read = mt_edit_parse(f->context, f->photo, sidecar, "", NULL);
    g_auto(GStrv) names = mt_edit_list_steps(read);
    g_assert_cmpstr(names[g_strv_length(names) - 1], ==, "exposure sky");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*test)(fixture *, const void *);
        const char *sensor; /* NULL for the patches */
    } tests[] = {
        {"/tools/exposure", test_exposure},
        {"/tools/tone-mappers", test_tone_mappers},
        {"/tools/levels-and-curves", test_levels_and_curves},
        {"/tools/negative", test_negative},
        {"/tools/cast", test_cast},
        {"/tools/grey", test_grey},
        {"/tools/ranges", test_ranges},
        {"/tools/colour-mapping", test_colour_mapping, "bayer"},
        {"/tools/refusals", test_refusals},
        {"/tools/response", test_response},
        {"/tools/every-picker/bayer", test_every_picker, "bayer"},
        {"/tools/every-picker/xtrans", test_every_picker, "xtrans"},
        {"/tools/mask-fit", test_mask_fit, "bayer"},
        {"/tools/handles", test_handles, "bayer"},
        {"/tools/quick-sliders", test_quick_sliders, "bayer"},
        {"/tools/words", test_words, "bayer"},
        {"/tools/words-for-instances", test_words_for_instances, "bayer"},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].path, fixture, tests[i].sensor, tests[i].sensor ? set_up_raw : set_up,
                   tests[i].test, fixture_clear);
    return run_tests_in_own_home();
}
