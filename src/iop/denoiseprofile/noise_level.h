/* How noisy a photo is. */
#pragma once

#include "metol/types.h"

/* Green's variance at the level x, from 0 to 1, is a x + b. */
typedef struct {
    double a, b;
    const char *source; /* in words */
} noise_level;

/* What darktable would use: its profile of the camera, or else a typical one. A camera that
 * underexposes to save highlights runs its sensor at a lower ISO, which `undo_guard` allows for.
 * Fails in a build without the profiles. */
gboolean noise_level_look_up(const mt_photo *photo, gboolean undo_guard, noise_level *level,
                             GError **error);
/* The best that can be known: that profile, the DNG's own, or else an estimate from the pixels. */
noise_level noise_level_find(const mt_photo *photo, gboolean undo_guard);
