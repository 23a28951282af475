/* Blending, masks and retouching: their values, and one picture on every path. */
#include "edit/blending.h"
#include "edit/params.h"
#include "pictures.h"
#include "random_params.h"
#include "rig.h"

enum {
    WIDTH = 120,
    HEIGHT = 80,
    GROUP = 100 /* the id of the mask */
};

static void set(mt_edit *edit, const char *module, const char *field, const char *value)
{
    g_autoptr(GError) error = NULL;
    mt_edit_set(edit, module, field, value, &error);
    g_assert_no_error(error);
}

static void put_shape(mt_edit *edit, mt_shape shape)
{
    g_autoptr(GError) error = NULL;
    mt_edit_set_shape(edit, &shape, &error);
    g_assert_no_error(error);
}

static mt_pipe *pipe_of(const mt_edit *edit, mt_context *context)
{
    g_autoptr(GError) error = NULL;
    mt_pipe *pipe = mt_pipe_new(context, edit->photo, edit, &(mt_scaling){0}, &error);
    g_assert_no_error(error);
    return pipe;
}

static float green_at(mt_pipe *pipe, int x, int y)
{
    g_auto(mt_picture) pixel = rig_render(pipe, (mt_rect){x, y, 1, 1});
    return ((const float *)pixel.pixels.data)[1];
}

/* ---- Values. On a photo of 1, an exposure of 1 EV makes 1 plus the mask. ---- */

typedef struct {
    mt_context *context;
    mt_photo *photo;
    mt_edit *edit;
} bench;

static bench bench_new(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    bench b = {rig_context_new((mt_settings){0}), rig_photo_new(RIG_RGB, WIDTH, HEIGHT, rng)};
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        rig_photo_at(b.photo, i / 3 % WIDTH, i / 3 / WIDTH)[i % 3] = 1;
    b.edit = mt_edit_new_empty(b.context, b.photo);
    set(b.edit, "exposure", "exposure", "1");
    set(b.edit, "exposure", "blend.mask_mode", "drawn");
    set(b.edit, "exposure", "blend.mask_id", "100");
    return b;
}

static void bench_clear(bench *b)
{
    mt_edit_free(b->edit);
    mt_photo_free(b->photo);
    mt_context_free(b->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bench, bench_clear)

static void expect_mask(const bench *b, int x, int y, double expected, double tolerance)
{
    g_autoptr(mt_pipe) pipe = pipe_of(b->edit, b->context);
    g_assert_cmpfloat_with_epsilon(green_at(pipe, x, y) - 1, expected, tolerance);
}

static void test_circle_and_ellipse(void)
{
    g_auto(bench) b = bench_new();
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_CIRCLE, .count = 1,
                                 .circle = &(mt_circle){{0.5f, 0.5f}, 0.125f, 0.125f}});
    expect_mask(&b, 68, 40, 1, 1e-6);
    expect_mask(&b, 60, 56, pow((400 - 256) / 300.0, 2), 1e-4);
    expect_mask(&b, 84, 40, 0, 1e-9);
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_ELLIPSE, .count = 1,
                                 .ellipse = &(mt_ellipse){{0.5f, 0.5f}, {0.4f, 0.05f}, 45}});
    expect_mask(&b, 80, 60, 1, 1e-6);
    expect_mask(&b, 80, 20, 0, 1e-9);
}

static void test_gradient(void)
{
    g_auto(bench) b = bench_new();
    const double rise = 10 / hypot(WIDTH, HEIGHT) / 0.2;
    mt_gradient gradient = {{0.5f, 0.5f}, 0, 0.2f, .state = 1};
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_GRADIENT, .count = 1, .gradient = &gradient});
    expect_mask(&b, 7, 30, 0.5 + rise / 2, 1e-4);
    gradient.state = 2;
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_GRADIENT, .count = 1, .gradient = &gradient});
    expect_mask(&b, 99, 50, 0.5 - erf(rise) / 2, 1e-3);
}

