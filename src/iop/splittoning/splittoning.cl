#include "splittoning.h"
