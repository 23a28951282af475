#include "relight.h"
