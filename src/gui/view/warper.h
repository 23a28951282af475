/* The handles of a module's warps. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

typedef struct {
    Tool tool;
    Block *block;
    int effect;        /* for new warps */
    int warp, handle;  /* that are held; -1 for none */
    mt_pipe *geometry; /* of the edit without the module, so that a handle does not move itself */
} Warper;

/* It is for the caller to arm. The block's module has the role `warps`. */
Warper *warper_new(Block *block, GtkWidget *owner);
