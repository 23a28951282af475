#include "common/opencl/device.h"

#include "common/opencl/discovery.h"
#include "common/opencl/pool.h"
#include "common/opencl/probe.h"
#include "common/opencl/program.h"
#include "common/opencl/status.h"

typedef struct {
    cl_kernel handle;
    char *name;
    gsize group[2];
    int launches;
    guint64 nanoseconds;
} loaded_kernel;

struct mt_device {
    const mt_logger *logger;
    mt_device_info *info;
    cl_device_id id;
    cl_context context; /* NULL in a stand-in */
    cl_command_queue queue;
    cl_ulong largest_buffer;
    gboolean shares_memory;
    mt_pool *pool;
    GHashTable *programs; /* source path -> cl_program; NULL for a joined one that failed */
    GTree *kernels;       /* "source path:name" -> loaded_kernel */
    guint64 bytes_up, bytes_down;
};

static void release_program(void *program)
{
    if (program)
        clReleaseProgram(program);
}

static void free_kernel(void *data)
{
    loaded_kernel *kernel = data;
    clReleaseKernel(kernel->handle);
    g_free(kernel->name);
    g_free(kernel);
}

static int compare_names(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return g_strcmp0(a, b);
}

static gboolean is_profiled(const mt_device *device)
{
    return mt_logs(device->logger, MT_LOG_OPENCL);
}

mt_device *mt_device_open(cl_device_id id, const mt_logger *logger, GError **error)
{
    g_autoptr(mt_device) device = g_new(mt_device, 1);
    *device = (mt_device){
        .logger = logger,
        .info = mt_device_info_new(id),
        .id = id,
        .shares_memory = mt_opencl_shares_memory(id),
        .programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_program),
        .kernels = g_tree_new_full(compare_names, NULL, g_free, free_kernel),
    };
    clGetDeviceInfo(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), &device->largest_buffer,
                    NULL);

    cl_int status;
    device->context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (!mt_cl_check(status, "creating a context", error))
        return NULL;
    device->pool = mt_pool_new(device->context, mt_device_room(device));
    device->queue = clCreateCommandQueue(
        device->context, id, is_profiled(device) ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    if (!mt_cl_check(status, "creating a queue", error) ||
        !mt_probe_arithmetic(device, &device->info->exact, error))
        return NULL;
    mt_log(logger, MT_LOG_OPENCL, "%s (%s, driver %s): %s arithmetic", device->info->name,
           device->info->platform, device->info->driver, device->info->exact ? "exact" : "inexact");
    return g_steal_pointer(&device);
}

mt_device *mt_device_new_stand_in(const mt_device *like)
{
    mt_device *device = g_new(mt_device, 1);
    *device = (mt_device){.info = g_new(mt_device_info, 1),
                          .largest_buffer = like ? like->largest_buffer : 0,
                          .pool = mt_pool_new(NULL, 0)};
    *device->info = (mt_device_info){.memory = like ? like->info->memory : 0};
    return device;
}

gboolean mt_device_is_stand_in(const mt_device *device)
{
    return !device->context;
}

void mt_device_close(mt_device *device)
{
    if (!device)
        return;
    if (device->queue)
        clFinish(device->queue);
    g_clear_pointer(&device->pool, mt_pool_free);
    g_clear_pointer(&device->kernels, g_tree_unref);
    g_clear_pointer(&device->programs, g_hash_table_unref);
    if (device->queue)
        clReleaseCommandQueue(device->queue);
    if (device->context)
        clReleaseContext(device->context);
    mt_device_info_free(device->info);
    g_free(device);
}

const mt_device_info *mt_device_get_info(const mt_device *device)
{
    return device->info;
}

guint64 mt_device_largest_buffer(const mt_device *device)
{
    return MIN(device->largest_buffer, (guint64)G_MAXINT); /* kernels index with an int */
}

/* ---- Buffers ---- */

/* The rest is for the driver and the desktop, or for the whole system. */
guint64 mt_device_room(const mt_device *device)
{
    return device->shares_memory ? device->info->memory / 3 : device->info->memory / 4 * 3;
}

mt_device_use mt_device_get_use(const mt_device *stand_in)
{
    return mt_pool_get_use(stand_in->pool);
}

cl_mem mt_device_acquire(mt_device *device, gsize size, GError **error)
{
    if (size <= mt_device_largest_buffer(device) || mt_device_is_stand_in(device))
        return mt_pool_acquire(device->pool, size, error);
    mt_set_error(error, MT_ERROR_DEVICE, "a buffer of %zu MB is too large", size >> 20);
    return NULL;
}

void mt_device_release(mt_device *device, cl_mem buffer)
{
    mt_pool_release(device->pool, buffer);
}

static const gsize origin[3] = {0};

gboolean mt_device_write(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error)
{
    const gsize region[3] = {rows.row_size, rows.rows, 1};
    device->bytes_up += rows.row_size * rows.rows;
    return mt_device_is_stand_in(device) ||
           mt_cl_check(clEnqueueWriteBufferRect(device->queue, buffer, CL_TRUE, origin, origin,
                                                region, rows.row_size, 0, rows.stride, 0, rows.data,
                                                0, NULL, NULL),
                       "an upload", error);
}

