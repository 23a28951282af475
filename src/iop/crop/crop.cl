#include "crop.h"
