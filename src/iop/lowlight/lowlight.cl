#include "lowlight.h"
