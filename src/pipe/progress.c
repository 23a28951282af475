#include "pipe/progress.h"

#include "metol/error.h"

void mt_progress_begin(mt_progress *progress, int passes)
{
    *progress = (mt_progress){progress->func, progress->data, passes};
}

gboolean mt_progress_advance(mt_progress *progress, double share)
{
    if (!progress->func)
        return TRUE;
    g_bit_lock(&progress->lock, 0);
    progress->done += share;
    const gboolean goes_on =
        !progress->is_cancelled &&
        progress->func(MIN(progress->done / progress->passes, 1), progress->data);
    progress->is_cancelled = !goes_on;
    g_bit_unlock(&progress->lock, 0);
    return goes_on;
}

gboolean mt_progress_check(const mt_progress *progress, GError **error)
{
    return !progress->is_cancelled || mt_fail(error, MT_ERROR_CANCELLED, "it was cancelled");
}
