#include "velvia.h"
