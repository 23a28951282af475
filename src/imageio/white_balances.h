/* The multipliers that cameras use for their white balance presets. */
#pragma once

#include <glib.h>

typedef struct {
    char name[48];        /* such as "daylight" */
    int tuning;           /* in the camera's steps; 0, except perhaps in a camera's first preset */
    float multipliers[4]; /* the last is 0 unless the sensor has four colours */
} mt_white_balance;

/* An array of them in darktable's order, which is empty for an unknown camera. Fails in a build
 * without the table. */
GArray *mt_white_balances_of(const char *make, const char *model, GError **error);
