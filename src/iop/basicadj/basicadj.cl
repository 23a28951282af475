#include "basicadj.h"
