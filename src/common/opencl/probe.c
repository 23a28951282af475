#include "common/opencl/probe.h"

#include <string.h>

#include "common/paths.h"
#include "kernels/probe.h"

enum {
    SAMPLES = 4096,
    VALUES = SAMPLES * MT_PROBE_RESULTS
};

gboolean mt_probe_arithmetic(mt_device *device, gboolean *exact, GError **error)
{
    const gsize size = VALUES * sizeof(float);
    g_autofree float *expected = g_malloc(size);
    g_autofree float *found = g_malloc(size);
    for (int i = 0; i < SAMPLES; i++)
        mt_probe(expected, i);

    cl_mem results = mt_device_acquire(device, size, error);
    if (!results)
        return FALSE;
    g_autofree char *source = mt_data_path("kernels/probe.cl");
    const mt_kernel_arg args[] = {MT_BUFFER_ARG(results), {0}};
    const mt_kernel_launch launch = {
        .program = source, .name = "probe", .width = SAMPLES, .height = 1, .args = args};
    const gboolean ran = mt_device_launch(device, &launch, error) &&
                         mt_device_read(device, results, 0, mt_host_bytes(found, size), error);
    mt_device_release(device, results);
    *exact = ran && memcmp((char *)expected, (char *)found, size) == 0;
    return ran;
}
