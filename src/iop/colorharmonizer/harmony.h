/* The hues that a rule of harmony asks for. */
#pragma once

#include "params.h"

typedef struct {
    int count;
    float hues[MOST_NODES];
} harmony;

harmony harmony_of(const params *p);
