/* The parameter block of borders, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float color[3], aspect;
    char aspect_text[20];
    int aspect_orient;
    float size, pos_h;
    char pos_h_text[20];
    float pos_v;
    char pos_v_text[20];
    float frame_size, frame_offset, frame_color[3];
    gboolean max_border_size;
    int basis;
} params;

enum {
    AUTO,
    PORTRAIT,
    LANDSCAPE
};

enum {
    WIDTH = 1,
    HEIGHT,
    SHORTER,
    LONGER
};

#define EVEN_BORDER (-1.0f)

extern const mt_description description;
