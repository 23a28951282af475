#include "watermark.h"
