#include "colorcorrection.h"
