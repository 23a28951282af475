#include "kernels/draft.h"
#include "kernels/greens.h"
#include "kernels/passthrough.h"
