#include "dngcorrect.h"
