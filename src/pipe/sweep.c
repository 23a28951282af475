#include "pipe/sweep.h"

#include <omp.h>

#include "common/pages.h"
#include "pipe/device_tiling.h"
#include "pipe/pull.h"
#include "pipe/transfer.h"

enum {
    DISCARDS = 8 /* in a pass, roughly; the threads wait for each other at each */
};

/* The workers of one pass: the device's, or one for each thread. */
typedef struct {
    mt_pipe *pipe;
    mt_pass pass;
    mt_tiling tiling;
    GPtrArray *workers;
    gboolean on_device;
    mt_image planes; /* what the pass fills, if that is not pixels */
} crew;

/* Work for one thread to do while the others start on the tiles. They then share its tasks. */
typedef struct {
    mt_band_func take;
    void *data;
    mt_pixels band; /* no data: nothing to do */
    GError *error;
} errand;

static void free_worker(void *worker)
{
    mt_worker_free(worker);
}

/* A node's time is the mean over the workers that ran it. */
static void collect_time(const crew *c, int index)
{
    gint64 sum = 0, sharers = 0;
    for (guint w = 0; w < c->workers->len; w++) {
        const mt_worker *worker = c->workers->pdata[w];
        if (worker->nanoseconds && worker->nanoseconds[index]) {
            sum += worker->nanoseconds[index];
            worker->nanoseconds[index] = 0;
            sharers++;
        }
    }
    mt_node *node = mt_pipe_node(c->pipe, index);
    node->nanoseconds += sum / MAX(sharers, 1);
    node->ran_on_device = c->on_device;
}

