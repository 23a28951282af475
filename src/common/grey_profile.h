#pragma once

#include <glib.h>

/* A grey profile with the curve of an RGB profile's green, or NULL if that has no curves. */
GBytes *mt_icc_to_grey(GBytes *icc);
