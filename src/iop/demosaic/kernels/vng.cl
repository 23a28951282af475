#include "vng.h"
