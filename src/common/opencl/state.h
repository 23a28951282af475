/* The inside of a device, for the files that implement device.h. */
#pragma once

#include "common/opencl/device.h"
#include "common/opencl/ledger.h"
#include "common/opencl/pool.h"

struct mt_device {
    const mt_logger *logger;
    mt_device_info *info;
    cl_device_id id;
    cl_context context; /* NULL in a stand-in */
    cl_command_queue queue;
    cl_command_queue downloads; /* which run beside the queue's kernels */
    cl_ulong largest_buffer;
    cl_uint compute_units;
    gboolean shares_memory;

    mt_pool *pool;
    GPtrArray *staged; /* copies of what is still on its way up */
    gsize staged_size;
    mt_programs *programs;
    GHashTable *kernels;  /* "program:name" -> what kernels.c keeps of it */
    GHashTable *launched; /* in a stand-in */
    double unflushed_work;
    mt_ledger ledger;
};

static inline gboolean mt_device_is_profiled(const mt_device *device)
{
    return mt_logs(device->logger, MT_LOG_OPENCL);
}
