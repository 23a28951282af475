#include "rawprepare.h"
