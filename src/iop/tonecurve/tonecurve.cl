#include "tonecurve.h"
