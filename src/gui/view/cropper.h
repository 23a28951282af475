/* The crop frame, over the uncropped picture. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

typedef enum {
    GUIDES_THIRDS,
    GUIDES_GOLDEN,
    GUIDES_GRID,
    GUIDES_DIAGONALS,
    GUIDES_NONE,
} Guides;

typedef struct {
    Tool tool;
    Block *block;
    Guides guides;
    int held[2]; /* along each axis: the near edge (-1), the far one (1), or both (0) */
    gboolean is_new, has_moved;
    mt_point grabbed;
    mt_edges before; /* the drag */
} Cropper;

/* It becomes the tool in hand. The block's module has the role `crop`. */
Cropper *cropper_new(Block *block, GtkWidget *owner);
mt_crop cropper_get(const Cropper *cropper);
/* Also fits the frame to it, and commits the block. */
void cropper_set_aspect(Cropper *cropper, mt_aspect aspect);
