#include "primaries.h"
