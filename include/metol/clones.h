/* Parts of the picture that a module covers with copies of other parts. A mask that is made before
 * such a module and used after it gets the same copies, so that it still fits the picture. */
#pragma once

#include "metol/piece.h"

G_BEGIN_DECLS

typedef struct {
    /* One of the piece's tables, which its analysis may fill: the copy's share of each pixel. */
    mt_image shares;
    float opacity; /* a factor for all of those */
    int dx, dy;    /* from the source to the copy */
    const mt_piece *piece;
} mt_clone;

/* For commit_params(), in the order in which the copies are laid down. */
void mt_piece_add_clone(mt_piece *piece, mt_clone clone);
/* An array of mt_clone: those of the pieces after `origin`, up to this one and the module within
 * it. Free with g_array_unref. */
GArray *mt_piece_list_clones(const mt_piece *piece, const mt_piece *origin);

G_END_DECLS
