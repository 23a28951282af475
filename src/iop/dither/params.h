/* The parameter block of dither, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    RANDOM,
    GREY_1_BIT,
    GREY_4_BITS,
    RGB_8_BITS,
    RGB_16_BITS,
    AUTOMATIC,
    RGB_1_BIT,
    GREY_2_BITS,
    RGB_2_BITS,
    RGB_4_BITS,
    GREY_6_BITS,
    POSTER = 0x100, /* plus the number of steps */
};

typedef struct {
    int dither_type, palette;
    struct {
        float radius, range[4], damping;
    } random;
} params;

extern const mt_description description;
