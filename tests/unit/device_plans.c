/* Plans for large photos on GPUs of all sizes. The functions here take the place of OpenCL: they
 * compute nothing, and count buffers, launches and work-items. */
#include <CL/cl.h>
#include <string.h>

#include "common/opencl/discovery.h"
#include "rig.h"

#define GB ((guint64)1 << 30)

struct _cl_device_id { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    cl_ulong memory;
    cl_bool is_integrated;
};

typedef struct {
    guint64 bytes, launches;
    double items;
    gboolean is_on_cpu;
} counts;

static struct _cl_device_id gpus[3];
static cl_uint gpu_count;
static counts counted;

/* ---- OpenCL ---- */

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter,misc-unused-parameters)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define SUCCEEDS(function, ...)  \
    cl_int function(__VA_ARGS__) \
    {                            \
        return CL_SUCCESS;       \
    }
#define MAKES(type, function, ...)             \
    type function(__VA_ARGS__, cl_int *status) \
    {                                          \
        *status = CL_SUCCESS;                  \
        return (type)gpus;                     \
    }
#define TRANSFERS(function, pointer)                                                            \
    SUCCEEDS(function, cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *at, \
             const size_t *host_at, const size_t *region, size_t row, size_t slice,             \
             size_t host_row, size_t host_slice, pointer host, cl_uint count,                   \
             const cl_event *waits, cl_event *event)

MAKES(cl_context, clCreateContext, const cl_context_properties *properties, cl_uint count,
      const cl_device_id *devices, void (*notify)(const char *, const void *, size_t, void *),
      void *data)
MAKES(cl_command_queue, clCreateCommandQueue, cl_context context, cl_device_id device,
      cl_command_queue_properties properties)
MAKES(cl_program, clCreateProgramWithSource, cl_context context, cl_uint count, const char **texts,
      const size_t *sizes)
MAKES(cl_kernel, clCreateKernel, cl_program program, const char *name)
SUCCEEDS(clBuildProgram, cl_program program, cl_uint count, const cl_device_id *devices,
         const char *options, void (*notify)(cl_program, void *), void *data)
SUCCEEDS(clGetPlatformInfo, cl_platform_id platform, cl_platform_info what, size_t size,
         void *value, size_t *used)
SUCCEEDS(clGetProgramInfo, cl_program program, cl_program_info what, size_t size, void *value,
         size_t *used)
SUCCEEDS(clGetKernelWorkGroupInfo, cl_kernel kernel, cl_device_id device,
         cl_kernel_work_group_info what, size_t size, void *value, size_t *used)
SUCCEEDS(clSetKernelArg, cl_kernel kernel, cl_uint index, size_t size, const void *value)
SUCCEEDS(clFinish, cl_command_queue queue)
SUCCEEDS(clReleaseKernel, cl_kernel kernel)
SUCCEEDS(clReleaseProgram, cl_program program)
SUCCEEDS(clReleaseCommandQueue, cl_command_queue queue)
SUCCEEDS(clReleaseContext, cl_context context)
TRANSFERS(clEnqueueWriteBufferRect, const void *)
TRANSFERS(clEnqueueReadBufferRect, void *)

cl_int clGetPlatformIDs(cl_uint most, cl_platform_id *platforms, cl_uint *count)
{
    *platforms = NULL;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint most,
                      cl_device_id *devices, cl_uint *count)
{
    for (*count = 0; *count < gpu_count; ++*count)
        devices[*count] = &gpus[*count];
    return CL_SUCCESS;
}

