/* The host's side of metol/ports.h. */
#pragma once

#include "pipe/pipe.h"

/* As mt_piece_take() finds it for the pipe's next node, or NULL. */
mt_port *mt_pipe_find_port(const mt_pipe *pipe, const char *name, const char *module, int instance);
/* Gives memory to the ports that the chain's nodes take. Returns the first stage whose node was
 * analysed before its port was wanted, and so has to be made again; or else the pipe's end. */
int mt_pipe_connect_ports(mt_pipe *pipe);
