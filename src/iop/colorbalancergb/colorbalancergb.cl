#include "colorbalancergb.h"
