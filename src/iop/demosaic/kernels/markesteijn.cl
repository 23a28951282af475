#include "markesteijn.h"
