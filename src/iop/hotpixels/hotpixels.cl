#include "hotpixels.h"
