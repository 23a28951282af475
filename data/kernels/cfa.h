/* Colour filter arrays. Colours are 0 for red, 1 for green and 2 for blue. */
#pragma once

#include "maths.h"

/* Bayer's pattern also repeats after six pixels, so one form serves both it and X-Trans. */
typedef struct {
    int period;  /* 2 for Bayer, 6 for X-Trans, and 0 where there is no mosaic */
    int rows[6]; /* twelve columns, in two bits each */
} mt_cfa;

/* For positions from -6000 up. */
MT_INLINE int mt_cfa_phase(int position)
{
    return (int)((uint32_t)(position + 6000) % 6u);
}

/* A GPU has the rows in registers, which cannot be indexed. */
MT_INLINE int mt_cfa_row(const mt_cfa *cfa, int phase)
{
#ifdef __OPENCL_VERSION__
    int row = 0;
    MT_UNROLL
    for (int i = 0; i < 6; i++)
        row |= cfa->rows[i] & -(i == phase);
    return row;
#else
    return cfa->rows[phase];
#endif
}

/* The colour at (x + dx, y + dy). Calls for one x share most of their work. */
MT_INLINE int mt_cfa_near(const mt_cfa *cfa, int x, int y, int dx, int dy)
{
    const int from_x = mt_cfa_row(cfa, mt_cfa_phase(y + dy)) >> (2 * mt_cfa_phase(x));
    return (from_x >> (2 * mt_cfa_phase(dx))) & 3;
}

MT_INLINE int mt_cfa_colour(const mt_cfa *cfa, int x, int y)
{
    return mt_cfa_near(cfa, x, y, 0, 0);
}

/* One of four values that go by the place in a block of 2 x 2 sites. */
MT_INLINE float mt_by_site(const float values[4], int x, int y)
{
    const float a = values[0], b = values[1], c = values[2], d = values[3];
    const float upper = x & 1 ? b : a, lower = x & 1 ? d : c;
    return y & 1 ? lower : upper;
}

#ifndef __OPENCL_VERSION__

MT_INLINE mt_cfa mt_cfa_new(int period, uint8_t colours[6][6])
{
    mt_cfa cfa = {period};
    for (int y = 0; y < 6; y++)
        for (int x = 0; x < 12; x++)
            cfa.rows[y] |= colours[y % period][x % period] << (2 * x);
    return cfa;
}

/* The pattern of a crop that starts at (left, top). */
MT_INLINE mt_cfa mt_cfa_cropped(const mt_cfa *cfa, int left, int top)
{
    uint8_t colours[6][6];
    for (int y = 0; y < 6; y++)
        for (int x = 0; x < 6; x++)
            colours[y][x] = (uint8_t)mt_cfa_colour(cfa, left + x, top + y);
    return cfa->period ? mt_cfa_new(cfa->period, colours) : *cfa;
}

#endif
