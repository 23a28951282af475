#include "graduatednd.h"
