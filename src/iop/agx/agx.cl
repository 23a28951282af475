#include "agx.h"
