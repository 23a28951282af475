/* What version 1 took for a quantile. */
#pragma once

#include <glib.h>

/* A value that is meant to have `share` of the others below it, but depends on their order. They
 * are rearranged. `count` is at least 1. */
float old_quantile(float *values, gsize count, float share);
