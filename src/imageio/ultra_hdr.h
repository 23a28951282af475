/* A JPEG with a gain map, as Google's Ultra HDR 1.1 and ISO 21496-1 describe it. The map is a
 * second JPEG after the first, which says for each sample how much brighter an HDR screen shows it.
 */
#pragma once

#include "imageio/encoder.h"

typedef struct mt_ultra_hdr mt_ultra_hdr;

/* `base` is the ordinary export, in RGB with sRGB's curve, and `writer` is for the whole file. The
 * HDR picture's peak is `peak` times white. */
mt_ultra_hdr *mt_ultra_hdr_new(GBytes *base, const mt_writer *writer, double peak, GError **error);
/* Takes the HDR picture's rows in order, as linear floats in the same primaries. */
gboolean mt_ultra_hdr_add(const mt_pixels *band, void *map, GError **error);
/* Writes the file. */
gboolean mt_ultra_hdr_finish(mt_ultra_hdr *map, GError **error);
void mt_ultra_hdr_free(mt_ultra_hdr *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_ultra_hdr, mt_ultra_hdr_free)

/* For ultra_hdr_join.c. A sample of the map stands for log2((hdr + offset) / (base + offset)). */
typedef struct {
    double least, most; /* the stops that 0 and 255 stand for */
    double headroom;    /* the stops that a screen needs for all of the gain */
    double offset;
} mt_gain_range;

/* Writes the two JPEGs as one file, with the segments that tell of each other. */
gboolean mt_ultra_hdr_join(const mt_writer *writer, GBytes *base, GBytes *map,
                           const mt_gain_range *range, GError **error);
