/* The grain of rebuilt areas. The generator and its seeding are darktable's, so that an edit keeps
 * its grain: xoshiro128+ by Blackman and Vigna. */
#pragma once

#include "metol/iop.h"

typedef struct {
    guint32 s[4];
} noise_source;

static inline guint32 noise_scramble(guint64 seed)
{
    const guint64 mixed = (seed ^ seed >> 33) * 0x62a9d9ed799705f5U;
    return (guint32)((mixed ^ mixed >> 28) * 0xcb24d0a5c88c35b3U >> 32);
}

static inline float noise_uniform(noise_source *source)
{
    const guint32 *s = source->s;
    const guint32 draw = s[0] + s[3], even = s[0] ^ s[2], odd = s[1] ^ s[3];
    *source = (noise_source){{s[0] ^ odd, s[1] ^ even, even ^ s[1] << 9, odd << 11 | odd >> 21}};
    return (float)(draw >> 8) * 0x1p-24f;
}

static inline noise_source noise_source_new(int x, int y)
{
    noise_source source = {
        {noise_scramble(y), noise_scramble(x), noise_scramble(1337), noise_scramble(666)}};
    for (int i = 0; i < 4; i++)
        noise_uniform(&source);
    return source;
}

/* Box and Muller's normal deviate, added in the domain of Anscombe's transform. */
static inline float noise_poisson(noise_source *source, float mean, float sigma, gboolean cosine)
{
    const float radius = sqrtf(-2 * logf(mt_max(noise_uniform(source), MT_SMALLEST)));
    const float angle = 2 * (float)G_PI * noise_uniform(source);
    const float stabilised = sigma * radius * (cosine ? cosf(angle) : sinf(angle)) +
                             2 * sqrtf(mt_max(mean + 0.375f, 0));
    return (stabilised * stabilised - sigma * sigma) / 4 - 0.375f;
}
