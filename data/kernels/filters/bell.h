/* A Gaussian with a sigma of 2, in nine taps. */
#pragma once

#include "../base.h"

enum {
    MT_BELL_REACH = 4
};

MT_INLINE float mt_bell_tap(int distance)
{
    const float weights[] = {0.2041637f, 0.1801738f, 0.1238315f, 0.0662822f, 0.0276306f};
    return weights[distance];
}
