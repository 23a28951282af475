/* The commonest step between two versions of a module's parameters. */
#pragma once

#include <string.h>

#include "metol/types.h"

/* Defines the `lift` of a step that only appends fields. Both versions are the first bytes of
 * `block`, and the last arguments initialise the new fields, as in `.mix = 1`. */
#define MT_DEFINE_APPENDING(lift, block, old_size, next_size, ...)                     \
    static void lift(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next) \
    {                                                                                  \
        block both = {__VA_ARGS__};                                                    \
        memcpy(&both, old, old_size);                                                  \
        memcpy(next, &both, next_size);                                                \
    }
