#include "pipe/transfer.h"

#include <string.h>

#include "common/vectors.h"
#include "pipe/device_transfer.h"

enum {
    CACHE_LINE = 64,
    ROWS_AHEAD = 2
};

/* ---- On the CPU. Each loop is compiled for constant types and channel counts, to vectorise. ----
 */

/* A tile's rows are too short for the processor to foresee the next. */
MT_INLINE void fetch_ahead(const mt_pixels *from, mt_rect area, int y)
{
    const int ahead = MIN(y + ROWS_AHEAD, from->y + from->height - 1);
    const char *last = mt_pixels_at(from, area.x + area.width - 1, ahead);
    for (const char *line = mt_pixels_at(from, area.x, ahead); line <= last; line += CACHE_LINE)
        __builtin_prefetch(line, 0, 2);
}

MT_INLINE void load_as(mt_pixels from, mt_image image, mt_sample_type type, int channels)
{
    MT_FOR_EACH_ROW (image.rect, y) {
        const void *row = mt_pixels_at(&from, image.rect.x, y);
        fetch_ahead(&from, image.rect, y);
        MT_FOR_EACH_COLUMN (image.rect, x)
            for (int c = 0; c < channels; c++) {
                const mt_index i = (mt_index)(x - image.rect.x) * channels + c;
                if (type == MT_SAMPLE_U8)
                    mt_set(image, c, x, y, ((const guint8 *)row)[i]);
                else if (type == MT_SAMPLE_U16)
                    mt_set(image, c, x, y, ((const guint16 *)row)[i]);
                else
                    mt_set(image, c, x, y, ((const float *)row)[i]);
            }
    }
}

MT_INLINE void store_as(mt_image image, mt_pixels to, mt_sample_type type, int channels)
{
    MT_FOR_EACH_ROW (image.rect, y) {
        void *row = mt_pixels_at(&to, image.rect.x, y);
        MT_FOR_EACH_COLUMN (image.rect, x)
            for (int c = 0; c < channels; c++) {
                const mt_index i = (mt_index)(x - image.rect.x) * channels + c;
                const float value = mt_at(image, c, x, y);
                if (type == MT_SAMPLE_U8)
                    ((guint8 *)row)[i] = (guint8)mt_quantise(value, 255.0f);
                else if (type == MT_SAMPLE_U16)
                    ((guint16 *)row)[i] = (guint16)mt_quantise(value, 65535.0f);
                else
                    ((float *)row)[i] = mt_finite(value);
            }
    }
}

MT_WIDEST_VECTORS static void load_on_cpu(const mt_pixels *from, mt_image image)
{
    if (from->type == MT_SAMPLE_U16 && from->channels == 1)
        load_as(*from, image, MT_SAMPLE_U16, 1);
    else if (from->type == MT_SAMPLE_U16 && from->channels == 3)
        load_as(*from, image, MT_SAMPLE_U16, 3);
    else if (from->type == MT_SAMPLE_U8 && from->channels == 1)
        load_as(*from, image, MT_SAMPLE_U8, 1);
    else if (from->type == MT_SAMPLE_U8 && from->channels == 3)
        load_as(*from, image, MT_SAMPLE_U8, 3);
    else if (from->type == MT_SAMPLE_FLOAT && from->channels == 1)
        load_as(*from, image, MT_SAMPLE_FLOAT, 1);
    else if (from->type == MT_SAMPLE_FLOAT && from->channels == 3)
        load_as(*from, image, MT_SAMPLE_FLOAT, 3);
    else
        load_as(*from, image, from->type, from->channels);
}

MT_WIDEST_VECTORS static void store_on_cpu(mt_image image, const mt_pixels *to)
{
    if (to->type == MT_SAMPLE_U8 && to->channels == 3)
        store_as(image, *to, MT_SAMPLE_U8, 3);
    else if (to->type == MT_SAMPLE_U16 && to->channels == 3)
        store_as(image, *to, MT_SAMPLE_U16, 3);
    else if (to->type == MT_SAMPLE_FLOAT && to->channels == 3)
        store_as(image, *to, MT_SAMPLE_FLOAT, 3);
    else if (to->type == MT_SAMPLE_U8 && to->channels == 1)
        store_as(image, *to, MT_SAMPLE_U8, 1);
    else if (to->type == MT_SAMPLE_U16 && to->channels == 1)
        store_as(image, *to, MT_SAMPLE_U16, 1);
    else if (to->type == MT_SAMPLE_FLOAT && to->channels == 1)
        store_as(image, *to, MT_SAMPLE_FLOAT, 1);
    else
        store_as(image, *to, to->type, to->channels);
}

/* ---- On either ---- */

void mt_worker_load(mt_worker *worker, mt_image image, mt_edge_args rule)
{
    const mt_held held = mt_cache_latest(worker->pipe->cache);
    if (worker->device)
        mt_device_load_tile(worker, image, rule);
    else if (held.stage == 0)
        load_on_cpu(&worker->pipe->photo->pixels, image);
    else
        for (int plane = 0; plane < image.layout.planes; plane++) {
            const mt_pixels pixels = mt_plane_pixels(held.planes, plane);
            load_on_cpu(&pixels, mt_image_planes(image, plane, 1));
        }
}

void mt_worker_store(mt_worker *worker, mt_image image, const mt_pixels *to)
{
    if (worker->device)
        mt_device_store_tile(worker, image, to);
    else
        store_on_cpu(image, to);
}

void mt_worker_store_planes(mt_worker *worker, mt_image image, mt_image to)
{
    const mt_rect area = image.rect;
    if (worker->device) {
        mt_device_store_planes(worker, image, to, TRUE);
        return;
    }
    for (int plane = 0; plane < image.layout.planes; plane++)
        MT_FOR_EACH_ROW (area, y)
            memcpy(mt_sample(to, plane, area.x, y), mt_sample(image, plane, area.x, y),
                   area.width * sizeof(float));
}

void mt_tile_deposit(mt_tile *tile, mt_image image, mt_image table)
{
    mt_worker *worker = mt_tile_worker(tile);
    image.rect = mt_rect_intersect(image.rect, table.rect);
    if (mt_rect_is_empty(image.rect))
        return;
    if (worker->device) {
        mt_device_store_planes(worker, image, table, FALSE);
        return;
    }
    for (int plane = 0; plane < image.layout.planes; plane++) {
        const mt_pixels to = mt_plane_pixels(table, plane);
        store_on_cpu(mt_image_planes(image, plane, 1), &to);
    }
}
