#include "lut3d.h"
