#include "pipe/device_transfer.h"

#include "pipe/edges.h"
#include "pipe/launch.h"

static mt_host_rows rows_of(const mt_pixels *pixels)
{
    return (mt_host_rows){pixels->data, mt_pixels_row_size(pixels), pixels->height, pixels->stride};
}

static gsize size_of(const mt_pixels *pixels)
{
    return mt_pixels_row_size(pixels) * pixels->height;
}

static cl_mem acquire(mt_worker *worker, gsize size)
{
    return worker->error ? NULL : mt_device_acquire(worker->device, size, &worker->error);
}

gboolean mt_device_can_keep(const mt_pipe *pipe, double size)
{
    const mt_device *device = mt_pipe_device(pipe);
    return device && !pipe->context->memory && size <= (double)mt_device_largest_buffer(device) &&
           mt_device_get_use(device).now + size <= (double)mt_device_room(device) / 2;
}

/* A rehearsal takes no room for what the real device already has. */
static cl_mem mirror_of(mt_worker *worker, mt_host_rows host)
{
    cl_mem buffer = mt_mirrors_find(worker->pipe->mirrors, host.data);
    return buffer || worker->error
               ? buffer
               : mt_mirrors_read(worker->mirrors, worker->device, host, &worker->error);
}

mt_image mt_tile_table(mt_tile *tile, mt_image table)
{
    mt_worker *worker = mt_tile_worker(tile);
    if (worker->device && table.data && !worker->counts) /* a table is no scratch */
        table.data = (float *)mirror_of(worker, mt_host_planes(table));
    return table;
}

/* ---- Up ---- */

/* As an image, so that its bytes are counted. */
static mt_image interleaved(cl_mem buffer, const mt_pixels *pixels)
{
    return (mt_image){(float *)buffer, {.planes = pixels->channels}, mt_pixels_rect(pixels)};
}

static void unpack(mt_worker *worker, cl_mem buffer, const mt_pixels *pixels, mt_image image,
                   mt_edge_args rule)
{
    const mt_transfer_args args = {.type = pixels->type, .rule = rule};
    const mt_io io = {.out = image, .aux = interleaved(buffer, pixels)};
    mt_worker_launch_own(worker, (mt_launch){NULL, "mt_load", image.rect, io, &args, sizeof args});
}

static void load_part(mt_worker *worker, const mt_pixels *from, mt_image image, mt_edge_args rule)
{
    const mt_pixels part = mt_pixels_crop(from, mt_edge_sources(image.rect, rule));
    cl_mem buffer = acquire(worker, size_of(&part));
    if (buffer)
        mt_device_write(worker->device, buffer, rows_of(&part), &worker->error);
    unpack(worker, buffer, &part, image, rule);
    mt_device_release(worker->device, buffer);
}

/* All of it goes up where there is room, or each tile would take its halo up again. */
static gboolean goes_up_whole(const mt_pipe *pipe, const void *host, double size)
{
    return mt_mirrors_find(pipe->mirrors, host) || mt_device_can_keep(pipe, size);
}

static void load_photo(mt_worker *worker, mt_image image, mt_edge_args rule)
{
    const mt_pixels *photo = &worker->pipe->photo->pixels;
    if (!goes_up_whole(worker->pipe, photo->data, (double)size_of(photo))) {
        load_part(worker, photo, image, rule);
        return;
    }
    if (!mt_mirrors_find(worker->mirrors, photo->data))
        mt_mirrors_declare(worker->mirrors, rows_of(photo), MT_MIRRORS_CONSTANT);
    unpack(worker, mirror_of(worker, rows_of(photo)), photo, image, rule);
}

static void load_planes(mt_worker *worker, mt_image from, mt_image image, mt_edge_args rule)
{
    const mt_host_rows host = mt_host_planes(from);
    if (goes_up_whole(worker->pipe, from.data, (double)host.row_size)) {
        from.data = (float *)mirror_of(worker, host);
        mt_worker_launch_own(worker, (mt_launch){NULL,
                                                 "mt_load_plane",
                                                 image.rect,
                                                 {from, image},
                                                 &rule,
                                                 sizeof rule,
                                                 image.layout.planes});
        return;
    }
    for (int plane = 0; plane < image.layout.planes; plane++) {
        const mt_pixels pixels = mt_plane_pixels(from, plane);
        load_part(worker, &pixels, mt_image_planes(image, plane, 1), rule);
    }
}

void mt_device_load_tile(mt_worker *worker, mt_image image, mt_edge_args rule)
{
    const mt_held held = mt_cache_latest(worker->pipe->cache);
    if (held.stage == 0)
        load_photo(worker, image, rule);
    else
        load_planes(worker, held.planes, image, rule);
}

/* ---- Down ---- */

void mt_device_pack_tile(mt_worker *worker, mt_image image, cl_mem buffer, const mt_pixels *pixels)
{
    const mt_transfer_args args = {.type = pixels->type};
    const mt_io io = {.in = image, .aux = interleaved(buffer, pixels)};
    mt_worker_launch_own(worker, (mt_launch){NULL, "mt_store", image.rect, io, &args, sizeof args});
}

static void download(mt_worker *worker, cl_mem buffer, int first_row, const mt_pixels *to)
{
    if (!worker->error)
        mt_device_read(worker->device, buffer, first_row, rows_of(to), &worker->error);
}

void mt_device_store_tile(mt_worker *worker, mt_image image, const mt_pixels *to)
{
    const mt_pixels part = mt_pixels_crop(to, image.rect);
    cl_mem buffer = acquire(worker, size_of(&part));
    mt_device_pack_tile(worker, image, buffer, &part);
    download(worker, buffer, 0, &part);
    mt_device_release(worker->device, buffer);
}

static void copy_planes(mt_worker *worker, mt_image from, mt_image to, int keeps_bits)
{
    const mt_io io = {from, mt_image_crop(to, from.rect)};
    mt_worker_launch_own(worker, (mt_launch){NULL, "mt_store_plane", from.rect, io, &keeps_bits,
                                             sizeof keeps_bits, from.layout.planes});
}

static void download_planes(mt_worker *worker, mt_image image, mt_image to, gboolean keeps_bits)
{
    const mt_rect r = image.rect;
    mt_image packed = {NULL, {r.x, r.y, r.width, r.width * r.height, image.layout.planes}, r};
    cl_mem buffer = acquire(worker, mt_host_planes(packed).row_size);
    packed.data = (float *)buffer;
    copy_planes(worker, image, packed, keeps_bits);
    for (int plane = 0; plane < image.layout.planes; plane++) {
        const mt_pixels pixels = mt_plane_pixels(mt_image_crop(to, r), plane);
        download(worker, buffer, plane * r.height, &pixels);
    }
    mt_device_release(worker->device, buffer);
    mt_mirrors_outdate(worker->mirrors, to.data);
}

void mt_device_store_planes(mt_worker *worker, mt_image image, mt_image to, gboolean keeps_bits)
{
    if (!mt_mirrors_is_resident(worker->pipe->mirrors, to.data)) {
        download_planes(worker, image, to, keeps_bits);
    } else if (mt_device_is_stand_in(worker->device)) {
        if (!worker->counts)
            mirror_of(worker, mt_host_planes(to));
    } else if (!worker->error) {
        to.data =
            (float *)mt_mirrors_write(worker->mirrors, worker->device, to.data, &worker->error);
        copy_planes(worker, image, to, keeps_bits);
    }
}
