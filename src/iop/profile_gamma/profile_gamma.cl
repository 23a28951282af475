#include "profile_gamma.h"
