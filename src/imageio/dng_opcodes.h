/* A DNG's opcode lists. */
#pragma once

#include "metol/iop.h"

/* Takes the gain maps from the mosaic's list, if there is one for each Bayer site, and the lens
 * corrections from the list for the demosaiced picture. */
void mt_dng_read_opcodes(mt_photo *photo, GBytes *opcodes, gboolean are_for_mosaic);