static void test_path_and_brush(void)
{
    g_auto(bench) b = bench_new();
    mt_path_node path[4];
    mt_brush_node brush[4];
    for (int i = 0; i < 4; i++) {
        const float x = i == 0 || i == 3 ? 0.25f : 0.75f, y = i < 2 ? 0.25f : 0.75f;
        path[i] = (mt_path_node){{x, y}, {x, y}, {x, y}, {0.2f, 0.2f}};
        brush[i] = (mt_brush_node){{x, y}, {x, y}, {x, y}, {0.2f, 0.2f}, 0.8f, 0.5f};
    }
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_PATH, .count = 4, .path = path});
    expect_mask(&b, 60, 40, 1, 1e-6);
    expect_mask(&b, 60, 12, 0.5, 0.05);
    expect_mask(&b, 110, 40, 0, 1e-9);
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_BRUSH, .count = 4, .brush = brush});
    expect_mask(&b, 60, 24, 0.8, 1e-6);
    expect_mask(&b, 60, 7, 0.4, 0.1);
    expect_mask(&b, 30, 39, 0, 1e-9);
}

static void test_combinations(void)
{
    static const struct {
        int state;
        double both, first_only;
    } examples[] = {
        {MT_MEMBER_UNION, 0.8, 0.8},      {MT_MEMBER_INTERSECTION, 0.5, 0},
        {MT_MEMBER_DIFFERENCE, 0.4, 0.8}, {MT_MEMBER_SUM, 1, 0.8},
        {MT_MEMBER_EXCLUSION, 0.4, 0.8},  {MT_MEMBER_INTERSECTION | MT_MEMBER_INVERTED, 0, 0.5},
    };
    g_auto(bench) b = bench_new();
    put_shape(b.edit,
              (mt_shape){1, MT_SHAPE_CIRCLE, .count = 1, .circle = &(mt_circle){{0.5f, 0.5f}, 2}});
    put_shape(b.edit, (mt_shape){2, MT_SHAPE_CIRCLE, .count = 1,
                                 .circle = &(mt_circle){{0.5f, 0.5f}, 0.1f}});
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        mt_member members[] = {{1, GROUP, 0, 0.8f}, {2, GROUP, examples[i].state, 0.5f}};
        put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_GROUP, .count = 2, .members = members});
        expect_mask(&b, 60, 40, examples[i].both, 1e-6);
        expect_mask(&b, 3, 3, examples[i].first_only, 1e-6);
    }
}

static void test_modes(void)
{
    static const struct {
        const char *space, *mode, *reverse;
        double result; /* of 0.2 under 0.4, at half opacity and a fulcrum of 1 EV */
    } examples[] = {
        {"rgb_scene", "normal", "off", 0.3},    {"rgb_scene", "multiply", "off", 0.18},
        {"rgb_scene", "divide", "off", 0.225},  {"rgb_scene", "divide", "on", 0.7},
        {"rgb_scene", "subtract", "off", 0.1},  {"rgb_scene", "lightness", "off", 0.3},
        {"rgb_display", "screen", "off", 0.36}, {"rgb_display", "overlay", "off", 0.19},
        {"rgb_display", "subtract", "off", 0},  {"rgb_display", "hsv_value", "off", 0.3},
        {"lab", "lab_color", "off", 0.2},       {"lab", "normal", "off", 0.28856},
    };
    g_auto(bench) b = bench_new();
    for (int c = 0; c < 3; c++)
        rig_photo_at(b.photo, 0, 0)[c] = 0.2f;
    set(b.edit, "exposure", "blend.mask_mode", "uniform");
    set(b.edit, "exposure", "blend.opacity", "50");
    set(b.edit, "exposure", "blend.blend_parameter", "1");
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        set(b.edit, "exposure", "blend.blend_cst", examples[i].space);
        set(b.edit, "exposure", "blend.blend_mode", examples[i].mode);
        set(b.edit, "exposure", "blend.reverse", examples[i].reverse);
        expect_mask(&b, 0, 0, examples[i].result - 1, 2e-4);
    }
}

