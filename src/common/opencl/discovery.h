/* Finding OpenCL devices. */
#pragma once

#include <CL/cl.h>

#include "metol/metol.h"

/* Every device of every platform, as cl_device_id; empty where there is no platform. */
GPtrArray *mt_opencl_devices(void);
/* Whether the memory that a device reports is the system's, as an integrated GPU's is. */
gboolean mt_opencl_shares_memory(cl_device_id id);
/* The real GPU with the most memory among `devices`, a discrete one if there is any; or NULL. */
cl_device_id mt_opencl_best_gpu(const GPtrArray *devices);
/* The same among all devices. Asking loads every driver, so the answer "none" is remembered for the
 * next call here, until the drivers or the hardware change. */
cl_device_id mt_opencl_find_gpu(void);
gboolean mt_opencl_is_known_to_lack_gpu(void);

/* All but `exact`, which takes an open device. */
mt_device_info *mt_device_info_new(cl_device_id id);
void mt_device_info_free(mt_device_info *info);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_device_info, mt_device_info_free)
