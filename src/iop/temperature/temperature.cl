#include "temperature.h"