/* Most drivers allow one buffer a quarter of the memory. */
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *used)
{
    if (what == CL_DEVICE_TYPE)
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    else if (what == CL_DEVICE_HOST_UNIFIED_MEMORY)
        *(cl_bool *)value = device->is_integrated;
    else if (what == CL_DEVICE_GLOBAL_MEM_SIZE || what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        *(cl_ulong *)value = device->memory / (what == CL_DEVICE_GLOBAL_MEM_SIZE ? 1 : 4);
    return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status)
{
    counted.bytes += size;
    g_assert_cmpuint(size, <=, gpus->memory / 4);
    g_assert_cmpuint(counted.bytes, <=, gpus->memory / 8 * 7);
    *status = CL_SUCCESS;
    return g_memdup2(&size, sizeof size);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    counted.bytes -= *(size_t *)buffer;
    g_free(buffer);
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *waits, cl_event *event)
{
    counted.launches++;
    counted.items += (double)items[0] * (double)items[1];
    g_assert_cmpuint(counted.launches, <, 100000);
    return CL_SUCCESS;
}

#pragma GCC diagnostic pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter,misc-unused-parameters)

/* ---- Plans ---- */

static void on_log(mt_log_topic topic, const char *line, void *unused G_GNUC_UNUSED)
{
    counted.is_on_cpu |= strstr(line, "the CPU takes over") != NULL;
    g_assert_true(topic != MT_LOG_WARNING || strstr(line, "rounds differently"));
}

static gboolean stop_on_cpu(double done G_GNUC_UNUSED, void *unused G_GNUC_UNUSED)
{
    return !counted.is_on_cpu;
}

/* `settings` is as for rig_edit_new(). The picture's pixels are never touched. */
static counts render(const char *settings, int width, int gigabytes)
{
    gpus[0] = (struct _cl_device_id){.memory = gigabytes * GB};
    gpu_count = 1;
    counted = (counts){0};
    g_autoptr(mt_context) context = rig_context_new(
        (mt_settings){.device = "opencl", .log = on_log, .log_topics = MT_LOG_PIPE});
    g_autoptr(mt_photo) photo = rig_blank_photo_new(width, width / 3 * 2);
    g_autoptr(mt_edit) edit = rig_edit_new(context, photo, settings);
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    g_auto(mt_picture) picture = {0};
    g_assert_true(mt_pixels_allocate(&picture.pixels, rig_frame(pipe), 3, MT_SAMPLE_U8, NULL));
    mt_pipe_watch(pipe, stop_on_cpu, NULL);
    const gboolean is_rendered = mt_pipe_render(pipe, &picture.pixels, NULL);
    g_assert_cmpint(is_rendered, !=, counted.is_on_cpu);
    return counted;
}

#define LOCAL_CONTRAST \
    "diffuse iterations 10 diffuse radius 384 diffuse radius_center 512 diffuse first -0.5"

static void test_work_is_bounded(void)
{
    static const int widths[] = {6000, 8256}, gigabytes[] = {8, 4, 2}; /* 24 and 45 MP */
    static const struct {
        const char *settings;
        int least_gigabytes[2]; /* with which the GPU does it, at each width */
    } edits[] = {
        {"", {2, 2}},
        {LOCAL_CONTRAST, {4, 8}},
        {"diffuse iterations 16 diffuse radius 8 diffuse first -0.25", {2, 2}},
        {"diffuse iterations 4 diffuse radius 64 diffuse first -0.25 diffuse threshold 1", {4, 8}},
        {"denoiseprofile strength 1 bilat detail 0.3 ashift rotation 5 sharpen amount 1", {2, 2}},
        {"nlmeans strength 50 demosaic demosaicing_method amaze hazeremoval strength 0.3", {2, 2}},
    };
    for (gsize e = 0; e < G_N_ELEMENTS(edits); e++)
        for (gsize w = 0; w < G_N_ELEMENTS(widths); w++) {
            const counts least = render(edits[e].settings, widths[w], 80);
            g_assert_false(least.is_on_cpu);
            for (gsize g = 0; g < G_N_ELEMENTS(gigabytes); g++) {
                const counts found = render(edits[e].settings, widths[w], gigabytes[g]);
                g_test_message("'%s', %d wide, %d GB: %s, %.2f times the work, %d launches",
                               edits[e].settings, widths[w], gigabytes[g],
                               found.is_on_cpu ? "CPU" : "GPU", found.items / least.items,
                               (int)found.launches);
                g_assert_cmpint(found.is_on_cpu, ==, gigabytes[g] < edits[e].least_gigabytes[w]);
                g_assert_cmpfloat(found.items, <, 3 * least.items);
            }
        }
}

static void test_analyses_repeat_no_heavy_work(void)
{
    const counts alone = render(LOCAL_CONTRAST, 6000, 8);
    const counts analysed = render(LOCAL_CONTRAST " bilat detail 0.3 shadhi shadows 30", 6000, 8);
    g_assert_cmpfloat(analysed.items, <, 1.2 * alone.items);
}

static void test_a_discrete_gpu_comes_first(void)
{
    const struct _cl_device_id all[] = {
        {.memory = 2 * GB}, {.memory = 32 * GB, .is_integrated = CL_TRUE}, {.memory = 4 * GB}};
    gpu_count = G_N_ELEMENTS(all);
    for (cl_uint turn = 0; turn < gpu_count; turn++) {
        for (cl_uint i = 0; i < gpu_count; i++)
            gpus[i] = all[(i + turn) % gpu_count];
        g_autoptr(GPtrArray) devices = mt_opencl_devices();
        g_assert_cmpuint(mt_opencl_best_gpu(devices)->memory, ==, 4 * GB);
    }
    gpus[0] = all[1];
    gpu_count = 1;
    g_autoptr(GPtrArray) devices = mt_opencl_devices();
    g_assert_nonnull(mt_opencl_best_gpu(devices));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plans/work-is-bounded", test_work_is_bounded);
    g_test_add_func("/plans/analyses-repeat-no-heavy-work", test_analyses_repeat_no_heavy_work);
    g_test_add_func("/plans/a-discrete-gpu-comes-first", test_a_discrete_gpu_comes_first);
    return g_test_run();
}
