/* Parametric masks: a range on each of some channels of the input and the output. */
#pragma once

#include "kernels/blend/mask.h"
#include "layers.h"
#include "metol/colour.h"

typedef struct {
    mt_blend_space space;
    guint channels; /* a bit for each in use */
    mask_range ranges[MT_BLEND_CHANNELS];
    mt_mat3 to_xyz;
    gboolean passes_nothing;
} parametric;

/* Of `channels`. */
#define OUTPUT_CHANNELS 0xf0f0U

parametric parametric_of(const mt_blend_params *p);
/* Says what the layers' RGB is. A display-referred mask outside the working space has no matrix. */
void parametric_set_colours(parametric *self, const mt_matrix *to_xyz);
/* Multiplies the mask by each channel's factor. */
void parametric_apply(const parametric *self, const layers *l, mt_image mask);
