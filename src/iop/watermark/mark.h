/* A watermark's file. */
#pragma once

#include <librsvg/rsvg.h>

#include "params.h"

/* It has one of the first two, and the piece owns that. */
typedef struct {
    RsvgHandle *drawing;
    cairo_surface_t *picture;
    int width, height;
    mt_point corner; /* of its contents, which for a drawing without a size may not be the origin */
    double most_zoom; /* that librsvg may be told of; any more is for Cairo alone to add */
} mark;

gboolean mark_read(mark *self, mt_piece *piece, const params *p, GError **error);
/* The user's, then those of an installed darktable, and then Metol's. */
GStrv mark_list_folders(const char *config_dir);
/* That of a committed piece. Its size is 0 if the parameters name no file. */
const mark *mark_of(const mt_piece *piece);
