/* The parameter block of clipping, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float angle, cx, cy, cw, ch, k_h, k_v;
    float kxa, kya, kxb, kyb, kxc, kyc, kxd, kyd;
    int k_type, k_sym, k_apply;
    gboolean crop_auto;
    int ratio_n, ratio_d;
} params;

enum {
    VERTICAL = 1,
    HORIZONTAL,
    FULL,
    OLD_KEYSTONE, /* by k_h and k_v */
    SMALLEST_SIDE = 4
};

extern const mt_description description;
