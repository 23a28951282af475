/* For every kind of input, early scaling and drafts show the same part of the photo as a full
 * render, with its masks and gradients in the same places. */
#include <string.h>

#include "pictures.h"
#include "program.h"
#include "rig.h"
#include "sample_input.h"

enum {
    WIDTH = 480,
    HEIGHT = 320,
    BLOCK = 3, /* the side of the squares whose means are compared, which hides aliasing */
    /* Early scaling truncates each size and corner, as darktable does, which with a flip can move
     * the picture by this many of its pixels. */
    SLACK = 2,
};

static char *folder;

static const struct {
    const char *module, *field;
    double low, high;
    gboolean is_whole;
} sliders[] = {
    {"rawprepare", "left", 6, 60, TRUE},
    {"rawprepare", "top", 6, 60, TRUE},
    {"rawprepare", "right", 0, 60, TRUE},
    {"flip", "orientation", 0, 7, TRUE},
    {"ashift", "rotation", -8, 8},
    {"ashift", "lensshift_v", -0.3, 0.3},
    {"clipping", "angle", -10, 10},
    {"clipping", "cx", 0, 0.2},
    {"crop", "cx", 0, 0.3},
    {"crop", "ch", 0.7, 1},
    {"borders", "size", 0.02, 0.15},
    {"graduatednd", "offset", 20, 80},
    {"vignette", "scale", 30, 80},
    {"demosaic", "cs_enabled", 1, 1, TRUE},
    {"hotpixels", "strength", 0.1, 0.5},
};

static void set(mt_edit *edit, const char *module, const char *field, double value, GString *log)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GError) error = NULL;
    mt_edit_set(edit, module, field, g_ascii_dtostr(text, sizeof text, value), &error);
    g_assert_no_error(error);
    g_string_append_printf(log, " --set %s.%s=%s", module, field, text);
}

static void darken_a_circle(mt_edit *edit, GRand *rng, GString *log)
{
    mt_circle circle = {.center = {(float)g_rand_double_range(rng, 0.3, 0.7), 0.4f},
                        .radius = 0.2f,
                        .border = 0.02f};
    const mt_shape shape = {.id = 7, .kind = MT_SHAPE_CIRCLE, .count = 1, .circle = &circle};
    g_assert_true(mt_edit_set_shape(edit, &shape, NULL));
    set(edit, "exposure", "exposure", -2, log);
    set(edit, "exposure", "blend.mask_mode", MT_MASK_UNIFORM | MT_MASK_DRAWN, log);
    set(edit, "exposure", "blend.mask_id", shape.id, log);
}

static mt_edit *random_edit(mt_context *context, const mt_photo *photo, GRand *rng, GString *log)
{
    mt_edit *edit = mt_edit_new(context, photo, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(sliders); i++) {
        const double value = g_rand_double_range(rng, sliders[i].low, sliders[i].high);
        if (g_rand_int_range(rng, 0, 3) == 0)
            set(edit, sliders[i].module, sliders[i].field,
                sliders[i].is_whole ? round(value) : value, log);
    }
    if (g_rand_boolean(rng))
        darken_a_circle(edit, rng, log);
    return edit;
}

static mt_picture render(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                         mt_scaling scaling)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &scaling, &error);
    g_assert_no_error(error);
    return rig_render(pipe, rig_frame(pipe));
}

/* The sums of green over each block. */
static float *blocks_of(const mt_pixels *pixels)
{
    float *sums = g_new0(float, (gsize)pixels->width * pixels->height);
    for (int y = 0; y + BLOCK <= pixels->height; y++)
        for (int x = 0; x + BLOCK <= pixels->width; x++)
            for (int i = 0; i < BLOCK * BLOCK; i++)
                sums[y * pixels->width + x] +=
                    (float)picture_value(pixels, x + i % BLOCK, y + i / BLOCK, 1);
    return sums;
}

/* Between the blocks `a`, and `b` moved by some pixels. */
static double distance(const float *a, const float *b, const mt_pixels *size, int by_x, int by_y)
{
    double sum = 0;
    for (int y = SLACK; y + BLOCK + SLACK <= size->height; y++)
        for (int x = SLACK; x + BLOCK + SLACK <= size->width; x++)
            sum += fabsf(a[y * size->width + x] - b[(y + by_y) * size->width + x + by_x]);
    return sum;
}

/* Where it fits best, it must be nearer to the full render than that is to itself two pixels on. */
static void check(const mt_pixels *full, const mt_pixels *quick, const char *what)
{
    g_assert_cmpint(quick->width, ==, full->width);
    g_assert_cmpint(quick->height, ==, full->height);
    g_autofree float *a = blocks_of(full), *b = blocks_of(quick);
    const double moved = (distance(a, a, full, SLACK, 0) + distance(a, a, full, 0, SLACK)) / 2;
    double least = INFINITY;
    for (int y = -SLACK; y <= SLACK; y++)
        for (int x = -SLACK; x <= SLACK; x++)
            least = MIN(least, distance(a, b, full, x, y));
    g_test_message("%.2f of a shift:%s", least / moved, what);
    if (!(least < moved))
        g_test_fail_printf("it shows another part:%s", what);
}

static void test_same_part(const void *kind)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed_array(
        (guint32[]){program_setting("METOL_SEED", 1), g_str_hash(kind)}, 2);
    g_autofree char *path = sample_input(folder, kind, WIDTH, HEIGHT, NULL);
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.device = "cpu", .threads = 1});
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_photo) photo = mt_photo_open(context, path, &error);
    if (error && strstr(error->message, "this build lacks")) {
        g_test_skip(error->message);
        return;
    }
    g_assert_no_error(error);
    for (int trial = program_setting("METOL_TRIALS", 5); trial > 0; trial--) {
        g_autoptr(GString) log = g_string_new(NULL);
        g_autoptr(mt_edit) edit = random_edit(context, photo, rng, log);
        const int side = g_rand_int_range(rng, 60, 160);
        g_string_append_printf(log, " --width %d --height %d", side, side);
        mt_scaling scaling = {.max_width = side, .max_height = side};
        g_auto(mt_picture) full = render(context, photo, edit, scaling);
        scaling.early = TRUE;
        g_auto(mt_picture) early = render(context, photo, edit, scaling);
        check(&full.pixels, &early.pixels, log->str);
        scaling.draft = TRUE;
        g_auto(mt_picture) draft = render(context, photo, edit, scaling);
        check(&full.pixels, &draft.pixels, g_string_append(log, " --draft")->str);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_dir_make_tmp("metol-scaling-XXXXXX", NULL);
    for (const char *const *kind = sample_input_kinds; *kind; kind++) {
        g_autofree char *name = g_strconcat("/same-part/", *kind, NULL);
        g_test_add_data_func(name, *kind, test_same_part);
    }
    const int status = g_test_run();
    remove_tree(folder);
    g_free(folder);
    return status;
}
