#include "pipe/launch.h"

#include "common/paths.h"
#include "kernels/plane_pass.h"
#include "metol/device.h"
#include "pipe/cost.h"
#include "pipe/fusion.h"

static double pixels_of(mt_rect rect)
{
    return (double)rect.width * rect.height;
}

/* A work-item takes up to four pixels, as when it halves a picture. */
double mt_launch_bytes(mt_image image, mt_rect area)
{
    const double pixels = fmin(pixels_of(image.rect), 4 * pixels_of(area));
    return image.data ? sizeof(float) * pixels * image.layout.planes : 0;
}

void mt_worker_launch_now(mt_worker *worker, const mt_launch *launch)
{
    if (worker->error)
        return;
    const mt_rect area = launch->area;
    const mt_io io = launch->io;
    const mt_kernel_arg list[] = {
        MT_KERNEL_ARG(area),        MT_BUFFER_ARG(io.in.data),         MT_KERNEL_ARG(io.in.layout),
        MT_KERNEL_ARG(io.in.rect),  MT_BUFFER_ARG(io.out.data),        MT_KERNEL_ARG(io.out.layout),
        MT_KERNEL_ARG(io.out.rect), MT_BUFFER_ARG(io.aux.data),        MT_KERNEL_ARG(io.aux.layout),
        MT_KERNEL_ARG(io.aux.rect), {launch->args, launch->args_size}, {0},
    };
    g_autofree char *name = g_strconcat(launch->name, "_kernel", NULL);
    const gboolean has_blocks = launch->across > 0;
    const mt_kernel_launch kernel = {
        .program = launch->program,
        .name = name,
        .width = has_blocks ? launch->across : area.width,
        .height = has_blocks ? launch->down : area.height,
        .depth = launch->planes,
        .counts_groups = has_blocks,
        .args = list,
        .work = launch->work,
        .bytes = mt_launch_bytes(io.in, area) + mt_launch_bytes(io.out, area) +
                 mt_launch_bytes(io.aux, area),
    };
    mt_device_launch(worker->device, &kernel, &worker->error);
}

void mt_worker_launch(mt_worker *worker, const mt_launch *launch)
{
    if (!mt_rect_is_empty(launch->area) && (!worker->fusion || !mt_fusion_take(worker, launch)))
        mt_worker_launch_now(worker, launch);
}

void mt_worker_launch_own(mt_worker *worker, mt_launch launch)
{
    launch.program = worker->host_program;
    launch.work = pixels_of(launch.area);
    mt_worker_launch(worker, &launch);
}

/* ---- What modules call ---- */

/* A program that a tile names lies beside the module's own, or among Metol's kernels. */
static const char *find_program(mt_tile *tile, const char *name)
{
    const char *own = mt_node_of(tile->piece)->program;
    if (!name)
        return own;
    GHashTable *known = mt_tile_worker(tile)->programs;
    g_autofree char *folder = g_path_get_dirname(own);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    char *path = g_hash_table_lookup(known, beside);
    if (!path) {
        g_autofree char *among_kernels = g_build_filename("kernels", name, NULL);
        path = g_file_test(beside, G_FILE_TEST_EXISTS) ? g_strdup(beside)
                                                       : mt_data_path(among_kernels);
        g_hash_table_insert(known, g_steal_pointer(&beside), path);
    }
    return path;
}

static void launch_pass(mt_tile *tile, mt_launch launch)
{
    if (tile->error || mt_rect_is_empty(launch.area))
        return;
    mt_worker *worker = mt_tile_worker(tile);
    const mt_node *node = mt_node_of(tile->piece);
    const mt_pass_count count = {.iop = node->iop,
                                 .pass = launch.name,
                                 .pixels = pixels_of(launch.area) * MAX(launch.planes, 1)};
    if (worker->counts)
        g_array_append_val(worker->counts, count);
    launch.program = find_program(tile, tile->program);
    launch.work = mt_estimate_launch(node, &count);
    mt_worker_launch(worker, &launch);
}

void mt_tile_launch(mt_tile *tile, const char *name, mt_rect area, mt_io io, const void *args,
                    gsize args_size)
{
    launch_pass(tile, (mt_launch){NULL, name, area, io, args, args_size});
}

void mt_tile_launch_planes(mt_tile *tile, const char *name, mt_rect area, mt_io io,
                           const void *args, gsize args_size)
{
    launch_pass(tile,
                (mt_launch){NULL, name, area, io, args, args_size, .planes = io.out.layout.planes});
}

gboolean mt_tile_has_groups(mt_tile *tile)
{
    const mt_worker *worker = mt_tile_worker(tile);
    return worker->device && !worker->counts;
}

/* Such a kernel has no measured cost of its own, and may do all of its module's work. */
void mt_tile_launch_blocks(mt_tile *tile, mt_blocks_launch blocks, mt_rect area, mt_io io,
                           const void *args, gsize args_size)
{
    if (tile->error)
        return;
    const mt_launch launch = {
        find_program(tile, blocks.program),
        blocks.name,
        area,
        io,
        args,
        args_size,
        .planes = MAX(blocks.planes, 1),
        .across = blocks.across,
        .down = blocks.down,
        .work = pixels_of(area) * mt_node_work(mt_node_of(tile->piece)),
    };
    mt_worker_launch(mt_tile_worker(tile), &launch);
}
