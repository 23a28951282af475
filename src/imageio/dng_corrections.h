/* Collects the corrections that a DNG asks for. */
#pragma once

#include "metol/dng.h"

mt_dng *mt_dng_new(void);
void mt_dng_free(mt_dng *dng);
/* Appends a correction, and returns its zeroed table. */
float *mt_dng_add(mt_dng *dng, mt_dng_correction correction);
