/* The opcode lists of a DNG. */
#pragma once

#include "metol/iop.h"

/* Sets the photo's gain maps, if the list has one for each Bayer site of the whole picture. That
 * is how phones and action cameras store them, and the only form that darktable applies. */
void mt_dng_read_gain_maps(mt_photo *photo, GBytes *opcodes);
