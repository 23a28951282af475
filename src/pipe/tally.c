/* The votes of a survey, which each worker counts by itself. */
#include "common/vectors.h"
#include "kernels/host.h"
#include "metol/device.h"
#include "pipe/launch.h"

enum {
    BATCH = 512,
    BLOCK = 16, /* votes that are passed over together if all abstain, as most do in some surveys */
};

void mt_worker_begin_tallies(mt_worker *worker, int bins)
{
    worker->bins = bins;
    worker->tallies = g_new0(mt_tally, bins + 1);
    if (worker->device)
        worker->device_tallies = mt_worker_upload(worker, worker->tallies, bins * sizeof(mt_tally));
}

MT_INLINE gboolean is_bin(float vote, int count)
{
    return (vote >= 0) & (vote < (float)count);
}

/* Abstentions go to a spare bin at the end, so that counting needs no branch. */
MT_WIDEST_VECTORS static void name_bins(const float *votes, int width, int count, int *bins)
{
    MT_FOR_EACH_COLUMN (((mt_rect){.width = width}), i)
        bins[i] = (int)(is_bin(votes[i], count) ? votes[i] : (float)count);
}

/* Neighbours often vote alike, and one would wait for the other. So four parts take turns. */
static void count_row(mt_tally *tallies, int count, const float *votes, int width)
{
    for (int x = 0; x < width; x += BATCH) {
        const int length = MIN(width - x, BATCH), part = length / 4;
        int bins[BATCH];
        name_bins(votes + x, length, count, bins);
        for (int i = 0; i < part; i++) {
            MT_UNROLL
            for (int k = 0; k < 4; k++)
                tallies[bins[k * part + i]].count++;
        }
        for (int i = 4 * part; i < length; i++)
            tallies[bins[i]].count++;
    }
}

static gboolean all_abstain(const float *bins)
{
    int signs = -1;
    for (int i = 0; i < BLOCK; i++)
        signs &= mt_float_bits(bins[i] + 0.0f); /* -0 is a bin */
    return signs < 0;
}

/* A run of votes for one bin is added up before it goes there. */
static void sum_row(mt_tally *tallies, int count, const float *bins, const float *values, int width)
{
    for (int i = 0, end; i < width; i = end) {
        end = i + BLOCK;
        if (end <= width && all_abstain(bins + i))
            continue;
        const float bin = bins[i];
        for (end = i + 1; end < width && bins[end] == bin; end++)
            continue;
        if (!is_bin(bin, count))
            continue;
        gint64 sum = 0;
        for (int k = i; k < end; k++)
            sum += mt_tally_units(values[k]);
        tallies[(int)bin].count += end - i;
        tallies[(int)bin].sum += sum;
    }
}

/* Work-groups count in local memory first, where the bins fit into it. */
static void tally_on_device(mt_worker *worker, mt_image votes)
{
    mt_launch launch = {.name = "mt_tally",
                        .area = votes.rect,
                        .io = {.in = votes, .aux.data = (float *)worker->device_tallies},
                        .args = &worker->bins,
                        .args_size = sizeof worker->bins};
    if (worker->bins <= MT_LOCAL_BINS) {
        launch.name = "mt_tally_blocks";
        launch.across = mt_blocks_in(votes.rect.width, MT_TALLY_BLOCK);
        launch.down = mt_blocks_in(votes.rect.height, MT_TALLY_BLOCK);
    }
    mt_worker_launch_own(worker, launch);
}

void mt_tile_tally(mt_tile *tile, mt_image votes)
{
    mt_worker *worker = mt_tile_worker(tile);
    if (worker->device) {
        tally_on_device(worker, votes);
        return;
    }
    const mt_rect area = votes.rect;
    MT_FOR_EACH_ROW (area, y)
        if (votes.layout.planes > 1)
            sum_row(worker->tallies, worker->bins, mt_sample(votes, 0, area.x, y),
                    mt_sample(votes, 1, area.x, y), area.width);
        else
            count_row(worker->tallies, worker->bins, mt_sample(votes, 0, area.x, y), area.width);
}

void mt_worker_end_tallies(mt_worker *worker, mt_tally *totals)
{
    g_autofree mt_tally *own = g_steal_pointer(&worker->tallies);
    if (worker->device) {
        const gsize size = worker->bins * sizeof(mt_tally);
        if (!worker->error)
            mt_device_read(worker->device, worker->device_tallies, 0, mt_host_bytes(own, size),
                           &worker->error);
        mt_device_release(worker->device, g_steal_pointer(&worker->device_tallies));
    }
    for (int bin = 0; bin < worker->bins && !worker->error; bin++) {
        totals[bin].count += own[bin].count;
        totals[bin].sum += own[bin].sum;
    }
}
