#include "colorchecker.h"
