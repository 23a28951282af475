#include "rig.h"

#include <string.h>

#include "common/opencl/discovery.h"
#include "delta_e.h"
#include "edit/edit.h"
#include "pictures.h"
#include "program.h"
#include "sample_raw.h"
#include "scene.h"

static mt_cfa random_cfa(rig_sensor sensor, GRand *rng)
{
    if (sensor == RIG_RGB)
        return (mt_cfa){0};
    const mt_cfa cfa = sample_cfa(sensor == RIG_XTRANS);
    const int left = g_rand_int_range(rng, 0, 6), top = g_rand_int_range(rng, 0, 6);
    return mt_cfa_cropped(&cfa, left, top);
}

rig_sensor rig_sensor_for(const mt_iop *iop, int trial)
{
    if (iop->input == MT_INPUT_MOSAIC)
        return trial % 3 == 2 ? RIG_XTRANS : RIG_BAYER;
    return iop->input == MT_INPUT_ANY ? (rig_sensor)(trial % 3) : RIG_RGB;
}

float *rig_photo_at(const mt_photo *photo, int x, int y)
{
    return mt_pixels_at(&photo->pixels, x, y);
}

mt_photo *rig_photo_new(rig_sensor sensor, int width, int height, GRand *rng)
{
    mt_photo *photo = g_new(mt_photo, 1);
    *photo = (mt_photo){
        .make = g_strdup("Metol"),
        .model = g_strdup("Rig"),
        .cfa = random_cfa(sensor, rng),
        .usable = {0, 0, width, height},
        .pixel_aspect = 1,
        .white = 1,
        .linear_limit = 1,
        .has_matrix = TRUE,
        .xyz_to_camera = {{0.70, -0.14, -0.08}, {-0.50, 1.28, 0.25}, {-0.10, 0.20, 0.70}},
        .as_shot = {2.1f, 1, 1.4f},
        .daylight = {2.46f, 1, 1.24f},
        .lens = {.warp_planes = 3,
                 .warp = {{1.01, -0.08}, {1, -0.1}, {0.99, -0.1, 0.02}},
                 .has_vignette = TRUE,
                 .vignette = {0.4}},
        .free_storage = g_free,
    };
    g_assert_true(mt_pixels_allocate(&photo->pixels, photo->usable, sensor == RIG_RGB ? 3 : 1,
                                     MT_SAMPLE_FLOAT, NULL));
    photo->storage = photo->pixels.data;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const mt_rgb light = scene_at(1.5f * ((float)x + 0.5f) / (float)width,
                                          ((float)y + 0.5f) / (float)height);
            for (int c = 0; c < photo->pixels.channels; c++) {
                const float value =
                    mt_channel(light, photo->cfa.period ? mt_cfa_colour(&photo->cfa, x, y) : c);
                rig_photo_at(photo, x, y)[c] =
                    mt_min(2 * value, 1.3f) + (float)g_rand_double_range(rng, -0.02, 0.02);
            }
        }
    return photo;
}

mt_photo *rig_blank_photo_new(int width, int height)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    mt_photo *photo = rig_photo_new(RIG_BAYER, 6, 6, rng);
    g_free(photo->storage);
    photo->usable = (mt_rect){0, 0, width, height};
    g_assert_true(mt_pixels_allocate(&photo->pixels, photo->usable, 1, MT_SAMPLE_U16, NULL));
    photo->storage = photo->pixels.data;
    photo->white = 16383;
    return photo;
}

mt_edit *rig_edit_new(mt_context *context, const mt_photo *photo, const char *settings)
{
    mt_edit *edit = mt_edit_new(context, photo, NULL);
    g_auto(GStrv) words = g_strsplit(settings, " ", -1);
    for (char **word = words; *word; word += 3)
        g_assert_true(mt_edit_set(edit, word[0], word[1], word[2], NULL));
    return edit;
}

static void abort_on_warning(mt_log_topic topic, const char *line, void *unused G_GNUC_UNUSED)
{
    if (topic != MT_LOG_WARNING)
        g_test_message("%s", line);
    else if (!strstr(line, "rounds differently") && !strstr(line, "Lensfun does not know"))
        g_error("%s", line);
}

