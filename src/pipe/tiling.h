/* Choosing the size of tiles. It changes speed and memory, never the picture. */
#pragma once

#include "pipe/pipe.h"

/* A pass over part of the picture at one point of the chain. */
typedef struct {
    int point;
    mt_rect area;
    const mt_survey *survey; /* if the pass is one, */
    const mt_node *surveyor; /* and whose */
    gsize band_row_size;     /* if its rows are streamed, the bytes in one */
} mt_pass;

/* What one of its tiles pulls. */
mt_rect mt_pass_input(const mt_pass *pass, mt_rect tile);

typedef struct {
    int width, height;
    int band_height; /* the rows to render at a time, when they are streamed */
} mt_tiling;

/* For the CPU if `device` is NULL. Fails if the memory budget cannot be met. */
gboolean mt_choose_tiling(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                          mt_tiling *tiling, GError **error);
