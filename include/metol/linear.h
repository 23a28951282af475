/* Small systems of linear equations. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Solves matrix * x = vector, and leaves x in `vector`. The matrix has `size` rows of `size`
 * numbers, and is used up. False if it is singular. */
gboolean mt_solve(int size, double *matrix, double *vector);

G_END_DECLS
