#include "batch.h"

#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "exhaustion.h"
#include "photo_pool.h"
#include "photo_queue.h"

exit_status status_of(const GError *error)
{
    return error->domain == G_OPTION_ERROR || g_error_matches(error, MT_ERROR, MT_ERROR_USAGE)
               ? WRONG_USAGE
               : FAILURE;
}

/* ---- Interruption. A draft usually has no name, and so goes with the process. On a network file
 * system it has a hidden one, which only a cancelled export removes. ---- */

static volatile sig_atomic_t interruption;

static void die(int unused G_GNUC_UNUSED)
{
    (void)signal(interruption, SIG_DFL);
    (void)raise(interruption);
}

static void on_interruption(int number)
{
    interruption = number;
    (void)signal(SIGALRM, die);
    alarm(1); /* other people's decoders and encoders cannot be cancelled */
}

static void catch_interruptions(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (signal(numbers[i], on_interruption) == SIG_IGN)
            (void)signal(numbers[i], SIG_IGN);
}

static gboolean on_progress(double done, void *r)
{
    exhaustion_watch_thread(); /* the library's threads come by here before their first tile */
    if (done >= 0 && !((report *)r)->held_back)
        report_progress(r, done);
    return !interruption;
}

/* ---- The whole ---- */

exit_status batch_run(mt_context *context, const GPtrArray *jobs, report *r)
{
#ifdef M_MMAP_THRESHOLD
    /* Left to adapt, it rises until each thread's heap keeps the most that it has ever held. */
    if (jobs->len > 1)
        mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    catch_interruptions();
    report_begin(r, jobs);
    photo_pool *together = photo_pool_new(context, r->o, jobs, on_progress, r);
    photo_queue *in_turn = together ? NULL : photo_queue_new(context, jobs, on_progress, r);
    exit_status status = SUCCESS;
    gboolean has_written = FALSE;
    for (guint i = 0; i < jobs->len && status != WRONG_USAGE && !interruption; i++) {
        const job *j = jobs->pdata[i];
        g_autoptr(GError) error = NULL;
        exhaustion_blame(j->input);
        report_begin_job(r, j);
        if (!job_takes_time(j))
            error = j->error ? g_error_copy(j->error) : NULL;
        else if (together)
            photo_pool_finish(together, r, &error);
        else
            photo_queue_run(in_turn, i, &error);
        if (error && interruption)
            break;
        report_end_job(r, error);
        /* Options that have never worked would fail for every other photo too. */
        if (error)
            status = has_written ? FAILURE : status_of(error);
        has_written |= !error && !j->is_skipped;
    }
    g_clear_pointer(&together, photo_pool_free);
    report_end(r);
    if (interruption)
        die(0);
    g_clear_pointer(&in_turn, photo_queue_free);
    return status;
}
