/* For a tone mapper that can render HDR. */
#pragma once

#include "kernels/peak.h"
#include "metol/piece.h"

G_BEGIN_DECLS

/* For commit_params(): what mt_peak_raise() is to do to the light of a curve that ends at `white`.
 */
mt_peak mt_piece_peak(const mt_piece *piece, double white);

static inline gboolean mt_peak_is_raised(const mt_peak *peak)
{
    return peak->bend > 0;
}

/* The same as mt_peak_raise(), for filling a table. */
static inline double mt_peak_at(const mt_peak *peak, double light)
{
    return mt_peak_is_raised(peak) ? mt_peak_raise((float)light, peak) : light;
}

G_END_DECLS