/* A shape drawn before the warps, one drawn after them, and the first one's mask reused. */
static void test_masks_follow_warps(void)
{
    static const char *const warps[][3] = {{"flip", "orientation", "rotate_cw_90_deg"},
                                           {"ashift", "rotation", "9"},
                                           {"ashift", "lensshift_v", "0.3"},
                                           {"clipping", "angle", "-5"},
                                           {"clipping", "cw", "-0.95"}};
    const mt_point centre = {0.4, 0.55};
    g_auto(bench) b = bench_new();
    put_shape(b.edit,
              (mt_shape){GROUP, MT_SHAPE_CIRCLE, .count = 1,
                         .circle = &(mt_circle){{(float)centre.x, (float)centre.y}, 0.12f}});
    set(b.edit, "exposure:1", "exposure", "1");
    set(b.edit, "exposure:1", "blend.mask_mode", "raster");
    set(b.edit, "exposure:1", "blend.raster_mask_source", "exposure");
    for (gsize i = 0; i < G_N_ELEMENTS(warps); i++)
        set(b.edit, warps[i][0], warps[i][1], warps[i][2]);
    set(b.edit, "crop", "cx", "0.1");
    set(b.edit, "borders", "size", "0.2");
    g_autoptr(mt_pipe) pipe = pipe_of(b.edit, b.context);
    const mt_point seen = mt_pipe_from_sensor(pipe, centre), back = mt_pipe_to_sensor(pipe, seen);
    g_assert_cmpfloat(hypot(back.x - centre.x, back.y - centre.y), <, 1e-4);
    g_assert_cmpfloat_with_epsilon(green_at(pipe, (int)seen.x, (int)seen.y), 4, 1e-3);
    g_assert_cmpfloat_with_epsilon(green_at(pipe, (int)seen.x + 20, (int)seen.y), 1, 1e-3);
}

/* On a ramp, healing restores what a blemish covers, although the source is brighter. */
static void test_drafts_keep_their_places(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    for (rig_sensor sensor = RIG_BAYER; sensor <= RIG_XTRANS; sensor++) {
        g_autoptr(mt_photo) photo = rig_photo_new(sensor, WIDTH, WIDTH, rng);
        g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
        set(edit, "demosaic", "demosaicing_method", "rcd");
        g_autoptr(mt_pipe) pipe =
            mt_pipe_new(context, photo, edit, &(mt_scaling){20, .draft = TRUE}, NULL);
        const mt_point seen = mt_pipe_from_sensor(pipe, (mt_point){0.25, 0.75});
        g_assert_cmpfloat(hypot(seen.x - 5, seen.y - 15), <, 1e-3);
    }
}

static void test_healing(void)
{
    g_auto(bench) b = bench_new();
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            rig_photo_at(b.photo, x, y)[1] = hypot(x - 30, y - 40) < 9 ? 0 : (float)(x * y) / 2000;
    g_assert_true(mt_edit_enable(b.edit, "exposure", FALSE, NULL));
    put_shape(b.edit, (mt_shape){1, MT_SHAPE_CIRCLE, MT_USE_CLONE, .source = {0.75f, 0.5f}, 1,
                                 .circle = &(mt_circle){{0.25f, 0.5f}, 0.25f, 0.05f}});
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_GROUP, .count = 1,
                                 .members = &(mt_member){1, GROUP, 0, 1}});
    set(b.edit, "retouch", "blend.mask_id", "100");
    set(b.edit, "retouch", "form_id[0]", "1");
    set(b.edit, "retouch", "form_algorithm[0]", "heal");
    expect_mask(&b, 33, 44, 33 * 44 / 2000.0 - 1, 2e-3);
    set(b.edit, "retouch", "form_algorithm[0]", "clone");
    expect_mask(&b, 33, 44, 93 * 44 / 2000.0 - 1, 1e-5);
}

/* The mask is made before the spot, which copies a part of it, and is used after a turn. */
static void test_masks_follow_clones(void)
{
    g_auto(bench) b = bench_new();
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_CIRCLE, .count = 1,
                                 .circle = &(mt_circle){{0.75f, 0.5f}, 0.1f}});
    put_shape(b.edit, (mt_shape){1, MT_SHAPE_CIRCLE, MT_USE_CLONE, .source = {0.75f, 0.5f}, 1,
                                 .circle = &(mt_circle){{0.25f, 0.5f}, 0.25f, 0.05f}});
    put_shape(b.edit,
              (mt_shape){2, MT_SHAPE_GROUP, .count = 1, .members = &(mt_member){1, 2, 0, 0.5f}});
    set(b.edit, "hazeremoval", "strength", "0");
    set(b.edit, "hazeremoval", "blend.mask_mode", "drawn");
    set(b.edit, "hazeremoval", "blend.mask_id", "100");
    set(b.edit, "flip", "orientation", "rotate_cw_90_deg");
    set(b.edit, "spots", "blend.mask_id", "2");
    set(b.edit, "exposure", "blend.mask_mode", "raster");
    set(b.edit, "exposure", "blend.raster_mask_source", "hazeremoval");
    expect_mask(&b, 40, 90, 1, 1e-5);
    expect_mask(&b, 40, 30, 0.5, 1e-5);
    expect_mask(&b, 40, 44, 0, 1e-5);
}

