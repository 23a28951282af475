#include "invert.h"