gboolean mt_device_read(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error)
{
    const gsize region[3] = {rows.row_size, rows.rows, 1};
    device->bytes_down += rows.row_size * rows.rows;
    return mt_device_is_stand_in(device) ||
           mt_cl_check(clEnqueueReadBufferRect(device->queue, buffer, CL_TRUE, origin, origin,
                                               region, rows.row_size, 0, rows.stride, 0, rows.data,
                                               0, NULL, NULL),
                       "a download", error);
}

/* ---- Kernels ---- */

gboolean mt_device_load(mt_device *device, const char *source, GError **error)
{
    if (mt_device_is_stand_in(device) || g_hash_table_contains(device->programs, source))
        return TRUE;
    const mt_program_source parts = {(const char *[]){source, NULL}, ""};
    cl_program program =
        mt_program_build(device->context, device->id, parts, device->logger, error);
    if (program)
        g_hash_table_insert(device->programs, g_strdup(source), program);
    return program != NULL;
}

char *mt_device_load_joined(mt_device *device, const char *const *files, const char *text)
{
    if (mt_device_is_stand_in(device))
        return NULL;
    g_autofree char *paths = g_strjoinv("\n", (char **)files);
    g_autofree char *name = g_strconcat(paths, "\n", text, NULL);
    if (!g_hash_table_contains(device->programs, name))
        g_hash_table_insert(device->programs, g_strdup(name),
                            mt_program_build(device->context, device->id,
                                             (mt_program_source){files, text}, device->logger,
                                             NULL));
    return g_hash_table_lookup(device->programs, name) ? g_steal_pointer(&name) : NULL;
}

static loaded_kernel *find_kernel(mt_device *device, const char *source, const char *name,
                                  GError **error)
{
    g_autofree char *key = g_strconcat(source, ":", name, NULL);
    loaded_kernel *kernel = g_tree_lookup(device->kernels, key);
    if (kernel || !mt_device_load(device, source, error))
        return kernel;

    cl_int status;
    cl_kernel handle = clCreateKernel(g_hash_table_lookup(device->programs, source), name, &status);
    if (!mt_cl_check(status, name, error))
        return NULL;
    gsize limit = 1;
    clGetKernelWorkGroupInfo(handle, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                             NULL);
    kernel = g_new(loaded_kernel, 1);
    *kernel = (loaded_kernel){handle, g_strdup(name), {MIN(limit, 32), CLAMP(limit / 32, 1, 4)}};
    g_tree_insert(device->kernels, g_steal_pointer(&key), kernel);
    return kernel;
}

static void add_time(loaded_kernel *kernel, cl_event event)
{
    cl_ulong start = 0, end = 0;
    clWaitForEvents(1, &event);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(event);
    kernel->launches++;
    kernel->nanoseconds += end - start;
}

static gsize round_up(gsize value, gsize multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

gboolean mt_device_launch(mt_device *device, const char *source, const char *name, int width,
                          int height, const mt_kernel_arg *args, GError **error)
{
    if (width <= 0 || height <= 0 || mt_device_is_stand_in(device))
        return TRUE;
    loaded_kernel *kernel = find_kernel(device, source, name, error);
    if (!kernel)
        return FALSE;
    for (cl_uint i = 0; args[i].size; i++)
        if (!mt_cl_check(clSetKernelArg(kernel->handle, i, args[i].size, args[i].value), name,
                         error))
            return FALSE;

    const gsize items[2] = {round_up(width, kernel->group[0]), round_up(height, kernel->group[1])};
    cl_event event = NULL;
    if (!mt_cl_check(clEnqueueNDRangeKernel(device->queue, kernel->handle, 2, NULL, items,
                                            kernel->group, 0, NULL,
                                            is_profiled(device) ? &event : NULL),
                     name, error))
        return FALSE;
    if (event)
        add_time(kernel, event);
    return TRUE;
}

gboolean mt_device_finish(mt_device *device, GError **error)
{
    return mt_device_is_stand_in(device) ||
           mt_cl_check(clFinish(device->queue), "waiting for the device", error);
}

static gboolean report_kernel(void *key G_GNUC_UNUSED, void *value, void *logger)
{
    loaded_kernel *kernel = value;
    if (kernel->launches)
        mt_log(logger, MT_LOG_OPENCL, "%-36s %9.3f ms in %d launches", kernel->name,
               (double)kernel->nanoseconds / 1e6, kernel->launches);
    kernel->launches = 0;
    kernel->nanoseconds = 0;
    return FALSE;
}

void mt_device_report(mt_device *device)
{
    g_tree_foreach(device->kernels, report_kernel, (void *)device->logger);
    mt_log(device->logger, MT_LOG_OPENCL, "%.1f MB up, %.1f MB down",
           (double)device->bytes_up / 1e6, (double)device->bytes_down / 1e6);
    device->bytes_up = device->bytes_down = 0;
}
