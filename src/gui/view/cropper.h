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
    double before[2][2];
} Cropper;

/* It becomes the tool in hand. */
Cropper *cropper_new(Block *block, GtkWidget *owner);
/* Gives the frame the aspect ratio in the block, about its middle. */
void cropper_fit(Cropper *cropper);
