#include "colortransfer.h"
