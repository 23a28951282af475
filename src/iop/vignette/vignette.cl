#include "vignette.h"
