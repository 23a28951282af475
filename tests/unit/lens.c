/* Where `lens` finds its corrections, and what they come to. */
#include <string.h>

#include "edit/edit.h"
#include "rig.h"

enum {
    WIDTH = 160,
    HEIGHT = 120 /* so that a corner is 100 from the centre */
};

static mt_photo *grey_photo(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    mt_photo *photo = rig_photo_new(RIG_RGB, WIDTH, HEIGHT, rng);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        rig_photo_at(photo, i / 3 % WIDTH, i / 3 / WIDTH)[i % 3] = 1;
    return photo;
}

static void test_opcodes(void)
{
    g_autoptr(mt_photo) photo = grey_photo();
    photo->lens = (mt_lens_info){
        .warp_planes = 1, .warp = {{1, -0.1}}, .has_vignette = TRUE, .vignette = {0.5}};

    /* The frame is filled where it is stretched most, 60 from the centre. */
    const double radius = 0.5 / (1 - 0.1 * 0.6 * 0.6),
                 source = radius * (1 - 0.1 * radius * radius);
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    g_autoptr(mt_pipe) pipe = rig_pipe_new(context, photo, "lens", NULL, NULL);
    const mt_point traced = mt_pipe_to_sensor(pipe, (mt_point){130, 60});
    g_assert_cmpfloat_with_epsilon(traced.x * WIDTH, 80 + 100 * source, 0.02);
    g_auto(mt_picture) pixel = rig_render(pipe, (mt_rect){130, 60, 1, 1});
    g_assert_cmpfloat_with_epsilon(*(float *)pixel.pixels.data, 1 + 0.5 * source * source, 1e-3);
}

static void keep_warning(mt_log_topic topic, const char *line, void *text)
{
    if (topic == MT_LOG_WARNING)
        g_string_append(text, line);
}

static void test_exif(void)
{
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(mt_context) context =
        rig_context_new((mt_settings){.log = keep_warning, .log_data = warnings});
    g_autoptr(mt_photo) photo = grey_photo();
    photo->lens = (mt_lens_info){"NIKON CORPORATION",
                                 "NIKON D2H",
                                 "Nikon AF-S DX Zoom-Nikkor 18-70mm f/3.5-4.5G IF-ED or another",
                                 18,
                                 0,
                                 4};
    g_autoptr(mt_pipe) known = rig_pipe_new(context, photo, "lens", NULL, NULL);
    g_assert_cmpstr(warnings->str, ==, "");
    g_assert_cmpfloat(mt_pipe_to_sensor(known, (mt_point){0, 0}).x, >, 0.003); /* a barrel */

    g_strlcpy(photo->lens.name, "Bottle 999mm", sizeof photo->lens.name);
    g_autoptr(mt_pipe) unknown = rig_pipe_new(context, photo, "lens", NULL, NULL);
    g_assert_nonnull(strstr(warnings->str, "does not know the lens 'Bottle 999mm'"));
    g_assert_cmpfloat(mt_pipe_to_sensor(unknown, (mt_point){0, 0}).x, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lens/opcodes", test_opcodes);
    g_test_add_func("/lens/exif", test_exif);
    return g_test_run();
}
