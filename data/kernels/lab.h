/* CIELAB. XYZ here is relative to the white, so that white is (1, 1, 1). */
#pragma once

#include "pass.h"

#define MT_LAB_KNEE (6.0f / 29.0f)
#define MT_LAB_SLOPE (841.0f / 108.0f)

MT_INLINE float mt_lab_root(float ratio)
{
    const float root = mt_cbrt(ratio), line = MT_LAB_SLOPE * ratio + 4.0f / 29.0f;
    return ratio > MT_LAB_KNEE * MT_LAB_KNEE * MT_LAB_KNEE ? root : line;
}

MT_INLINE float mt_lab_cube(float root)
{
    const float cube = root * root * root, line = (root - 4.0f / 29.0f) * (1.0f / MT_LAB_SLOPE);
    return root > MT_LAB_KNEE ? cube : line;
}

/* `to_xyz` comes from mt_matrix_for_lab(). */
MT_INLINE mt_rgb mt_rgb_to_lab(mt_rgb rgb, const mt_mat3 *to_xyz)
{
    const mt_rgb xyz = mt_apply(to_xyz, rgb);
    const float x = mt_lab_root(xyz.r), y = mt_lab_root(xyz.g), z = mt_lab_root(xyz.b);
    return mt_rgb_of(116.0f * y - 16.0f, 500.0f * (x - y), 200.0f * (y - z));
}
MT_FORMULA_PASS(mt_rgb_to_lab, mt_mat3)

/* `from_xyz` is the inverse of that. */
MT_INLINE mt_rgb mt_lab_to_rgb(mt_rgb lab, const mt_mat3 *from_xyz)
{
    const float y = (lab.r + 16.0f) * (1.0f / 116.0f);
    return mt_apply(from_xyz, mt_rgb_of(mt_lab_cube(y + lab.g * (1.0f / 500.0f)), mt_lab_cube(y),
                                        mt_lab_cube(y - lab.b * (1.0f / 200.0f))));
}
MT_FORMULA_PASS(mt_lab_to_rgb, mt_mat3)
