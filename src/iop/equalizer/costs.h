#pragma once

#include <metol/descriptor.h>

static const mt_pass_cost costs[] = {{0}};
