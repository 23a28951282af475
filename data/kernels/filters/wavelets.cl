#include "wavelets.h"
