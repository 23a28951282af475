/* Noise that depends only on a pixel's place. The dice and their seeding are darktable's, so that
 * an edit keeps its grain: xoshiro128+ by Blackman and Vigna. */
#pragma once

#include "angle.h"

/* 32 random bits, where no other program's need be matched. The mixing is Austin Appleby's. */
MT_INLINE uint32_t mt_hash(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x7feb352dU;
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

typedef struct {
    uint32_t a, b, c, d;
} mt_dice;

MT_INLINE uint32_t mt_dice_scramble(uint64_t seed)
{
    const uint64_t mixed = (seed ^ seed >> 33) * 0x62a9d9ed799705f5UL;
    return (uint32_t)((mixed ^ mixed >> 28) * 0xcb24d0a5c88c35b3UL >> 32);
}

#ifdef __OPENCL_VERSION__
#define mt_rotate rotate /* Oclgrind cannot run what its compiler makes of two shifts */
#else
#define mt_rotate(bits, by) ((bits) << (by) | (bits) >> (32 - (by)))
#endif

/* Uniform, from 0 to 1. */
MT_INLINE float mt_dice_roll(mt_dice *dice)
{
    const uint32_t draw = dice->a + dice->d, even = dice->a ^ dice->c, odd = dice->b ^ dice->d;
    const mt_dice next = {dice->a ^ odd, dice->b ^ even, even ^ dice->b << 9, mt_rotate(odd, 11U)};
    *dice = next;
    return (float)(int)(draw >> 8) * 0x1p-24f;
}

MT_INLINE mt_dice mt_dice_new(uint64_t first_seed, uint64_t second_seed)
{
    mt_dice dice = {mt_dice_scramble(first_seed), mt_dice_scramble(second_seed),
                    mt_dice_scramble(1337), mt_dice_scramble(666)};
    MT_UNROLL
    for (int i = 0; i < 4; i++)
        mt_dice_roll(&dice);
    return dice;
}

MT_INLINE mt_dice mt_dice_of_pixel(int x, int y)
{
    return mt_dice_new((uint32_t)(x + 1), (uint32_t)(x + 1) * (uint32_t)(y + 3));
}

/* Box and Muller's two normal deviates, from two uniform ones. */
MT_INLINE mt_vec2 mt_normal_pair(float first, float second)
{
    const float radius = mt_sqrt(mt_max(-1.38629436f * mt_log2(first), 0.0f));
    const mt_vec2 direction = mt_unit_vector(second);
    return mt_vec2_of(radius * direction.x, radius * direction.y);
}

/* Adds a normal deviate in the domain of Anscombe's transform. */
MT_INLINE float mt_poisson(float mean, float sigma, float normal)
{
    const float stabilised = sigma * normal + 2.0f * mt_sqrt(mt_max(mean + 0.375f, 0.0f));
    return 0.25f * (stabilised * stabilised - sigma * sigma) - 0.375f;
}
