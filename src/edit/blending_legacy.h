/* Old versions of the blend parameters. */
#pragma once

#include "metol/descriptor.h"

enum {
    MT_FIRST_BLEND_SPACES = 10 /* the first version that names its colour space */
};

extern const mt_legacy_step mt_blend_legacy_params[];

/* Sets the corners of `count` channels to let everything through. */
void mt_blend_open_channels(float *corners, int count);
