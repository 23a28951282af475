/* Finding modules by what a user types. */
#pragma once

#include <metol/metol.h>

/* How well the words describe the instance: 0 for not at all, and more for better. */
int search_rank(const char *wanted, const mt_instance *instance);
