#include "taps.h"
