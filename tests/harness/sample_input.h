/* The scene as each kind of file that Metol opens. */
#pragma once

#include "sample_raw.h"

/* One name for each kind, and NULL. */
extern const char *const sample_input_kinds[];

#define SAMPLE_INPUT_NAMES "jpeg, png, tiff, or " SAMPLE_NAMES

/* The path of that sample in `folder`, where it is written unless it is there. The pictures have no
 * profile: the JPEG and the PNG have 8 bits, and the TIFF 16. */
char *sample_input(const char *folder, const char *name, int width, int height, GError **error);
