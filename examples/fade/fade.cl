#include "fade.h"
