/* Analysis: sums over the whole picture that no tiling or device can change. */
#pragma once

#include "metol/tile.h"

G_BEGIN_DECLS

typedef struct {
    gint64 count;
    gint64 sum; /* in units of 1 / MT_TALLY_ONE */
} mt_tally;

#define MT_TALLY_ONE (1 << 24)

/* The hooks get tiles whose out.rect, without samples, is their share of the input. They may
 * overwrite `in`. */
typedef struct {
    int halo;
    float scratch_planes; /* optional, as in mt_piece */
    void (*process)(mt_tile *tile);
    void (*process_cl)(mt_tile *tile);
    int bins;     /* 0 if it only deposits */
    mt_rect area; /* optional: another part than the whole input; it may reach past the edges */
    int rows;     /* optional: each tile's height is a multiple of it, as the area's must be */
    /* Optional: the input that a tile needs, in place of `halo`. */
    mt_rect (*input)(const mt_piece *piece, mt_rect tile);
    gboolean is_one_tile;
    MT_RESERVED(4);
} mt_survey;

/* For analyse(): takes the survey over the piece's input, into tallies[0 .. bins - 1]. */
gboolean mt_piece_survey(mt_piece *piece, const mt_survey *survey, mt_tally *tallies,
                         GError **error);
/* For a survey's hooks: each pixel of `votes` adds the value in plane 1 to the bin that plane 0
 * names. A negative bin abstains. Values count as at most 256 either way. With one plane,
 * votes are only counted. */
void mt_tile_tally(mt_tile *tile, mt_image votes);
/* For a survey's hooks: copies image.rect into the same place of a piece's table, which is how a
 * low-resolution guide is gathered. Each sample is one tile's to write; see mt_rect_reduce(). */
void mt_tile_deposit(mt_tile *tile, mt_image image, mt_image table);
/* For analyse(): calls one of the hooks once, with a tile that has no pixels, to work from tables
 * to tables on the pipe's device. */
gboolean mt_piece_derive(mt_piece *piece, void (*process)(mt_tile *tile),
                         void (*process_cl)(mt_tile *tile), GError **error);

G_END_DECLS
