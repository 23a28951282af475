#include "vibrance.h"