/* Liquify moves the shape along with the picture, so its mask is 1 where the tip of the push is. */
static void test_warp_moves_own_mask(void)
{
    static const char *const push[][2] = {{"type[0]", "start"},         {"point_x[0]", "60"},
                                          {"point_y[0]", "40"},         {"strength_x[0]", "90"},
                                          {"strength_y[0]", "40"},      {"radius_x[0]", "260"},
                                          {"radius_y[0]", "40"},        {"control2[0]", "0.75"},
                                          {"blend.mask_mode", "drawn"}, {"blend.mask_id", "100"}};
    g_auto(bench) b = bench_new();
    put_shape(b.edit, (mt_shape){GROUP, MT_SHAPE_CIRCLE, .count = 1,
                                 .circle = &(mt_circle){{0.5f, 0.5f}, 0.08f}});
    for (gsize i = 0; i < G_N_ELEMENTS(push); i++)
        set(b.edit, "liquify", push[i][0], push[i][1]);
    set(b.edit, "exposure", "blend.mask_mode", "raster");
    set(b.edit, "exposure", "blend.raster_mask_source", "liquify");
    expect_mask(&b, 75, 40, 1, 1e-5);
    expect_mask(&b, 60, 40, 0, 1e-5);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(b.context, b.photo);
    const mt_view view = {.focus = "liquify", .kind = MT_VIEW_MASK};
    g_assert_true(mt_pipe_update(pipe, b.edit, &view, NULL));
    g_assert_cmpfloat_with_epsilon(green_at(pipe, 75, 40), 1, 1e-5);
}

/* ---- Old versions ---- */

static mt_blend_params lifted(int version, const void *block, gsize size)
{
    mt_history_item item = {.blend_version = version, .blend = g_bytes_new(block, size)};
    mt_blend_params blend;
    g_assert_true(mt_item_get_blend(&item, &(mt_iop){.input = MT_INPUT_LAB}, &blend, NULL));
    g_bytes_unref(item.blend);
    return blend;
}

static void test_old_blending(void)
{
    const struct {
        guint32 mode;
        float opacity;
        int mask_id;
    } first = {0x14, 40, 7};
    mt_blend_params blend = lifted(1, &first, sizeof first);
    g_assert_true(blend.mask_mode == MT_MASK_UNIFORM && blend.blend_cst == MT_BLEND_LAB);
    g_assert_true(blend.blend_mode == MT_BLEND_BOUNDED && blend.reverse && blend.opacity == 40);
    g_assert_true(blend.blendif_parameters[61] == 0 && blend.blendif_parameters[62] == 1);

    const struct {
        guint32 mask_mode, mode;
        float opacity;
        guint32 combine, mask_id, blendif;
        float radius, reserved[4], corners[64];
    } sixth = {7, MT_BLEND_SCREEN, 100, MT_COMBINE_INVERTED, 5, 0x20002, 3, .corners[5] = 0.25f};
    blend = lifted(6, &sixth, sizeof sixth);
    g_assert_true(blend.mask_combine == MT_COMBINE_DRAWN_INVERTED && blend.blur_radius == 3);
    g_assert_true(blend.blendif == 2 && blend.blendif_inverted == 2 && !blend.feather_version);
    g_assert_true(blend.blendif_parameters[5] == 0.25f && blend.mask_id == 5);
}

static void test_old_shape(void)
{
    g_auto(bench) b = bench_new();
    b.photo->orientation = MT_SWAP_XY | MT_FLIP_Y;
    b.photo->usable = (mt_rect){20, 0, 100, 40};
    const float stored[] = {0.25f, 0.5f, 0.2f, 0.1f, 0, 0.1f}; /* an ellipse without its flag */
    mt_stored_shape *shape = g_new(mt_stored_shape, 1);
    *shape = (mt_stored_shape){1, MT_SHAPE_ELLIPSE, 1, NULL, 1, g_bytes_new(stored, sizeof stored)};
    g_ptr_array_add(b.edit->shapes, shape);
    g_autoptr(mt_shape) read = mt_edit_get_shape(b.edit, 1, NULL);
    g_assert_cmpfloat_with_epsilon(read->ellipse->center[0] * WIDTH, 70, 1e-4);
    g_assert_cmpfloat_with_epsilon(read->ellipse->center[1] * HEIGHT, 30, 1e-4);
    g_assert_cmpfloat_with_epsilon(read->ellipse->radius[1], 0.1, 1e-6);
}

