/* One module, alone, on a made-up photo in memory. */
#pragma once

#include "imageio/picture.h"
#include "pipe/pipe.h"

typedef enum {
    RIG_RGB,
    RIG_BAYER,
    RIG_XTRANS,
} rig_sensor;

/* Those that a module takes, in turn. */
rig_sensor rig_sensor_for(const mt_iop *iop, int trial);

/* Floats from about 0 to 1.3: the scene with noise, at any phase of the pattern. */
mt_photo *rig_photo_new(rig_sensor sensor, int width, int height, GRand *rng);
float *rig_photo_at(const mt_photo *photo, int x, int y);
/* A Bayer raw whose pixels are not set, so that a large one takes no memory. */
mt_photo *rig_blank_photo_new(int width, int height);
/* The default edit, and then a module, a field and a value for each change, between spaces. */
mt_edit *rig_edit_new(mt_context *context, const mt_photo *photo, const char *settings);

/* A context in which any warning but that of an inexact device or an unknown lens aborts the test.
 */
mt_context *rig_context_new(mt_settings settings);
/* Makes the modules of tests/plugins available to later contexts. */
void rig_use_test_plugins(void);
gboolean rig_has_opencl(void);

/* `params` may be NULL for the module's defaults. */
mt_pipe *rig_pipe_new(mt_context *context, const mt_photo *photo, const char *module,
                      const void *params, GError **error);
mt_rect rig_frame(const mt_pipe *pipe);
/* Floats. Aborts the test on failure. */
mt_picture rig_render(mt_pipe *pipe, mt_rect rect);
/* Renders the pipe over a part of `expected`, and aborts the test unless the bits are the same. On
 * a device that failed the arithmetic probe, 1 % of the picture may exceed INEXACT_DEVICE_LIMIT. */
void rig_assert_renders(mt_pipe *pipe, mt_rect rect, const mt_pixels *expected);
