#include "sliding.h"