/* ---- One picture ---- */

static void random_shapes(mt_edit *edit, GRand *rng)
{
    static const mt_shape_kind kinds[] = {MT_SHAPE_CIRCLE, MT_SHAPE_ELLIPSE, MT_SHAPE_PATH,
                                          MT_SHAPE_BRUSH, MT_SHAPE_GRADIENT};
    mt_member members[3];
    for (int id = 1; id <= 3; id++) {
        const mt_shape_kind kind = kinds[g_rand_int_range(rng, 0, G_N_ELEMENTS(kinds))];
        const mt_module_info *info = mt_shape_info(kind);
        const int count = kind == MT_SHAPE_PATH || kind == MT_SHAPE_BRUSH ? 3 : 1;
        g_autofree char *points = g_malloc0(count * info->params_size);
        for (int i = 0; i < count; i++)
            for (const mt_param *param = info->params; param->name; param++)
                for (int k = 0; k < mt_param_count(param); k++) {
                    void *point = points + i * info->params_size;
                    randomise_value(param, point, k, WITHIN_SLIDERS, rng);
                    if (g_str_equal(param->name, "radius") || g_str_equal(param->name, "border"))
                        mt_param_put(param, point, k, mt_param_get(param, point, k) / 6);
                }
        put_shape(
            edit,
            (mt_shape){
                id, kind, MT_USE_CLONE, NULL, {(float)g_rand_double(rng), 0.5f}, count, {points}});
        const int operation = MT_MEMBER_UNION << g_rand_int_range(rng, 0, id == 3 ? 5 : 1);
        members[id - 1] = (mt_member){
            id, GROUP, operation | (g_rand_int(rng) % 9 ? 0 : MT_MEMBER_INVERTED), 0.9f};
    }
    put_shape(edit, (mt_shape){GROUP, MT_SHAPE_GROUP, .count = 3, .members = members});
}

static float sometimes(GRand *rng, float value)
{
    return g_rand_boolean(rng) ? value : 0;
}

static void random_blend(mt_edit *edit, const char *module, int mask_mode, GRand *rng)
{
    mt_blend_params p;
    g_assert_true(mt_edit_get_blend(edit, module, &p, NULL));
    randomise_params(mt_blend_info(), &p, WITHIN_SLIDERS, rng);
    p.mask_mode = mask_mode;
    p.mask_id = GROUP;
    p.blend_cst = MAX(p.blend_cst, MT_BLEND_LAB);
    for (int i = 0; i < 3; i++) /* few channels, or nothing would pass them all */
        p.blendif &= g_rand_int(rng);
    p.blendif_inverted =
        p.mask_combine & MT_COMBINE_INCLUSIVE ? G_MAXUINT16 : p.blendif_inverted & p.blendif;
    p.feathering_radius = sometimes(rng, p.feathering_radius / 12);
    p.blur_radius = sometimes(rng, p.blur_radius / 7);
    p.details = sometimes(rng, p.details);
    if (g_rand_boolean(rng)) { /* which lets the module skip tiles */
        p.blend_mode = MT_BLEND_NORMAL;
        p.reverse = 0;
        p.mask_combine = p.blendif_inverted = 0;
    }
    g_strlcpy(p.raster_mask_source, "echo", sizeof p.raster_mask_source);
    p.raster_mask_instance = 0;
    g_assert_true(mt_edit_set_blend(edit, module, &p, NULL));
}

static void random_masks(mt_edit *edit, GRand *rng)
{
    set(edit, "exposure", "exposure", "0.7");
    set(edit, "echo", "is_opposite", g_rand_int(rng) % 4 ? "off" : "on");
    set(edit, "crop", "cy", "0.1");
    set(edit, "sigmoid", "middle_grey_contrast", "2");
    random_blend(edit, "exposure", g_rand_boolean(rng) ? 3 : 1, rng);
    random_blend(edit, "echo", 7, rng);
    random_blend(edit, "sigmoid", 9, rng);
}

/* The members of the group are the spots. A reused mask and the details mask pass through them. */
static void random_clones(mt_edit *edit, GRand *rng)
{
    set(edit, "hazeremoval", "strength", "0");
    set(edit, "spots", "blend.mask_id", "100");
    set(edit, "crop", "cy", "0.1");
    set(edit, "sigmoid", "middle_grey_contrast", "2");
    random_blend(edit, "hazeremoval", 5, rng);
    random_blend(edit, "sigmoid", 9, rng);
    set(edit, "sigmoid", "blend.raster_mask_source", "hazeremoval");
}

