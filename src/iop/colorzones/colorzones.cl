#include "colorzones.h"
