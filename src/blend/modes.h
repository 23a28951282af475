/* Lays one layer over another. */
#pragma once

#include "kernels/blend/modes.h"
#include "metol/iop.h"

typedef enum {
    BY_CHANNELS,
    BY_LIGHTNESS, /* L as a channel, and a and b following it */
    BY_LAB_DIFFERENCE,
    BY_LCH,
    BY_HSL,
    BY_HSV,
    BY_NORMS,
} mode_method;

typedef struct {
    mode_method method;
    blend_channel_args channels[3];
    blend_following following;
    blend_shares shares;
    gboolean keeps_unmasked; /* where the mask is 0, the result is the lower layer */
} mode_plan;

/* A mode that the space lacks is the normal one. */
mode_plan mode_plan_of(const mt_blend_params *p);
/* The lower layer is io.in, the upper one and the result io.out, and the mask io.aux. */
void mode_apply(mt_tile *tile, mt_target target, const mode_plan *plan, mt_io io);
