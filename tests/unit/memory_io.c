/* A program's own pixels go in, and pixels come out. */
#include "metol/metol.h"

enum {
    WIDTH = 5,
    HEIGHT = 3,
    STRIDE = 4 * WIDTH + 3,
};

static void test_round_trip(void)
{
    g_autoptr(mt_context) context = mt_context_new(&(mt_settings){.device = "cpu"}, NULL);
    for (int channels = 1; channels <= 4; channels++) {
        guint8 in[HEIGHT][STRIDE], out[HEIGHT][STRIDE];
        for (int i = 0; i < HEIGHT * STRIDE; i++)
            in[i / STRIDE][i % STRIDE] = (guint8)(37 * i);
        mt_pixels pixels = {in, MT_SAMPLE_U8, channels, 0, 0, WIDTH, HEIGHT, STRIDE};
        g_autoptr(mt_photo) photo = mt_photo_new(context, &pixels, NULL, NULL);
        g_autoptr(mt_edit) edit = mt_edit_new_bare(context, photo, NULL);
        g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
        pixels.data = out;
        g_assert_true(mt_pipe_render(pipe, &pixels, NULL));
        for (int y = 0; y < HEIGHT; y++)
            g_assert_cmpmem(in[y], WIDTH * channels, out[y], WIDTH * channels);
    }
}

static void test_refusals(void)
{
    g_autoptr(mt_context) context = mt_context_new(&(mt_settings){.device = "cpu"}, NULL);
    guint8 data[64] = {0};
    const mt_pixels wrong[] = {
        {NULL, MT_SAMPLE_U8, 1, 0, 0, 1, 1, 1},
        {data, MT_SAMPLE_U8, 3, 0, 0, 4, 1, 4},
        {data, MT_SAMPLE_U8, 5, 0, 0, 1, 1, 5},
        {data, MT_SAMPLE_U8, 1, 0, 0, 0, 1, 1},
        {data, MT_SAMPLE_U8, 1, 0, 0, MT_MAX_SIDE, MT_MAX_SIDE, MT_MAX_SIDE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(mt_photo_new(context, &wrong[i], NULL, &error));
        g_assert_nonnull(error);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/round-trip", test_round_trip);
    g_test_add_func("/memory/refusals", test_refusals);
    return g_test_run();
}
