#include "channelmixerrgb.h"
