/* Small pictures of photos, read in the background. Only the recently shown ones are kept. */
#pragma once

#include <cairo.h>

#include "base/hub.h"

typedef struct Thumbnails Thumbnails;

Thumbnails *thumbnails_new(Hub *hub);
void thumbnails_free(Thumbnails *thumbnails);

/* NULL until EVENT_THUMBNAIL, or for good if the file has no picture. Those that were asked for
 * last are read first, and those that have scrolled far away not at all. */
cairo_surface_t *thumbnails_get(Thumbnails *thumbnails, const char *path);
/* The same, without asking for it. */
cairo_surface_t *thumbnails_peek(const Thumbnails *thumbnails, const char *path);
/* With a small copy of the developed picture. */
void thumbnails_replace(Thumbnails *thumbnails, const char *path, cairo_surface_t *picture);
