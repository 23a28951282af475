/* The parameter block of colormapping, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

enum {
    RANKS = 2048,
    MOST_CLUSTERS = 5
};

typedef struct {
    int flag, n;
    float dominance, equalization;
    /* The source is the other picture, and the target is this one. Each cluster of colours has a
     * mean and a standard deviation of a* and b*, and a share of the pixels. */
    float source_ihist[RANKS]; /* the lightness at each rank */
    float source_mean[2 * MOST_CLUSTERS], source_var[2 * MOST_CLUSTERS],
        source_weight[MOST_CLUSTERS];
    int target_hist[RANKS]; /* the rank of each lightness */
    float target_mean[2 * MOST_CLUSTERS], target_var[2 * MOST_CLUSTERS],
        target_weight[MOST_CLUSTERS];
} params;

/* Bits of `flag`. */
enum {
    HAS_SOURCE = 1,
    HAS_TARGET = 2,
    HAS_BOTH = HAS_SOURCE | HAS_TARGET
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
void follow_up(void *block, const void *before);
