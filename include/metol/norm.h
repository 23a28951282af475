/* The norms that curve modules offer, for kernels/norm.h. */
#pragma once

#include "kernels/norm.h"
#include "metol/colour.h"
#include "metol/types.h"

G_BEGIN_DECLS

/* darktable's numbers. */
typedef enum {
    MT_NORM_NONE,
    MT_NORM_LUMINANCE,
    MT_NORM_MAX,
    MT_NORM_AVERAGE,
    MT_NORM_SUM,
    MT_NORM_LENGTH,
    MT_NORM_POWER,
} mt_norm_type;

extern const mt_choice mt_norm_choices[];

/* For colours with this matrix. MT_NORM_NONE gives the luminance. */
mt_norm mt_norm_new(mt_norm_type type, mt_matrix to_xyz);

G_END_DECLS
