#include "pipe/edges.h"

#include <string.h>

#include "pipe/launch.h"

mt_edge_args mt_edge_rule(const mt_signal *signal, mt_edge edge)
{
    const int period = edge == MT_EDGE_MIRROR ? 2 : 1;
    return (mt_edge_args){signal->width, signal->height, MAX(signal->cfa.period, period)};
}

/* Along one axis, turns a span into the part of the picture that it takes its pixels from. */
static void find_sources(int *start, int *length, int size, int period)
{
    int first = *start, last = *start + *length - 1;
    const int before = -first, beyond = last - (size - 1);
    if (before > 0)
        last = MAX(last, period == 2 ? before : period - 1);
    if (beyond > 0)
        first = MIN(first, size - 1 - (period == 2 ? beyond : period - 1));
    *start = CLAMP(first, 0, size - 1);
    *length = CLAMP(last, 0, size - 1) - *start + 1;
}

mt_rect mt_edge_sources(mt_rect rect, mt_edge_args rule)
{
    find_sources(&rect.x, &rect.width, rule.width, rule.period);
    find_sources(&rect.y, &rect.height, rule.height, rule.period);
    return rect;
}

/* The columns before `first` and from `end` on. A wavelet's margins are wide, so this goes by rows.
 */
static void repeat_sides(mt_image image, mt_edge_args rule, int first, int end)
{
    const mt_rect all = image.rect;
    for (int plane = 0; plane < image.layout.planes; plane++)
        MT_FOR_EACH_ROW (all, y) {
            const int from = CLAMP(y, 0, rule.height - 1);
            for (int x = all.x; x < first; x++)
                mt_set(image, plane, x, y, mt_at(image, plane, 0, from));
            for (int x = end; x < all.x + all.width; x++)
                mt_set(image, plane, x, y, mt_at(image, plane, rule.width - 1, from));
        }
}

static void continue_column(mt_image image, mt_edge_args rule, int x)
{
    const int from = mt_edge_source(x, rule.width, rule.period);
    for (int plane = 0; plane < image.layout.planes; plane++)
        MT_FOR_EACH_ROW (image.rect, y)
            mt_set(image, plane, x, y,
                   mt_at(image, plane, from, mt_edge_source(y, rule.height, rule.period)));
}

static void continue_row(mt_image image, mt_edge_args rule, int y, int first, int end)
{
    const int from = mt_edge_source(y, rule.height, rule.period);
    for (int plane = 0; plane < image.layout.planes && from != y; plane++)
        memcpy(mt_sample(image, plane, first, y), mt_sample(image, plane, first, from),
               (end - first) * sizeof(float));
}

static void continue_on_cpu(mt_image image, mt_edge_args rule)
{
    const mt_rect all = image.rect;
    const int right = all.x + all.width;
    const int first = CLAMP(0, all.x, right), end = CLAMP(rule.width, all.x, right);
    if (rule.period == 1) {
        repeat_sides(image, rule, first, end);
    } else {
        for (int x = all.x; x < first; x++)
            continue_column(image, rule, x);
        for (int x = end; x < right; x++)
            continue_column(image, rule, x);
    }
    MT_FOR_EACH_ROW (all, y)
        continue_row(image, rule, y, first, end);
}

/* All four sides are one launch, whose work-items count through them. */
static void continue_on_device(mt_worker *worker, mt_image image, mt_edge_args rule)
{
    const mt_rect all = image.rect;
    const mt_rect inside = mt_rect_intersect(all, (mt_rect){0, 0, rule.width, rule.height});
    const int count = all.width * all.height - inside.width * inside.height;
    const mt_rect items = {0, 0, MT_RIM_ROW, (count + MT_RIM_ROW - 1) / MT_RIM_ROW};
    mt_worker_launch_own(
        worker, (mt_launch){NULL, "mt_continue_rim", items, {.out = image}, &rule, sizeof rule});
}

void mt_continue_edges(mt_worker *worker, mt_image image, mt_edge_args rule)
{
    if (worker->device)
        continue_on_device(worker, image, rule);
    else
        continue_on_cpu(image, rule);
}

void mt_tile_repeat_edges(mt_tile *tile, mt_image image, mt_rect frame)
{
    const mt_rect from_corner = {image.rect.x - frame.x, image.rect.y - frame.y, image.rect.width,
                                 image.rect.height};
    mt_continue_edges(mt_tile_worker(tile), mt_image_move(image, from_corner),
                      (mt_edge_args){frame.width, frame.height, 1});
}
