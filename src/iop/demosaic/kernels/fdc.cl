#include "fdc.h"
