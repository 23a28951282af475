/* How a picture's pixels are spread over the horizontal axis of a graph. */
#pragma once

enum {
    HISTOGRAM_BINS = 128
};

typedef struct {
    float heights[HISTOGRAM_BINS]; /* from 0 to 1 */
    double mark;                   /* the place of the pixel under the pointer, or NaN */
} Histogram;
