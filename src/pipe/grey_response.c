/* What a module does to greys, found by running it alone on a ramp. */
#include <math.h>

#include "edit/edit.h"
#include "metol/measuring.h"

enum {
    ROWS = 8
};

gboolean mt_edit_get_response(const mt_edit *edit, const char *module, float *values, int count,
                              GError **error)
{
    g_return_val_if_fail(count > 1, FALSE);
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    g_autofree void *params = info ? mt_edit_get_params(edit, module, error) : NULL;
    if (!params)
        return FALSE;
    const float step = (MT_RESPONSE_BRIGHTEST - MT_RESPONSE_DARKEST) / (float)(count - 1);
    g_autofree float *samples = g_new(float, (gsize)3 * count * ROWS);
    for (int i = 0; i < 3 * count * ROWS; i++)
        samples[i] = MT_RESPONSE_GREY * exp2f(MT_RESPONSE_DARKEST + step * (float)(i / 3 % count));
    const mt_pixels ramp = {.data = samples,
                            .type = MT_SAMPLE_FLOAT,
                            .channels = 3,
                            .width = count,
                            .height = ROWS,
                            .stride = sizeof(float) * 3 * count};
    g_autoptr(mt_photo) photo = mt_photo_new(edit->context, &ramp, NULL, error);
    g_autoptr(mt_edit) alone = photo ? mt_edit_new_bare(edit->context, photo, error) : NULL;
    g_autoptr(mt_pipe) pipe =
        alone && mt_edit_set_params(alone, info->name, params, error)
            ? mt_pipe_new(edit->context, photo, alone, &(mt_scaling){0}, error)
            : NULL;
    if (!pipe || !mt_pipe_render(pipe, &ramp, error))
        return FALSE;
    for (int i = 0; i < count; i++)
        values[i] = samples[3 * i + 1];
    return TRUE;
}
