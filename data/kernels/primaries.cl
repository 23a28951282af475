#include "primaries.h"

MT_FORMULA_KERNEL(primaries, mt_mat3)
