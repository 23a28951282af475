/* A light is known by the camera's response to it. The gains multiply that, and colour calibration
 * is told of the result, in which the camera's daylight has become (1, 1, 1). */
#include "model/light.h"

#include <math.h>

#include "model/block.h"

#define BALANCE "temperature"
#define CALIBRATION "channelmixerrgb"
#define D50 mt_light_at(0.34567, 0.35850)

enum {
    SAMPLED_SIDE = 16
};

static const char *const gains[] = {"red", "green", "blue"};

typedef struct {
    const mt_photo *photo;
    Block *balance, *calibration;
    gboolean adapts;
    double as_shot[3], daylight[3]; /* gains */
    double net[3];                  /* those that colour calibration gets the result of */
} Lighting;

static void lighting_clear(Lighting *l)
{
    block_free(l->balance);
    block_free(l->calibration);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lighting, lighting_clear)

static Lighting lighting_of(Editor *editor)
{
    const Document *document = editor->document;
    Lighting l = {document->photo, block_new(editor, BALANCE), block_new(editor, CALIBRATION)};
    l.adapts = mt_edit_is_enabled(document->edit, CALIBRATION) &&
               !block_is(l.calibration, "adaptation", "rgb") &&
               !block_is(l.calibration, "illuminant", "pipe");
    mt_photo_response_to(l.photo, D50, l.daylight);
    for (int c = 0; c < 3; c++) {
        l.daylight[c] = 1 / l.daylight[c];
        l.as_shot[c] =
            mt_param_get(mt_module_field(l.balance->info, gains[c]), l.balance->defaults, 0);
        l.net[c] = block_get(l.balance, gains[c]);
        if (block_is(l.balance, "preset", "d65_late"))
            l.net[c] *= l.daylight[c] / l.as_shot[c];
        if (!mt_edit_is_enabled(document->edit, BALANCE) || !(l.net[c] > 0))
            l.net[c] = 1;
    }
    return l;
}

static mt_light light_for_gains(const mt_photo *photo, const double gain[3])
{
    return mt_photo_light_of(photo, (double[]){1 / gain[0], 1 / gain[1], 1 / gain[2]});
}

mt_light light_as_shot(Editor *editor)
{
    g_auto(Lighting) l = lighting_of(editor);
    return light_for_gains(l.photo, l.as_shot);
}

mt_light light_get(Editor *editor)
{
    g_auto(Lighting) l = lighting_of(editor);
    const Block *c = l.calibration;
    if (!l.adapts)
        return light_for_gains(l.photo, l.net);
    if (block_is(c, "illuminant", "camera"))
        return light_for_gains(l.photo, l.as_shot);
    const gboolean is_daylight = block_is(c, "illuminant", "d");
    const double daylight_tint = 3.2;
    double response[3];
    mt_photo_response_to(
        l.photo,
        is_daylight || block_is(c, "illuminant", "bb")
            ? mt_light_of_kelvin(block_get(c, "temperature"), is_daylight * daylight_tint)
            : mt_light_at(block_get(c, "x"), block_get(c, "y")),
        response);
    for (int i = 0; i < 3; i++)
        response[i] *= l.daylight[i] / l.net[i];
    return mt_photo_light_of(l.photo, response);
}

/* A picture's gains would act on encoded values, so it is always adapted. */
void light_set(Editor *editor, mt_light light, const char *key)
{
    g_auto(Lighting) l = lighting_of(editor);
    double response[3];
    mt_photo_response_to(l.photo, light, response);
    if (!l.adapts && mt_photo_get_info(l.photo)->is_raw) {
        for (int c = 0; c < 3; c++)
            block_put(l.balance, gains[c], 1 / MAX(response[c], 1.0 / 8));
        block_choose(l.balance, "preset", "user");
        block_commit(l.balance, key);
        return;
    }
    for (int c = 0; c < 3; c++)
        response[c] *= l.net[c] / l.daylight[c];
    const mt_light seen = mt_photo_light_of(l.photo, response);
    if (block_is(l.calibration, "adaptation", "rgb"))
        block_choose(l.calibration, "adaptation", "cat16");
    block_choose(l.calibration, "illuminant", "custom");
    block_put(l.calibration, "x", CLAMP(seen.x, 0.01, 0.9));
    block_put(l.calibration, "y", CLAMP(seen.y, 0.01, 0.9));
    block_put(l.calibration, "temperature", seen.kelvin);
    block_commit(l.calibration, key);
}

static gboolean mean_around(mt_pipe *pipe, mt_point on_sensor, double mean[3])
{
    float samples[SAMPLED_SIDE * SAMPLED_SIDE * 4];
    int width, height, channels;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    const int side = MIN(SAMPLED_SIDE, MIN(width, height));
    const mt_point at = mt_pipe_from_sensor(pipe, on_sensor);
    const mt_pixels pixels = {samples,
                              MT_SAMPLE_FLOAT,
                              channels,
                              (int)fmin(fmax(at.x - side / 2.0, 0), width - side),
                              (int)fmin(fmax(at.y - side / 2.0, 0), height - side),
                              side,
                              side,
                              sizeof(float) * channels * side};
    if (channels < 3 || !mt_pipe_render(pipe, &pixels, NULL))
        return FALSE;
    for (int i = 0; i < 3 * side * side; i++)
        mean[i % 3] += samples[i / 3 * channels + i % 3] / (double)(side * side);
    return TRUE;
}

gboolean light_sample(Editor *editor, mt_point on_sensor, mt_light *light)
{
    const mt_photo *photo = editor->document->photo;
    const gboolean is_raw = mt_photo_get_info(photo)->is_raw;
    g_autoptr(mt_edit) bare = mt_edit_new_bare(editor->context, photo, NULL);
    if (bare && is_raw)
        mt_edit_enable(bare, "demosaic", TRUE, NULL);
    g_autoptr(mt_pipe) pipe =
        bare ? mt_pipe_new(editor->context, photo, bare, &(mt_scaling){0}, NULL) : NULL;
    double response[3] = {0};
    if (!pipe || !mean_around(pipe, on_sensor, response))
        return FALSE;
    for (int c = 0; c < 3; c++) {
        if (!(response[c] > 1e-4 && response[c] < 0.99))
            return FALSE;
        response[c] = is_raw ? response[c] : pow(response[c], 2.2);
    }
    *light = mt_photo_light_of(photo, response);
    return TRUE;
}
