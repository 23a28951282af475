/* Edge-avoiding wavelets over three planes: each scale blurs the last one's blur with 5 x 5 taps,
 * and changes a result by what it finds in its band. A module's program includes
 * "filters/planes.cl", and its modify_roi_in() is mt_halo_within_picture().
 *
 * On the CPU the scales follow each other down the tile, and each keeps only the rows that the next
 * still needs. So the whole picture can be one tile, without a halo, filtered in place. */
#pragma once

#include "metol/filters/wavelets.h"

enum {
    MT_MOST_SCALES = 8
};

/* Each function fills out.rect, which may be one row, and is called from many threads. */
typedef struct {
    int scales;
    /* From the tile's input to the first blur, which is also where the result starts. */
    void (*begin)(mt_tile *tile, mt_target target, mt_image in, mt_image out);
    /* From one blur, read through `taps`, to the next. `aux` is the result. */
    void (*scale)(mt_tile *tile, mt_target target, int scale, mt_taps taps, mt_io io);
    /* From the result to the tile's output. */
    void (*end)(mt_tile *tile, mt_target target, mt_image in, mt_image out);
    /* Where the tile has groups, `scale` launches an MT_CASCADE_KERNEL, which needs no margins. */
    gboolean has_blocks;
} mt_cascade;

/* Declares the piece's footprint. */
void mt_cascade_commit(mt_piece *piece, int scales);
void mt_cascade_run(mt_tile *tile, mt_target target, const mt_cascade *cascade);
