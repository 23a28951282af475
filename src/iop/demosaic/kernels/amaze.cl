#include "amaze.h"
