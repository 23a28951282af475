#include "meancontrast.h"
