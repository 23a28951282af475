/* The quickest way to a small picture of a photo. */
#pragma once

#include <cairo.h>

/* Upright, and no larger than `side`; NULL if the file has none. It runs on any thread. */
cairo_surface_t *small_picture_read(const char *path, int side);
/* The same from the camera's own preview alone. */
cairo_surface_t *small_picture_read_embedded(const char *path, int side);
