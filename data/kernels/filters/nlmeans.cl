#include "nlmeans.h"
