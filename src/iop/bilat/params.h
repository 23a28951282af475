/* The parameter block of bilat, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    BILATERAL,
    LAPLACIAN
};

typedef struct {
    int mode;
    float sigma_r, sigma_s, detail, midtone;
} params;

extern const mt_description description;
