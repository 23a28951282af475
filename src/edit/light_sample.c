/* The light under which a place in a photo would be grey. */
#include <math.h>

#include "edit/roles.h"
#include "metol/error.h"
#include "metol/photo.h"

enum {
    SAMPLED_SIDE = 16
};

static gboolean mean_around(mt_pipe *pipe, mt_point on_sensor, double mean[3], GError **error)
{
    float samples[SAMPLED_SIDE * SAMPLED_SIDE * 4];
    int width, height, channels;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    if (channels < 3)
        return mt_fail(error, MT_ERROR_USAGE, "the photo has no colours");
    const int side = MIN(SAMPLED_SIDE, MIN(width, height));
    const mt_point at = mt_pipe_from_sensor(pipe, on_sensor);
    const mt_pixels pixels = {
        .data = samples,
        .type = MT_SAMPLE_FLOAT,
        .channels = channels,
        .x = (int)fmin(fmax(at.x - side / 2.0, 0), width - side),
        .y = (int)fmin(fmax(at.y - side / 2.0, 0), height - side),
        .width = side,
        .height = side,
        .stride = sizeof(float) * channels * side,
    };
    if (!mt_pipe_render(pipe, &pixels, error))
        return FALSE;
    for (int i = 0; i < 3 * side * side; i++)
        mean[i % 3] += samples[i / 3 * channels + i % 3] / (double)(side * side);
    return TRUE;
}

gboolean mt_photo_sample_light(mt_context *context, const mt_photo *photo, mt_point on_sensor,
                               mt_light *light, GError **error)
{
    const double picture_gamma = 2.2;
    g_autoptr(mt_edit) edit = mt_edit_new_of_sensor(context, photo, error);
    g_autoptr(mt_pipe) pipe =
        edit ? mt_pipe_new(context, photo, edit, &(mt_scaling){0}, error) : NULL;
    double response[3] = {0};
    if (!pipe || !mean_around(pipe, on_sensor, response, error))
        return FALSE;
    for (int c = 0; c < 3; c++) {
        if (!(response[c] > 1e-4 && response[c] < 0.99))
            return mt_fail(error, MT_ERROR_USAGE,
                           "that place is too dark or too bright to have a colour");
        response[c] = photo->is_picture ? pow(response[c], picture_gamma) : response[c];
    }
    *light = mt_photo_light_of(photo, response);
    return TRUE;
}
