#include "colorin.h"
