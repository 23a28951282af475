#include "colorcontrast.h"
