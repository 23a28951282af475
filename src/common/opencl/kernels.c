/* Launching kernels. */
#include <math.h>

#include "common/opencl/state.h"
#include "common/opencl/status.h"

enum {
    ROW_OF_GROUP = 32, /* work-items, so that neighbours in a row read neighbouring samples */
    ROWS_IN_GROUP = 4,
    SHARING_GROUP = 256, /* work-items that share a block, as kernels/group.h expects at most */
};

/* For each compute unit, in nanoseconds of a CPU's core. The weakest units, an Intel GPU's, do
 * about a quarter of a core's work, and so take a fifth of a second over this. The most impatient
 * watchdog, that driver's on Linux, allows 0.64 s. */
#define LONGEST_LAUNCH 50e6

typedef struct {
    cl_kernel handle;
    gsize most_items; /* in a work-group */
} loaded_kernel;

static void free_kernel(void *kernel)
{
    clReleaseKernel(((loaded_kernel *)kernel)->handle);
    g_free(kernel);
}

static const loaded_kernel *find_kernel(mt_device *device, const mt_kernel_launch *launch,
                                        GError **error)
{
    if (!device->kernels)
        device->kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kernel);
    g_autofree char *key = g_strconcat(launch->program, ":", launch->name, NULL);
    loaded_kernel *kernel = g_hash_table_lookup(device->kernels, key);
    cl_program program = kernel ? NULL : mt_programs_get(device->programs, launch->program, error);
    if (!program)
        return kernel;

    cl_int status;
    cl_kernel handle = clCreateKernel(program, launch->name, &status);
    if (!mt_cl_check(status, launch->name, error))
        return NULL;
    kernel = g_new(loaded_kernel, 1);
    *kernel = (loaded_kernel){.handle = handle, .most_items = 1};
    clGetKernelWorkGroupInfo(handle, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof(gsize),
                             &kernel->most_items, NULL);
    g_hash_table_insert(device->kernels, g_steal_pointer(&key), kernel);
    return kernel;
}

static guint64 nanoseconds_of(cl_event event)
{
    cl_ulong start = 0, end = 0;
    clWaitForEvents(1, &event);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(event);
    return end - start;
}

static gsize round_up(gsize value, gsize multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

typedef struct {
    gsize group[3], items[3], offset[3];
} range;

static range range_of(const mt_kernel_launch *launch, gsize most_items)
{
    const gsize depth = MAX(launch->depth, 1);
    if (launch->counts_groups) {
        const gsize size = MIN(most_items, SHARING_GROUP);
        return (range){.group = {size, 1, 1},
                       .items = {launch->width * size, launch->height, depth}};
    }
    const gsize width = MIN(most_items, ROW_OF_GROUP);
    const gsize height = CLAMP(most_items / ROW_OF_GROUP, 1, ROWS_IN_GROUP);
    return (range){
        .group = {width, height, 1},
        .items = {round_up(launch->width, width), round_up(launch->height, height), depth}};
}

static gboolean enqueue(mt_device *device, cl_kernel kernel, const char *name, const range *part,
                        double bytes, GError **error)
{
    cl_event event = NULL;
    if (!mt_cl_check(clEnqueueNDRangeKernel(device->queue, kernel, 3, part->offset, part->items,
                                            part->group, 0, NULL,
                                            mt_device_is_profiled(device) ? &event : NULL),
                     name, error))
        return FALSE;
    device->ledger.total.launches++;
    device->ledger.total.kernel_bytes += bytes;
    if (event)
        mt_ledger_time_kernel(&device->ledger, name, nanoseconds_of(event), bytes);
    return TRUE;
}

/* No work-item reads what another writes, so any rows can be launched by themselves. Drivers time
 * what is flushed together. */
static gboolean enqueue_in_parts(mt_device *device, const loaded_kernel *kernel,
                                 const mt_kernel_launch *launch, GError **error)
{
    range part = range_of(launch, kernel->most_items);
    const gsize height = part.items[1];
    const double limit = device->info->is_gpu ? LONGEST_LAUNCH * device->compute_units : INFINITY;
    const double parts = fmax(ceil(launch->work / limit), 1);
    const gsize rows = round_up((gsize)ceil((double)height / parts), part.group[1]);
    for (; part.offset[1] < height; part.offset[1] += rows) {
        part.items[1] = MIN(rows, height - part.offset[1]);
        const double share = (double)part.items[1] / (double)height;
        if (device->unflushed_work + share * launch->work > limit) {
            clFlush(device->queue);
            device->unflushed_work = 0;
        }
        device->unflushed_work += share * launch->work;
        if (!enqueue(device, kernel->handle, launch->name, &part, share * launch->bytes, error))
            return FALSE;
    }
    return TRUE;
}

gboolean mt_device_launch(mt_device *device, const mt_kernel_launch *launch, GError **error)
{
    if (launch->width <= 0 || launch->height <= 0)
        return TRUE;
    if (mt_device_is_stand_in(device)) {
        if (!g_hash_table_contains(device->launched, launch->program))
            g_hash_table_add(device->launched, g_strdup(launch->program));
        return TRUE;
    }
    const loaded_kernel *kernel = find_kernel(device, launch, error);
    if (!kernel)
        return FALSE;
    for (cl_uint i = 0; launch->args[i].size; i++)
        if (!mt_cl_check(
                clSetKernelArg(kernel->handle, i, launch->args[i].size, launch->args[i].value),
                launch->name, error))
            return FALSE;
    return enqueue_in_parts(device, kernel, launch, error);
}
