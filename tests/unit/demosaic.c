/* Demosaicing, on subjects whose right picture is known. */
#include "edit/edit.h"
#include "pictures.h"
#include "rig.h"
#include "sample_raw.h"

enum {
    WIDTH = 75,
    HEIGHT = 61,
};

static const float colour[3] = {0.2f, 0.5f, 0.35f};

typedef float (*subject)(int channel, int x, int y);

static mt_photo *photograph(subject light, gboolean is_xtrans, int left, int top)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    mt_photo *photo = rig_photo_new(RIG_BAYER, WIDTH, HEIGHT, rng);
    const mt_cfa cfa = sample_cfa(is_xtrans);
    photo->cfa = mt_cfa_cropped(&cfa, left, top);
    photo->iso = 400;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            *rig_photo_at(photo, x, y) = light(mt_cfa_colour(&photo->cfa, x, y), x, y);
    return photo;
}

/* `settings` are pairs of a field and its value. */
static mt_picture demosaic(const mt_photo *photo, const char *const *settings, mt_scaling scaling)
{
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.threads = 1});
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    for (; *settings; settings += 2)
        g_assert_true(mt_edit_set(edit, "demosaic", settings[0], settings[1], NULL));
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &scaling, NULL);
    return rig_render(pipe, rig_frame(pipe));
}

#define DEMOSAIC(photo, ...) \
    demosaic(photo, (const char *const[]){"demosaicing_method", __VA_ARGS__, NULL}, (mt_scaling){0})

static double worst_error(const mt_picture *picture, subject truth, int frame)
{
    double worst = 0;
    for (int y = frame; y < picture->pixels.height - frame; y++)
        for (int x = frame; x < picture->pixels.width - frame; x++)
            for (int c = 0; c < 3; c++)
                worst = MAX(worst, fabs(picture_value(&picture->pixels, x, y, c) - truth(c, x, y)));
    return worst;
}

static float flat(int channel, int x G_GNUC_UNUSED, int y G_GNUC_UNUSED)
{
    return colour[channel];
}

static float ramp(int channel, int x, int y)
{
    return colour[channel] + 0.003f * (float)x - 0.002f * (float)y;
}

/* A flat field is right up to the edges. A ramp is right within, and a pixel's shift would show. */
static void check_every_phase(const char *method, gboolean is_xtrans)
{
    const int period = is_xtrans ? 6 : 2;
    for (int phase = 0; phase < period * period; phase++) {
        g_test_message("%s, phase %d", method, phase);
        g_autoptr(mt_photo) even = photograph(flat, is_xtrans, phase % period, phase / period);
        g_auto(mt_picture) field = DEMOSAIC(even, method);
        g_assert_cmpfloat(worst_error(&field, flat, 0), <, 6e-4);
        g_autoptr(mt_photo) sloping = photograph(ramp, is_xtrans, phase % period, phase / period);
        g_auto(mt_picture) slope = DEMOSAIC(sloping, method);
        g_assert_cmpfloat(worst_error(&slope, ramp, 14), <,
                          g_str_equal(method, "vng") ? 5e-3 : 1.5e-3);
    }
}

static void test_phases(void)
{
    const char *const bayer[] = {"rcd",      "ppg",        "amaze",   "lmmse",       "vng4",
                                 "rcd_dual", "amaze_dual", "learned", "learned_dual"};
    const char *const xtrans[] = {"vng", "markesteijn", "markesteijn_3", "learned"};
    for (gsize i = 0; i < G_N_ELEMENTS(bayer); i++)
        check_every_phase(bayer[i], FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(xtrans); i++)
        check_every_phase(xtrans[i], TRUE);
}

static float unequal_greens(int channel, int x G_GNUC_UNUSED, int y)
{
    return colour[channel] * (channel != 1 ? 1 : y & 1 ? 1.01f : 0.99f);
}

/* With one green alone, flat areas would get a cast that detailed ones lack. */
static void test_dual_averages_greens(void)
{
    for (int phase = 0; phase < 4; phase++) {
        g_autoptr(mt_photo) photo = photograph(unequal_greens, FALSE, phase & 1, phase >> 1);
        g_auto(mt_picture) sharp = DEMOSAIC(photo, "rcd");
        g_auto(mt_picture) with_rcd = DEMOSAIC(photo, "rcd_dual", "dual_thrs", "0.5");
        g_auto(mt_picture) with_amaze = DEMOSAIC(photo, "amaze_dual", "dual_thrs", "0.5");
        g_assert_cmpfloat(worst_error(&sharp, flat, 0), >, 4e-3);
        g_assert_cmpfloat(worst_error(&with_rcd, flat, 0), <, 1e-5);
        g_assert_cmpfloat(worst_error(&with_amaze, flat, 0), <, 1e-5);
    }
}

static void test_matched_greens_leave_no_maze(void)
{
    const char *const ways[] = {"local", "full", "both"};
    for (int i = 0; i < 12; i++) {
        g_autoptr(mt_photo) photo = photograph(unequal_greens, FALSE, i & 1, (i >> 1) & 1);
        g_auto(mt_picture) picture = DEMOSAIC(photo, "rcd", "green_eq", ways[i >> 2]);
        const double green = picture_value(&picture.pixels, 0, 0, 1);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                g_assert_cmpfloat_with_epsilon(picture_value(&picture.pixels, x, y, 1), green,
                                               5e-5);
    }
}