mt_context *rig_context_new(mt_settings settings)
{
    settings.device = settings.device ? settings.device : "cpu";
    settings.log = settings.log ? settings.log : abort_on_warning;
    g_autoptr(GError) error = NULL;
    mt_context *context = mt_context_new(&settings, &error);
    g_assert_no_error(error);
    return context;
}

void rig_use_test_plugins(void)
{
    g_autofree char *own = program_path("../lib/metol-tests");
    g_autofree char *path =
        g_strjoin(G_SEARCHPATH_SEPARATOR_S, own, g_getenv("METOL_PLUGIN_PATH"), NULL);
    g_setenv("METOL_PLUGIN_PATH", path, TRUE);
}

gboolean rig_has_opencl(void)
{
    g_autoptr(GPtrArray) devices = mt_opencl_devices();
    return devices->len > 0;
}

mt_pipe *rig_pipe_new(mt_context *context, const mt_photo *photo, const char *module,
                      const void *params, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    const gboolean added = params ? mt_edit_set_params(edit, module, params, error)
                                  : mt_edit_enable(edit, module, TRUE, error);
    return added ? mt_pipe_new(context, photo, edit, &(mt_scaling){0}, error) : NULL;
}

mt_rect rig_frame(const mt_pipe *pipe)
{
    return (mt_rect){0, 0, pipe->width, pipe->height};
}

mt_picture rig_render(mt_pipe *pipe, mt_rect rect)
{
    mt_picture picture = {0};
    g_autoptr(GError) error = NULL;
    int channels;
    mt_pipe_get_size(pipe, &(int){0}, &(int){0}, &channels);
    if (mt_pixels_allocate(&picture.pixels, rect, channels, MT_SAMPLE_FLOAT, &error))
        mt_pipe_render(pipe, &picture.pixels, &error);
    g_assert_no_error(error);
    return picture;
}

/* As an export of whole numbers would show them: a colour difference means nothing past white. */
static void clip_to_display(const mt_pixels *from, mt_picture *to)
{
    g_assert_true(mt_picture_allocate(to, from->width, from->height, 3, MT_SAMPLE_FLOAT, NULL));
    float *sample = to->pixels.data;
    MT_FOR_EACH_ROW (*from, y)
        for (int i = 0; i < 3 * from->width; i++)
            *sample++ = mt_clamp((float)picture_value(from, from->x + i / 3, y, i % 3), 0, 1);
}

static gint64 count_beyond_limit(const mt_pixels *expected, const mt_pixels *found)
{
    g_auto(mt_picture) a = {0};
    g_auto(mt_picture) b = {0};
    g_auto(difference_map) map = {0};
    clip_to_display(expected, &a);
    clip_to_display(found, &b);
    g_assert_true(difference_map_init(&map, &a.pixels, &b.pixels, 1, NULL));
    gint64 count = 0;
    for (int i = 0; i < map.width * map.height; i++)
        count += map.values[i] > INEXACT_DEVICE_LIMIT;
    return count;
}

void rig_assert_renders(mt_pipe *pipe, mt_rect rect, const mt_pixels *expected)
{
    g_auto(mt_picture) picture = rig_render(pipe, rect);
    const mt_pixels part = mt_pixels_crop(expected, rect);
    const mt_device *device = mt_pipe_device(pipe);
    const gboolean is_exact = !device || mt_device_get_info(device)->exact;
    const gint64 count = is_exact ? picture_count_differences(&part, &picture.pixels)
                                  : count_beyond_limit(&part, &picture.pixels);
    /* With extreme parameters, the last bit decides on which side of a threshold a pixel falls. */
    const gint64 allowed = is_exact ? 0 : (gint64)expected->width * expected->height / 100;
    if (count > allowed)
        g_error("%d pixels of %d x %d at %d, %d differ on the %s with %d threads and tiles of %d",
                (int)count, rect.width, rect.height, rect.x, rect.y,
                !device    ? "CPU"
                : is_exact ? "device"
                           : "inexact device",
                pipe->context->threads, pipe->context->tile_size);
}
