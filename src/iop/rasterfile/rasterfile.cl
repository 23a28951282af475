#include "rasterfile.h"
