/* What the arguments without an option are: inputs, a sidecar and the output. */
#pragma once

#include "options.h"

/* Fills in those three from o->arguments, and checks them against the options. */
gboolean arguments_take(options *o, GError **error);
