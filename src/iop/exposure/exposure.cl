#include "exposure.h"
