#include "scene.h"

#define HORIZON 0.52f

float scene_hash(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)((bits ^ bits >> 15) >> 8) * 0x1p-24f;
}

static float smooth_step(float from, float to, float x)
{
    const float t = mt_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static float value_noise(float u, float v)
{
    const int x = (int)floorf(u), y = (int)floorf(v);
    const float s = smooth_step(0, 1, u - (float)x), t = smooth_step(0, 1, v - (float)y);
    return mt_mix(mt_mix(scene_hash(x, y), scene_hash(x + 1, y), s),
                  mt_mix(scene_hash(x, y + 1), scene_hash(x + 1, y + 1), s), t);
}

/* Detail at every scale, about 0..1. */
static float fractal(float u, float v, int octaves)
{
    float sum = 0, weight = 0.5f;
    for (int i = 0; i < octaves; i++) {
        sum += weight * value_noise(u, v);
        u = 2.03f * u + 17;
        v = 2.03f * v + 5;
        weight *= 0.55f;
    }
    return sum * 0.9f;
}

static mt_rgb plus(mt_rgb a, mt_rgb b)
{
    return mt_rgb_of(a.r + b.r, a.g + b.g, a.b + b.b);
}

static mt_rgb sky(float u, float v)
{
    const mt_rgb clear = mt_rgb_mix(mt_rgb_of(0.04f, 0.12f, 0.38f), mt_rgb_of(0.62f, 0.42f, 0.28f),
                                    mt_square(v / HORIZON));
    const float cloud = smooth_step(0.5f, 0.8f, fractal(2.5f * u, 11 * v, 6));
    const float to_sun = mt_square(u - 1.08f) + mt_square(v - 0.2f);
    return plus(mt_rgb_mix(clear, mt_rgb_of(0.7f, 0.55f, 0.48f), cloud),
                mt_scale(mt_rgb_of(1, 0.8f, 0.55f), 0.014f / (to_sun + 0.0008f)));
}

static mt_rgb above_water(float u, float v)
{
    static const mt_rgb ridges[] = {
        {0.13f, 0.14f, 0.22f}, {0.05f, 0.08f, 0.11f}, {0.025f, 0.05f, 0.02f}};
    for (int i = 2; i >= 0; i--) {
        const float nearness = (float)i;
        const float height =
            (0.34f - 0.11f * nearness) * fractal((2.2f + nearness) * u, 9 * nearness + 3, 8);
        if (v > HORIZON - height)
            return mt_scale(ridges[i],
                            1 + (0.4f + 0.7f * nearness) * (fractal(45 * u, 60 * v, 4) - 0.5f));
    }
    return sky(u, v);
}

static mt_rgb landscape(float u, float v)
{
    if (v < HORIZON)
        return above_water(u, v);
    const float depth = v - HORIZON;
    const float ripple = fractal(3 * (u - 0.75f) / (depth + 0.08f), 14 / (depth + 0.08f), 3) - 0.5f;
    const mt_rgb water = mt_scale(above_water(u, HORIZON - depth * (1 + 0.5f * ripple)), 0.4f);
    if (v < 0.8f + 0.16f * fractal(3 * u, 40, 6))
        return water;
    return mt_rgb_mix(mt_rgb_of(0.008f, 0.02f, 0.004f), mt_rgb_of(0.16f, 0.2f, 0.03f),
                      mt_square(fractal(130 * u, 22 * v, 3)));
}

/* Six hues at three saturations, and six greys a stop apart. */
static mt_rgb chart(float column, float row)
{
    static const mt_rgb hues[] = {{1, 0, 0},       {1, 0.8f, 0}, {0, 0.8f, 0},
                                  {0, 0.7f, 0.8f}, {0, 0, 1},    {0.8f, 0, 0.7f}};
    static const float whiteness[] = {0.02f, 0.15f, 0.45f};
    const float across = column - floorf(column), down = row - floorf(row);
    if (mt_min(mt_min(across, 1 - across), mt_min(down, 1 - down)) < 0.08f)
        return mt_grey(0.008f);
    if (row >= 3)
        return mt_grey(0.55f / (float)(1 << (int)column));
    return mt_scale(mt_rgb_mix(hues[(int)column], mt_grey(1), whiteness[(int)row]), 0.33f);
}

/* Its spokes grow finer than any sensor towards the middle. */
static mt_rgb star(float x, float y)
{
    const float spokes = atan2f(y, x) * (float)(20 / M_PI);
    return mt_grey((int)floorf(spokes + 0.25f) & 1 ? 0.42f : 0.02f);
}

mt_rgb scene_at(float u, float v)
{
    const float column = (u - 0.08f) / 0.075f, row = (v - 0.63f) / 0.075f;
    if (column >= 0 && column < 6 && row >= 0 && row < 4)
        return chart(column, row);
    const float x = u - 0.76f, y = v - 0.78f;
    if (x * x + y * y < mt_square(0.15f))
        return star(x, y);
    return landscape(u, v);
}
