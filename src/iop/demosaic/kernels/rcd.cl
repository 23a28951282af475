#include "ppg.h"
#include "rcd.h"
