#include "capture.h"
#include "radius.h"
