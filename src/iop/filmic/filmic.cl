#include "filmic.h"
