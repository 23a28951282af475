#include "clahe.h"
