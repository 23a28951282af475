#include "channelmixer.h"
