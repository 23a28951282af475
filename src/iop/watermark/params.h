/* The parameter block of watermark, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/filters/placement.h"
#include "metol/tools.h"

typedef struct {
    mt_placement placement;
    char filename[256], text[512];
    float color[3];
    char font[64];
} params;

#define USUAL_FONT "DejaVu Sans 10"

extern const mt_legacy_step watermark_legacy_params[];
extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
extern const mt_handles_role handles;
extern const mt_files_role files;
