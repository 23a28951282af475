/* Compressing on all threads, for a format whose strips of rows can be packed apart. */
#pragma once

#include "imageio/encoder.h"

typedef struct {
    /* Runs on any thread. NULL if there is no memory. */
    GBytes *(*pack)(const mt_writer *writer, const mt_pixels *strip);
    /* Gets the strips in order, with only their places. */
    gboolean (*store)(mt_writer *writer, const mt_pixels *strip, GBytes *packed, GError **error);
    mt_pixels begun; /* the strip that the last band ended in */
} mt_strips;

/* The height of all strips but the last: whole blocks of a JPEG, however many threads there are. */
int mt_strip_height(const mt_writer *writer);
gboolean mt_strips_write(mt_strips *strips, mt_writer *writer, const mt_pixels *band,
                         GError **error);
void mt_strips_clear(mt_strips *strips);
