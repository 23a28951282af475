/* Answers to --list-devices, --list-formats, --list-modules and --describe, on standard output. */
#pragma once

#include "metol/metol.h"

void list_devices(mt_context *context);
void list_formats(void);
gboolean list_modules(mt_context *context, GError **error);
gboolean describe_module(mt_context *context, const char *name, GError **error);
