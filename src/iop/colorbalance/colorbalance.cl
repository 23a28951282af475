#include "colorbalance.h"
