#include "lmmse.h"
