#include "lab.h"

MT_FORMULA_KERNEL(mt_rgb_to_lab, mt_mat3)
MT_FORMULA_KERNEL(mt_lab_to_rgb, mt_mat3)
