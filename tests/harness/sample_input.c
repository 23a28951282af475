#include "sample_input.h"

#include "metol/pixels.h"
#include "pictures.h"
#include "scene.h"

/* darktable would show the masked margins of the other floating-point samples. */
const char *const sample_input_kinds[] = {"bayer", "xtrans", "linear", "mono", "bayer-merged",
                                          "jpeg",  "png",    "tiff",   NULL};

/* As a camera would, it compresses the highlights and leaves a little grain. */
static double encoded_at(int x, int y, int channel, int width, int height)
{
    const mt_rgb light =
        scene_at(((float)x + 0.5f) * 1.5f / (float)width, ((float)y + 0.5f) / (float)height);
    const double grain = 0.01 * (scene_hash(3 * x + channel, y) - 0.5);
    return CLAMP(pow(tanh(MAX(1.5 * mt_channel(light, channel), 0)), 1 / 2.2) + grain, 0, 1);
}

static gboolean write_picture(const char *path, mt_sample_type type, int width, int height,
                              GError **error)
{
    g_auto(mt_picture) picture = {0};
    if (!mt_picture_allocate(&picture, width, height, 3, type, error))
        return FALSE;
    for (int y = 0; y < height; y++) {
        void *row = mt_pixels_at(&picture.pixels, 0, y);
        for (int i = 0; i < 3 * width; i++) {
            const double value = encoded_at(i / 3, y, i % 3, width, height);
            if (type == MT_SAMPLE_U16)
                ((guint16 *)row)[i] = (guint16)lround(value * G_MAXUINT16);
            else
                ((guint8 *)row)[i] = (guint8)lround(value * G_MAXUINT8);
        }
    }
    return picture_write(&picture.pixels, path, error);
}

char *sample_input(const char *folder, const char *name, int width, int height, GError **error)
{
    const gboolean is_picture =
        g_strv_contains((const char *const[]){"jpeg", "png", "tiff", NULL}, name);
    sample_camera camera = {.width = width, .height = height};
    if (!is_picture && !sample_camera_parse(&camera, name, error))
        return NULL;
    g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, name, is_picture ? name : "dng");
    const mt_sample_type type = g_str_equal(name, "tiff") ? MT_SAMPLE_U16 : MT_SAMPLE_U8;
    const gboolean is_there = g_file_test(path, G_FILE_TEST_EXISTS) ||
                              (is_picture ? write_picture(path, type, width, height, error)
                                          : sample_raw_write(&camera, path, error));
    return is_there ? g_steal_pointer(&path) : NULL;
}
