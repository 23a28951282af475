/* Answers to --list-devices, --list-modules and --describe, on standard output. */
#pragma once

#include "metol/metol.h"

void list_devices(mt_context *context);
gboolean list_modules(mt_context *context, GError **error);
gboolean describe_module(mt_context *context, const char *name, GError **error);