static float soft_edge(int channel G_GNUC_UNUSED, int x, int y G_GNUC_UNUSED)
{
    return 0.4f + 0.25f * erff(((float)x - 37.5f) / (0.9f * (float)G_SQRT2));
}

static void test_capture_steepens_an_edge(void)
{
    g_autoptr(mt_photo) photo = photograph(soft_edge, FALSE, 0, 0);
    g_auto(mt_picture) picture = DEMOSAIC(photo, "rcd", "cs_enabled", "on", "cs_radius", "0.9");
    const mt_pixels *p = &picture.pixels;
    g_assert_cmpfloat(picture_value(p, 38, 30, 1) - picture_value(p, 37, 30, 1), >,
                      1.3 * (soft_edge(1, 38, 0) - soft_edge(1, 37, 0)));
    g_assert_cmpfloat_with_epsilon(picture_value(p, 10, 30, 1), 0.15, 1e-4);
}

static float smooth_colours(int channel, int x, int y)
{
    return 0.5f + 0.3f * sinf(0.05f * (float)x + 0.04f * (float)(y * channel) + (float)channel);
}

static void test_draft_is_the_picture_scaled(void)
{
    const char *const settings[] = {"demosaicing_method", "rcd", NULL};
    for (int phase = 0; phase < 40; phase++) {
        const gboolean is_xtrans = phase < 36;
        g_autoptr(mt_photo) photo =
            photograph(smooth_colours, is_xtrans, phase % 6, is_xtrans ? phase / 6 : phase / 2);
        g_auto(mt_picture) full = demosaic(photo, settings, (mt_scaling){15});
        g_auto(mt_picture) draft = demosaic(photo, settings, (mt_scaling){15, .draft = TRUE});
        g_assert_cmpint(picture_count_differences(&full.pixels, &draft.pixels), >, 0);
        g_assert_cmpint(draft.pixels.height, ==, full.pixels.height);
        /* An X-Trans cell's centre may lie a pixel off each way. */
        for (int i = 0; i < 3 * 11 * 8; i++)
            g_assert_cmpfloat_with_epsilon(
                picture_value(&draft.pixels, 2 + i / 3 % 11, 2 + i / 33, i % 3),
                picture_value(&full.pixels, 2 + i / 3 % 11, 2 + i / 33, i % 3),
                is_xtrans ? 0.045 : 0.002);
    }
}

/* ---- The method `learned` ---- */

/* Texture and noise over 14 stops, with samples above white and below black. */
static float harsh(int channel, int x, int y)
{
    const guint32 hash = (guint32)(x * 7919 + y * 104729) * 2654435761u;
    const float noise = (float)(hash >> 16) / 65536 - 0.5f;
    return exp2f(1 - 14.0f * (float)x / WIDTH) * smooth_colours(channel, 9 * x, 7 * y) +
           4e-4f * noise;
}

static float harsh_by_32(int channel, int x, int y)
{
    return 32 * harsh(channel, x, y);
}

static void test_learned_keeps_samples_and_scales(void)
{
    for (int phase = 0; phase < 12; phase++) {
        g_autoptr(mt_photo) photo = photograph(harsh, phase >= 4, phase % 4, phase / 2);
        g_autoptr(mt_photo) brighter = photograph(harsh_by_32, phase >= 4, phase % 4, phase / 2);
        g_auto(mt_picture) picture = DEMOSAIC(photo, "learned");
        g_auto(mt_picture) scaled = DEMOSAIC(brighter, "learned");
        for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
            const int c = i % 3, x = i / 3 % WIDTH, y = i / 3 / WIDTH;
            const double value = picture_value(&picture.pixels, x, y, c);
            g_assert_cmpfloat(picture_value(&scaled.pixels, x, y, c), ==, 32 * value);
            if (c == mt_cfa_colour(&photo->cfa, x, y))
                g_assert_cmpfloat(value, ==, harsh(c, x, y));
        }
    }
}

static float lamp(int channel, int x, int y)
{
    return hypot(x - 37, y - 30) < 9 && channel == 0 ? 1 : 0.01f * colour[channel];
}

static void test_learned_leaves_the_ground_plain(void)
{
    for (int is_xtrans = 0; is_xtrans < 2; is_xtrans++) {
        g_autoptr(mt_photo) photo = photograph(lamp, is_xtrans, 0, 0);
        g_auto(mt_picture) picture = DEMOSAIC(photo, "learned");
        for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
            const int c = i % 3, x = i / 3 % WIDTH, y = i / 3 / WIDTH;
            if (hypot(x - 37, y - 30) > 12)
                g_assert_cmpfloat(picture_value(&picture.pixels, x, y, c), ==, lamp(c, x, y));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demosaic/phases", test_phases);
    g_test_add_func("/demosaic/dual-averages-greens", test_dual_averages_greens);
    g_test_add_func("/demosaic/matched-greens", test_matched_greens_leave_no_maze);
    g_test_add_func("/demosaic/capture", test_capture_steepens_an_edge);
    g_test_add_func("/demosaic/learned", test_learned_keeps_samples_and_scales);
    g_test_add_func("/demosaic/draft", test_draft_is_the_picture_scaled);
    g_test_add_func("/demosaic/learned-leaves-the-ground-plain",
                    test_learned_leaves_the_ground_plain);
    return g_test_run();
}
