/* The memory budget, as a decoder meets it. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What the process has before it opens a photo: code, libraries and their data. */
#define MT_PROGRAM_SIZE (56 << 20)

typedef struct {
    gint64 limit;  /* in bytes; 0 for none */
    double needed; /* by the process, at the peak of decoding */
} mt_budget;

static inline gboolean mt_budget_is_exceeded(const mt_budget *budget)
{
    return budget && budget->limit && budget->needed > (double)budget->limit;
}

/* A decoder says here, before it touches them, how many bytes it takes at once, the photo's pixels
 * among them. If they are not admitted, it still succeeds: it describes the photo and allocates its
 * pixels, but leaves them untouched. The host then refuses, with a figure that covers the rendering
 * too. `budget` may be NULL. */
static inline gboolean mt_budget_admits(mt_budget *budget, double bytes)
{
    if (budget)
        budget->needed = MAX(budget->needed, MT_PROGRAM_SIZE + bytes);
    return !mt_budget_is_exceeded(budget);
}

G_END_DECLS
