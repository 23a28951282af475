/* Continuing a picture past its edges. */
#pragma once

#include "kernels/host.h"
#include "pipe/worker.h"

mt_edge_args mt_edge_rule(const mt_signal *signal, mt_edge edge);
/* The part of the picture that a rectangle takes its pixels from. */
mt_rect mt_edge_sources(mt_rect rect, mt_edge_args rule);
/* Fills the part of image.rect that lies outside the picture. */
void mt_continue_edges(mt_worker *worker, mt_image image, mt_edge_args rule);
