#include "colorreconstruct.h"
