#include "colisa.h"
