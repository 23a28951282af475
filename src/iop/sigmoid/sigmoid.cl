#include "sigmoid.h"
