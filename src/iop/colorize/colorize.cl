#include "colorize.h"
