#include "metol/norm.h"

const mt_choice mt_norm_choices[] = {
    {"none", MT_NORM_NONE},
    {"luminance", MT_NORM_LUMINANCE},
    {"max", MT_NORM_MAX, .label = "max RGB"},
    {"average", MT_NORM_AVERAGE, .label = "average RGB"},
    {"sum", MT_NORM_SUM, .label = "sum RGB"},
    {"length", MT_NORM_LENGTH, .label = "norm RGB"},
    {"power", MT_NORM_POWER, .label = "basic power"},
    {0},
};

mt_norm mt_norm_new(mt_norm_type type, mt_matrix to_xyz)
{
    switch (type) {
    case MT_NORM_MAX:
        return (mt_norm){.greatest = 1};
    case MT_NORM_AVERAGE:
        return (mt_norm){.channels = mt_grey(1.0f / 3)};
    case MT_NORM_SUM:
        return (mt_norm){.channels = mt_grey(1)};
    case MT_NORM_LENGTH:
        return (mt_norm){.length = 1};
    case MT_NORM_POWER:
        return (mt_norm){.power = 1, .fold = 1};
    default:
        return (mt_norm){.channels = mt_matrix_to_float(to_xyz).g};
    }
}
