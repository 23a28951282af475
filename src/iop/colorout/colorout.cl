#include "colorout.h"
