/* The parameter block of highlights, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int mode;
    float blendL, blendC, strength, clip, noise_level;
    int iterations, scales;
    float candidating, combine;
    int recovery;
    float solid_color;
} params;

enum {
    CLIP,
    LCH,
    INPAINT,
    LAPLACIAN,
    SEGMENTS,
    OPPOSED
};

enum {
    MOST_ITERATIONS = 256,
    MOST_SCALES = 11,
};

/* Each version appended fields to the one before. */
enum {
    V1_SIZE = offsetof(params, clip),
    V2_SIZE = offsetof(params, noise_level),
    V3_SIZE = offsetof(params, solid_color),
};

extern const mt_description description;
