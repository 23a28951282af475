#include "rgblevels.h"