static void random_retouch(mt_edit *edit, GRand *rng)
{
    static const char *const fields[] = {"form_algorithm", "form_scale", "form_blur_type",
                                         "form_blur_radius"};
    set(edit, "retouch", "blend.mask_id", "100");
    set(edit, "retouch", "form_id", "1,2,3");
    set(edit, "retouch", "num_scales", "3");
    set(edit, "retouch", "merge_from_scale", g_rand_boolean(rng) ? "2" : "0");
    for (int i = 0; i < 4; i++) {
        const int least = i % 3 == 0, beyond = i == 2 ? 2 : 5;
        int values[3];
        for (int k = 0; k < 3; k++)
            values[k] = g_rand_int_range(rng, least, beyond);
        g_autofree char *text = g_strdup_printf("%d,%d,%d", values[0], values[1], values[2]);
        set(edit, "retouch", fields[i], text);
    }
}

typedef struct {
    void (*change)(mt_edit *edit, GRand *rng);
    int trials, width, height;
} series;

static void check_path(const mt_edit *edit, mt_context *context, const mt_pixels *expected)
{
    g_autoptr(mt_pipe) pipe = pipe_of(edit, context);
    const mt_rect rects[] = {rig_frame(pipe), {3, 2, pipe->width / 2, pipe->height / 3}};
    for (gsize i = 0; i < G_N_ELEMENTS(rects); i++)
        rig_assert_renders(pipe, rects[i], expected);
}

static void test_same_bits(const void *data)
{
    const series *s = data;
    g_autoptr(mt_context) whole = rig_context_new(
        (mt_settings){.vectors = "generic", .threads = 1, .tile_size = MT_MAX_SIDE});
    g_autoptr(mt_context) tiled = rig_context_new((mt_settings){.threads = 2, .tile_size = 23});
    g_autoptr(mt_context) device = rig_context_new(
        (mt_settings){.device = rig_has_opencl() ? "opencl" : "cpu", .tile_size = 70});
    for (int trial = 0; trial < s->trials; trial++) {
        g_test_message("trial %d", trial);
        g_autoptr(GRand) rng = g_rand_new_with_seed(trial);
        g_autoptr(mt_photo) photo = rig_photo_new(RIG_RGB, s->width, s->height, rng);
        g_autoptr(mt_edit) edit = mt_edit_new_empty(whole, photo);
        set(edit, "ashift", "rotation", trial % 2 ? "7" : "0");
        random_shapes(edit, rng);
        s->change(edit, rng);
        g_autoptr(mt_pipe) pipe = pipe_of(edit, whole);
        g_auto(mt_picture) expected = rig_render(pipe, rig_frame(pipe));
        edit->context = tiled;
        check_path(edit, tiled, &expected.pixels);
        edit->context = device;
        check_path(edit, device, &expected.pixels);
    }
}

int main(int argc, char **argv)
{
    static const series masks = {random_masks, 40, WIDTH, HEIGHT};
    static const series retouches = {random_retouch, 10, WIDTH, HEIGHT};
    static const series clones = {random_clones, 6, WIDTH, HEIGHT};
    g_test_init(&argc, &argv, NULL);
    rig_use_test_plugins();
    g_test_add_func("/values/circle-and-ellipse", test_circle_and_ellipse);
    g_test_add_func("/values/gradient", test_gradient);
    g_test_add_func("/values/path-and-brush", test_path_and_brush);
    g_test_add_func("/values/combinations", test_combinations);
    g_test_add_func("/values/modes", test_modes);
    g_test_add_func("/values/warps", test_masks_follow_warps);
    g_test_add_func("/values/clones", test_masks_follow_clones);
    g_test_add_func("/values/own-warp", test_warp_moves_own_mask);
    g_test_add_func("/values/drafts", test_drafts_keep_their_places);
    g_test_add_func("/values/healing", test_healing);
    g_test_add_func("/old/blending", test_old_blending);
    g_test_add_func("/old/shape", test_old_shape);
    g_test_add_data_func("/same-bits/masks", &masks, test_same_bits);
    g_test_add_data_func("/same-bits/retouch", &retouches, test_same_bits);
    g_test_add_data_func("/same-bits/clones", &clones, test_same_bits);
    return g_test_run();
}
