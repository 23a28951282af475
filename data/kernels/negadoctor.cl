#include "negadoctor.h"

MT_FORMULA_KERNEL(negadoctor, negadoctor_args)
