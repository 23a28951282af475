#include "rawdenoise.h"
