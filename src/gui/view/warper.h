/* The handles of a module's warps. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

typedef enum {
    WARP_POINT,
    WARP_LINE,
    WARP_CURVE,
} WarpShape;

typedef struct {
    Tool tool;
    Block *block;
    int effect;        /* for new warps */
    WarpShape shape;   /* likewise */
    int path_end;      /* the warp that the next one follows, or -1 */
    int warp, handle;  /* that are held; -1 for none */
    mt_pipe *geometry; /* of the edit without the module, so that a handle does not move itself */
} Warper;

/* It is in hand until `owner` is destroyed, and adds warps while it is also armed. The block's
 * module has the role `warps`. */
Warper *warper_new(Block *block, GtkWidget *owner);
/* Arms it for a new point or path. */
void warper_begin(Warper *warper);
