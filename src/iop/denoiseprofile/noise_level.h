/* How noisy a photo is. */
#pragma once

#include "metol/iop.h"

/* Green's variance at the level x, from 0 to 1, is a x + b. */
typedef struct {
    double a, b;
    const char *source; /* in words */
} noise_level;

/* From the DNG's own profile, an installed noiseprofiles.json, or else the pixels. A camera that
 * underexposes to save highlights runs its sensor at a lower ISO, which `undo_guard` allows for. */
noise_level noise_level_of(const mt_photo *photo, gboolean undo_guard);
