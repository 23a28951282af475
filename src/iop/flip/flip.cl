#include "flip.h"
