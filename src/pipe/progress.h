/* Telling the caller how far a render is, and hearing whether to stop. */
#pragma once

#include "metol/metol.h"

typedef struct {
    mt_progress_func func;
    void *data;
    double passes, done;
    gboolean is_cancelled;
    int lock;
} mt_progress;

/* Each pass over the picture counts alike. */
void mt_progress_begin(mt_progress *progress, int passes);
/* For any thread that is about to do this share of a pass. Returns whether it should. */
gboolean mt_progress_advance(mt_progress *progress, double share);
gboolean mt_progress_check(const mt_progress *progress, GError **error);
