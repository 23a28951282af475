#include "pipe/transfer.h"

#include <string.h>

#include "common/vectors.h"
#include "kernels/host.h"

enum {
    CACHE_LINE = 64,
    ROWS_AHEAD = 2
};

/* ---- On the CPU. Each loop is compiled for constant types and channel counts, to vectorise. ----
 */

/* A tile's rows are too short for the processor to foresee the next. */
MT_INLINE void fetch_ahead(const mt_pixels *from, mt_rect area, int y)
{
    const int ahead = MIN(y + ROWS_AHEAD, area.y + area.height - 1);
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

/* ---- On a device ---- */

static mt_host_rows rows_of(const mt_pixels *pixels)
{
    return (mt_host_rows){pixels->data, mt_pixels_row_size(pixels), pixels->height, pixels->stride};
}

static cl_mem buffer_for(mt_worker *worker, const mt_pixels *pixels)
{
    const gsize size = mt_pixels_row_size(pixels) * pixels->height;
    return worker->error ? NULL : mt_device_acquire(worker->device, size, &worker->error);
}

static void convert(mt_worker *worker, const char *kernel, mt_image image, cl_mem buffer,
                    const mt_pixels *pixels)
{
    const mt_image interleaved = {
        (float *)buffer, {.planes = pixels->channels}, mt_pixels_rect(pixels)};
    const int type = pixels->type;
    mt_worker_launch(worker, worker->host_program, kernel, image.rect,
                     (mt_io){image, image, interleaved}, &type, sizeof type);
}

/* An analysis and the render after it start from the same pixels, which then go up once. */
static gboolean has_uploaded(const mt_worker *worker, const mt_pixels *wanted)
{
    const mt_rect shared =
        mt_rect_intersect(mt_pixels_rect(&worker->uploaded), mt_pixels_rect(wanted));
    return worker->upload && shared.width == wanted->width && shared.height == wanted->height &&
           mt_pixels_at(&worker->uploaded, wanted->x, wanted->y) == wanted->data;
}

/* The photo goes up whole where there is room, or each tile would take its halo up again. */
static mt_pixels worth_uploading(const mt_worker *worker, const mt_pixels *from, mt_pixels part)
{
    const guint64 size = mt_pixels_row_size(from) * from->height;
    const guint64 room = MIN(mt_device_get_info(worker->device)->memory / 8,
                             mt_device_largest_buffer(worker->device));
    return from == &worker->pipe->photo->pixels && size <= room && !worker->pipe->context->memory
               ? *from
               : part;
}

void mt_worker_load(mt_worker *worker, const mt_pixels *from, mt_image image)
{
    if (!worker->device) {
        load_on_cpu(from, image);
        return;
    }
    const mt_pixels part = mt_pixels_crop(from, image.rect);
    if (!has_uploaded(worker, &part)) {
        mt_device_release(worker->device, worker->upload);
        worker->uploaded = worth_uploading(worker, from, part);
        worker->upload = buffer_for(worker, &worker->uploaded);
        if (worker->upload)
            mt_device_write(worker->device, worker->upload, rows_of(&worker->uploaded),
                            &worker->error);
    }
    convert(worker, "mt_load", image, worker->upload, &worker->uploaded);
}

static void download(mt_worker *worker, const char *kernel, mt_image image, const mt_pixels *to)
{
    const mt_pixels part = mt_pixels_crop(to, image.rect);
    cl_mem buffer = buffer_for(worker, &part);
    convert(worker, kernel, image, buffer, &part);
    if (!worker->error)
        mt_device_read(worker->device, buffer, rows_of(&part), &worker->error);
    mt_device_release(worker->device, buffer);
}

void mt_worker_store(mt_worker *worker, mt_image image, const mt_pixels *to)
{
    if (worker->device)
        download(worker, "mt_store", image, to);
    else
        store_on_cpu(image, to);
}

/* ---- Planes in the host's memory ---- */

static mt_pixels pixels_of(mt_image planes, int plane)
{
    const mt_rect r = planes.rect;
    return (mt_pixels){
        mt_sample(planes, plane, r.x, r.y),  MT_SAMPLE_FLOAT, 1, r.x, r.y, r.width, r.height,
        planes.layout.stride * sizeof(float)};
}

void mt_worker_load_planes(mt_worker *worker, mt_image from, mt_image image)
{
    for (int plane = 0; plane < image.layout.planes; plane++) {
        const mt_pixels pixels = pixels_of(from, plane);
        mt_worker_load(worker, &pixels, mt_image_planes(image, plane, 1));
    }
}

void mt_worker_store_planes(mt_worker *worker, mt_image image, mt_image to)
{
    const mt_rect area = image.rect;
    for (int plane = 0; plane < image.layout.planes; plane++) {
        const mt_pixels pixels = pixels_of(to, plane);
        if (worker->device)
            download(worker, "mt_store_as_is", mt_image_planes(image, plane, 1), &pixels);
        else
            MT_FOR_EACH_ROW (area, y)
                memcpy(mt_pixels_at(&pixels, area.x, y), mt_sample(image, plane, area.x, y),
                       area.width * sizeof(float));
    }
}

void mt_tile_deposit(mt_tile *tile, mt_image image, mt_image table)
{
    mt_worker *worker = mt_tile_worker(tile);
    const mt_rect part = mt_rect_intersect(image.rect, table.rect);
    if (mt_rect_is_empty(part))
        return;
    for (int plane = 0; plane < image.layout.planes; plane++) {
        const mt_pixels to = pixels_of(table, plane);
        mt_worker_store(worker, mt_image_planes(mt_image_crop(image, part), plane, 1), &to);
    }
    mt_worker_forget_table(worker, table);
}
