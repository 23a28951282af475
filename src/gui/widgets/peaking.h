/* Focus peaking: marks where a picture has sharp edges. */
#pragma once

#include <cairo.h>

/* The marks for an image surface, which keeps them. They have its size. */
cairo_surface_t *peaking_of(cairo_surface_t *picture);
