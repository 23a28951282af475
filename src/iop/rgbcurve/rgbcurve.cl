#include "rgbcurve.h"
