#include "zonesystem.h"
