#include "metol/peak.h"

#include "pipe/pipe.h"

/* As a share of white. It lies 0.7 stops above middle grey, so that faces keep their brightness. */
#define KNEE 0.3

mt_peak mt_piece_peak(const mt_piece *piece, double white)
{
    mt_pipe *pipe = mt_node_of((mt_piece *)piece)->pipe;
    const double ratio = pipe->edit ? pipe->edit->peak : 1;
    if (ratio <= 1 || !(white > 0))
        return (mt_peak){0};
    pipe->has_raised_peak = TRUE;
    const double most = 1 - (1 - KNEE) / (ratio - KNEE);
    return (mt_peak){.knee = (float)(KNEE * white),
                     .bend = (float)(most / ((1 - KNEE) * white)),
                     .most = (float)most};
}
