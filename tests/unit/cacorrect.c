/* Raw chromatic aberrations, on a mosaic large enough to be measured. The tests that every module
 * gets are too small for that. */
#include "edit/edit.h"
#include "pictures.h"
#include "rig.h"

enum {
    WIDTH = 800,
    HEIGHT = 600,
    FRAME = 20,
};

/* Grey spots, with edges in every direction. */
static float spots(float x, float y)
{
    return 0.4f + 0.3f * tanhf(3 * sinf(x / 7) * sinf(y / 9));
}

/* Red is a pixel too large at the sides, and blue as much too small. */
static mt_photo *fringed_photo(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    mt_photo *photo = rig_photo_new(RIG_BAYER, WIDTH, HEIGHT, rng);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const float error = (float)(mt_cfa_colour(&photo->cfa, x, y) - 1) * 2 / WIDTH;
            *rig_photo_at(photo, x, y) = spots((float)x + error * ((float)x - 0.5f * WIDTH),
                                               (float)y + error * ((float)y - 0.5f * HEIGHT));
        }
    return photo;
}

static mt_picture correct(const mt_photo *photo, mt_settings settings)
{
    g_autoptr(mt_context) context = rig_context_new(settings);
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    g_assert_true(mt_edit_set(edit, "cacorrect", "avoidshift", "on", NULL));
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    return rig_render(pipe, rig_frame(pipe));
}

static double total_error(const mt_pixels *mosaic)
{
    double sum = 0;
    for (int y = FRAME; y < HEIGHT - FRAME; y++)
        for (int x = FRAME; x < WIDTH - FRAME; x++)
            sum += fabs(picture_value(mosaic, x, y, 0) - spots((float)x, (float)y));
    return sum;
}

static void test_halves_fringes(void)
{
    g_autoptr(mt_photo) photo = fringed_photo();
    g_auto(mt_picture) corrected = correct(photo, (mt_settings){0});
    g_assert_cmpfloat(total_error(&corrected.pixels), <, 0.5 * total_error(&photo->pixels));
}

static void test_same_bits(void)
{
    g_autoptr(mt_photo) photo = fringed_photo();
    g_auto(mt_picture) whole =
        correct(photo, (mt_settings){.vectors = "generic", .threads = 1, .tile_size = MT_MAX_SIDE});
    g_auto(mt_picture) tiled = correct(photo, (mt_settings){.threads = 2, .tile_size = 157});
    g_assert_cmpint(picture_count_differences(&whole.pixels, &tiled.pixels), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cacorrect/fringes", test_halves_fringes);
    g_test_add_func("/cacorrect/same-bits", test_same_bits);
    return g_test_run();
}
