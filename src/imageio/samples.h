/* From a pipe's floats to a file's samples, where that takes more than rounding. */
#pragma once

#include "metol/pixels.h"

/* In cd/m². ITU-R BT.2408 puts the white of paper there. */
#define MT_REFERENCE_WHITE 203.0

typedef struct {
    gboolean to_grey;
    float weights[3];
    float *quantiser; /* a table for SMPTE ST 2084 from mt_quantiser_new(), or NULL */
    gboolean to_half; /* the bits of IEEE's 16-bit floats, as MT_SAMPLE_U16 */
} mt_conversion;

/* For light in which 1 is the reference white. Free with g_free. */
float *mt_quantiser_new(void);

static inline gboolean mt_conversion_is_needed(const mt_conversion *conversion)
{
    return conversion->to_grey || conversion->quantiser || conversion->to_half;
}

/* Both have the same rectangle, and both or neither have alpha. */
void mt_convert_samples(const mt_conversion *conversion, const mt_pixels *floats,
                        const mt_pixels *samples);