static void dismiss(crew *c)
{
    for (int i = 0; c->workers && i < mt_pipe_end(c->pipe); i++)
        collect_time(c, i);
    g_clear_pointer(&c->workers, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(crew, dismiss)

static gboolean hire(crew *c, GError **error)
{
    mt_pipe *pipe = c->pipe;
    mt_device *device = mt_pipe_device(pipe);
    if (device && !mt_choose_device_tiling(pipe, &c->pass, device, &c->tiling)) {
        mt_pipe_leave_device(pipe);
        device = NULL;
    }
    if (!device && !mt_choose_tiling(pipe, &c->pass, &c->tiling, error))
        return FALSE;
    c->on_device = device != NULL;
    /* The device's worker belongs to the pipe, so that what it has uploaded stays there. */
    c->workers = g_ptr_array_new_with_free_func(device ? NULL : free_worker);
    if (device && !pipe->device_worker)
        pipe->device_worker = mt_worker_new(pipe, device);
    for (int i = 0; i < (device ? 1 : pipe->context->threads); i++)
        g_ptr_array_add(c->workers, device ? pipe->device_worker : mt_worker_new(pipe, NULL));
    return TRUE;
}

typedef enum {
    DONE,
    FAILED,
    AGAIN, /* the device failed, and the CPU's workers have taken over */
} outcome;

static outcome outcome_of(crew *c, GError **error)
{
    if (!mt_progress_check(&c->pipe->progress, error))
        return FAILED;

    for (guint w = 0; w < c->workers->len; w++) {
        const mt_worker *worker = c->workers->pdata[w];
        if (!worker->error)
            continue;
        if (!c->on_device) {
            g_propagate_error(error, g_error_copy(worker->error));
            return FAILED;
        }
        mt_context_abandon_device(c->pipe->context, worker->error);
        dismiss(c);
        return hire(c, error) ? AGAIN : FAILED;
    }
    return DONE;
}

static void do_tile(mt_worker *worker, const crew *c, mt_rect tile, const mt_pixels *target)
{
    const mt_pass *pass = &c->pass;
    if (worker->error ||
        !mt_progress_step(&c->pipe->progress,
                          (double)tile.width * tile.height / pass->area.width / pass->area.height))
        return;
    if (setjmp(worker->escape))
        return;
    const mt_image image = mt_pass_pull(worker, pass, tile);
    if (c->planes.data)
        mt_worker_store_planes(worker, image, c->planes);
    else if (target)
        mt_worker_store(worker, image, target);
    mt_worker_give_back(worker, image);
}

static void run_errand(errand *e)
{
    if (e && e->band.data && !e->error)
        e->take(&e->band, e->data, &e->error);
    if (e)
        e->band.data = NULL;
}

static void do_tiles(const crew *c, mt_rect area, const mt_pixels *target, errand *e)
{
    const int width = MAX(c->tiling.width, 1), height = MAX(c->tiling.height, 1);
    const int across = (area.width + width - 1) / width;
    const int count = across * ((area.height + height - 1) / height);
    /* A single tile leaves the threads to its module. */
    const gboolean shared = !c->on_device && (count > 1 || (e && e->band.data));
    const int callers_threads = omp_get_max_threads();
    omp_set_num_threads(c->pipe->context->threads);
#pragma omp parallel if (shared)
    {
#pragma omp single nowait
        run_errand(e);
#pragma omp for schedule(dynamic) nowait
        for (int i = 0; i < count; i++) {
            const mt_rect tile = {area.x + i % across * width, area.y + i / across * height, width,
                                  height};
            do_tile(c->workers->pdata[omp_get_thread_num()], c, mt_rect_intersect(tile, area),
                    target);
        }
    }
    omp_set_num_threads(callers_threads);
}

static gboolean fill(crew *c, const mt_pixels *pixels, errand *e, GError **error)
{
    outcome result;
    do {
        do_tiles(c, mt_pixels_rect(pixels), pixels, e);
        result = outcome_of(c, error);
    } while (result == AGAIN);
    return result == DONE;
}

gboolean mt_sweep_into(mt_pipe *pipe, int point, const mt_pixels *pixels, GError **error)
{
    g_auto(crew) c = {pipe, {point, mt_pixels_rect(pixels)}};
    return hire(&c, error) && fill(&c, pixels, NULL, error);
}

/* Gives up the held rows above all that the tiles from `top` down will read. */
static void discard_above(const crew *c, int top)
{
    const mt_rect all = c->pass.area;
    const mt_image held = c->pipe->held;
    int rows = held.rect.height;
    for (int y = top; y < all.height; y += c->tiling.height)
        for (int x = 0; x < all.width; x += c->tiling.width) {
            const mt_rect tile =
                mt_rect_intersect(all, (mt_rect){x, y, c->tiling.width, c->tiling.height});
            rows = mt_imin(rows, mt_pull_source(c->pipe, c->pass.point, tile, MT_EDGE_REPEAT).y);
        }
    for (int plane = 0; plane < held.layout.planes; plane++)
        mt_pages_discard(mt_sample(held, plane, 0, 0), sizeof(float) * held.layout.stride * rows);
}

static gboolean fill_and_use_up(crew *c, GError **error)
{
    const mt_rect all = c->pass.area;
    const int bands = MAX(all.height / c->tiling.band_height / DISCARDS, 1);
    const int rows = bands * c->tiling.band_height;
    for (int y = 0; y < all.height; y += rows) {
        const mt_pixels place = {.y = y, all.width, MIN(rows, all.height - y)};
        discard_above(c, y);
        if (!fill(c, &place, NULL, error))
            return FALSE;
    }
    return TRUE;
}

gboolean mt_sweep_into_planes(mt_pipe *pipe, int point, mt_image planes, gboolean uses_up,
                              GError **error)
{
    g_auto(crew) c = {
        pipe, {point, planes.rect, .target_size = mt_held_size(pipe, point)}, .planes = planes};
    const mt_pixels place = {.width = planes.rect.width, planes.rect.height};
    return hire(&c, error) &&
           (uses_up && !c.on_device ? fill_and_use_up(&c, error) : fill(&c, &place, NULL, error));
}

/* Two buffers take turns: one is filled while the errand empties the other. */
static gboolean fill_bands(crew *c, mt_pixels buffers[2], errand *e, GError **error)
{
    const int height = c->pass.area.height, rows = buffers[0].height;
    for (int y = 0, turn = 0; y < height && !e->error; y += rows, turn ^= 1) {
        mt_pixels band = buffers[turn];
        band.y = y;
        band.height = MIN(rows, height - y);
        if (!fill(c, &band, e, error))
            return FALSE;
        e->band = band;
    }
#pragma omp parallel num_threads(c->pipe->context->threads)
#pragma omp single
    run_errand(e);
    if (e->error)
        g_propagate_error(error, g_error_copy(e->error));
    return !e->error;
}

mt_pass mt_streaming_pass(const mt_pipe *pipe, mt_sample_type type)
{
    const int end = mt_pipe_end(pipe);
    const gsize samples = (gsize)pipe->width * mt_pipe_signal(pipe, end)->planes;
    return (mt_pass){
        end, {0, 0, pipe->width, pipe->height}, .band_row_size = samples * mt_sample_size(type)};
}

gboolean mt_sweep_bands(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error)
{
    const int channels = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes;
    g_auto(crew) c = {pipe, mt_streaming_pass(pipe, type)};
    if (!hire(&c, error))
        return FALSE;
    const mt_rect band = {0, 0, pipe->width, c.tiling.band_height};
    mt_pixels buffers[2] = {0};
    errand e = {take, data};
    const gboolean done = mt_pixels_allocate(&buffers[0], band, channels, type, error) &&
                          mt_pixels_allocate(&buffers[1], band, channels, type, error) &&
                          fill_bands(&c, buffers, &e, error);
    g_free(buffers[0].data);
    g_free(buffers[1].data);
    g_clear_error(&e.error);
    return done;
}

gboolean mt_piece_survey(mt_piece *piece, const mt_survey *survey, mt_tally *tallies,
                         GError **error)
{
    const mt_node *node = (mt_node *)piece;
    const mt_rect area =
        mt_rect_is_empty(survey->area) ? mt_signal_frame(&piece->in) : survey->area;
    g_auto(crew) c = {node->pipe, {node->point, area, survey, node}};
    outcome result = hire(&c, error) ? AGAIN : FAILED;
    while (result == AGAIN) {
        for (int bin = 0; bin < survey->bins; bin++)
            tallies[bin] = (mt_tally){0};
        for (guint w = 0; survey->bins && w < c.workers->len; w++)
            mt_worker_begin_tallies(c.workers->pdata[w], survey->bins);
        do_tiles(&c, c.pass.area, NULL, NULL);
        for (guint w = 0; survey->bins && w < c.workers->len; w++)
            mt_worker_end_tallies(c.workers->pdata[w], tallies);
        result = outcome_of(&c, error);
    }
    return result == DONE;
}

static void call(mt_worker *worker, const mt_node *node, mt_hook process, mt_hook process_cl,
                 mt_image image)
{
    if (!setjmp(worker->escape))
        mt_worker_call(worker, node, process, process_cl, image, image);
}

static gboolean call_once(const mt_node *node, mt_hook process, mt_hook process_cl, mt_image image,
                          GError **error)
{
    g_auto(crew) c = {node->pipe, {0, {0, 0, 1, 1}}}; /* no tile will be pulled */
    const int callers_threads = omp_get_max_threads();
    omp_set_num_threads(c.pipe->context->threads);
    outcome result = hire(&c, error) ? AGAIN : FAILED;
    while (result == AGAIN) {
        call(c.workers->pdata[0], node, process, process_cl, image);
        result = outcome_of(&c, error);
    }
    omp_set_num_threads(callers_threads);
    return result == DONE;
}

gboolean mt_piece_derive(mt_piece *piece, mt_hook process, mt_hook process_cl, GError **error)
{
    return call_once((const mt_node *)piece, process, process_cl, MT_NO_IMAGE, error);
}

gboolean mt_sweep_in_place(const mt_node *node, mt_image planes, GError **error)
{
    return call_once(node, node->iop->process, NULL, planes, error);
}
