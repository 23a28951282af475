/* A device's life, and its memory. */
#include "common/opencl/discovery.h"
#include "common/opencl/probe.h"
#include "common/opencl/state.h"
#include "common/opencl/status.h"

static gboolean add_queue(const mt_device *device, cl_command_queue *queue, GError **error)
{
    cl_int status;
    *queue = clCreateCommandQueue(device->context, device->id,
                                  mt_device_is_profiled(device) ? CL_QUEUE_PROFILING_ENABLE : 0,
                                  &status);
    return mt_cl_check(status, "creating a queue", error);
}

mt_device *mt_device_open(cl_device_id id, const mt_logger *logger, GError **error)
{
    g_autoptr(mt_device) device = g_new(mt_device, 1);
    *device = (mt_device){
        .logger = logger,
        .info = mt_device_info_new(id),
        .id = id,
        .compute_units = 1,
        .shares_memory = mt_opencl_shares_memory(id),
        .staged = g_ptr_array_new_with_free_func(g_free),
    };
    clGetDeviceInfo(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), &device->largest_buffer,
                    NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), &device->compute_units, NULL);

    cl_int status;
    device->context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (!mt_cl_check(status, "creating a context", error))
        return NULL;
    device->pool = mt_pool_new(device->context, mt_device_room(device));
    device->programs = mt_programs_new(device->context, id, logger);
    if (!add_queue(device, &device->queue, error) ||
        !add_queue(device, &device->downloads, error) ||
        !mt_probe_arithmetic(device, &device->info->exact, error))
        return NULL;
    mt_ledger_clear(&device->ledger);
    mt_log(logger, MT_LOG_OPENCL, "%s (%s, driver %s): %s arithmetic", device->info->name,
           device->info->platform, device->info->driver, device->info->exact ? "exact" : "inexact");
    return g_steal_pointer(&device);
}

static void close_queue(cl_command_queue queue)
{
    clFinish(queue);
    clReleaseCommandQueue(queue);
}

void mt_device_close(mt_device *device)
{
    if (!device)
        return;
    g_clear_pointer(&device->queue, close_queue);
    g_clear_pointer(&device->downloads, close_queue);
    g_clear_pointer(&device->staged, g_ptr_array_unref);
    g_clear_pointer(&device->pool, mt_pool_free);
    g_clear_pointer(&device->kernels, g_hash_table_unref);
    g_clear_pointer(&device->programs, mt_programs_free);
    g_clear_pointer(&device->launched, g_hash_table_unref);
    g_clear_pointer(&device->context, clReleaseContext);
    mt_ledger_clear(&device->ledger);
    mt_device_info_free(device->info);
    g_free(device);
}

const mt_device_info *mt_device_get_info(const mt_device *device)
{
    return device->info;
}

mt_programs *mt_device_programs(mt_device *device)
{
    return device->programs;
}

void mt_device_report(mt_device *device)
{
    mt_ledger_report(&device->ledger, device->logger);
}

/* ---- Stand-ins ---- */

mt_device *mt_device_new_stand_in(const mt_device *like)
{
    mt_device *device = g_new(mt_device, 1);
    *device = (mt_device){.info = g_new(mt_device_info, 1),
                          .largest_buffer = like ? like->largest_buffer : 0,
                          .pool = mt_pool_new(NULL, 0),
                          .launched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    *device->info = (mt_device_info){.memory = like ? like->info->memory : 0};
    return device;
}

gboolean mt_device_is_stand_in(const mt_device *device)
{
    return !device->context;
}

GHashTable *mt_device_launched_programs(const mt_device *stand_in)
{
    return stand_in->launched;
}

/* ---- Buffers ---- */

guint64 mt_device_largest_buffer(const mt_device *device)
{
    return MIN(device->largest_buffer, (guint64)G_MAXINT); /* kernels index with an int */
}

/* The rest is for the driver and the desktop, or for the whole system. */
guint64 mt_device_room(const mt_device *device)
{
    return device->shares_memory ? device->info->memory / 3 : device->info->memory / 4 * 3;
}

mt_device_use mt_device_get_use(const mt_device *device)
{
    return mt_pool_get_use(device->pool);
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
