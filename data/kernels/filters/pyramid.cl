#include "pyramid.h"
