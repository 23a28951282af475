/* The parameter block of colortransfer, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    RANKS = 2048,
    MOST_CLUSTERS = 5
};

typedef struct {
    int flag;
    float hist[RANKS]; /* the other picture's lightness at each rank */
    /* The mean and the standard deviation of a* and b*, in each cluster of its colours. */
    float mean[2 * MOST_CLUSTERS], var[2 * MOST_CLUSTERS];
    int n;
} params;

/* Lower values of `flag` are steps of a measurement in darktable's window, and change nothing. */
enum {
    APPLY = 4,
    NEUTRAL
};

extern const mt_description description;
