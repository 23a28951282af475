/* A module's further inputs and outputs, beside the picture. */
#pragma once

#include "metol/tile.h"

G_BEGIN_DECLS

/* ---- Named planes, such as a mask, which one module gives and later ones take ---- */

/* The names of those that blending uses, each of one plane. */
#define MT_PORT_MASK "mask"       /* a module's mask, from 0 to 1, which a later one may reuse */
#define MT_PORT_DETAILS "details" /* the root of the demosaiced picture's brightness */

/* The pipe owns it, and it lasts as long as the pieces that give and take it. */
typedef struct {
    const char *name;
    const mt_piece *giver; /* for mt_piece_trace(), since warps may lie between the two */
    /* A table in the giver's coordinates, for mt_tile_deposit() and mt_tile_table(). It has data
     * only if some module takes it, and only once all pieces are committed. */
    mt_image planes;
} mt_port;

/* For commit_params(): offers planes to later modules. If they have data when analyse() is called,
 * it fills them in a survey, which the host adds to piece->surveys. `name` must be static. */
const mt_port *mt_piece_give(mt_piece *piece, const char *name, mt_rect rect, int planes);
/* For commit_params(): takes the planes of that name from an instance of an earlier module, or for
 * a NULL `module` from the nearest that gives them. NULL if there are none. They are filled before
 * this piece's analyse() and process() run. */
const mt_port *mt_piece_take(mt_piece *piece, const char *name, const char *module, int instance);

/* ---- A module's output as the input of a piece around it ----
 *
 * The host puts the plugin `blend` around a module that blends. It gets the module's input as its
 * own, and has the module's output computed only where the mask needs it. */

/* The parameters of that plugin. */
typedef struct {
    mt_blend_params params;
    gboolean shows_mask;     /* in place of the picture */
    gboolean ignores_shapes; /* they are the module's own subject; see mt_iop.draws_shapes */
} mt_blending;

/* The module within the piece, or NULL. It is committed, and later analysed, before the piece. */
const mt_piece *mt_piece_inner(const mt_piece *piece);
/* The input that a piece needs for a rectangle of output. It may reach past the picture. */
mt_rect mt_piece_input_for(const mt_piece *piece, mt_rect out);
/* Runs the inner module on the tile's device. It may overwrite `in`. */
void mt_tile_run_inner(mt_tile *tile, mt_image in, mt_image out);

G_END_DECLS
