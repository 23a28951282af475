/* Plans for large photos on GPUs of all sizes. The functions here take the place of OpenCL: they
 * compute nothing, and count buffers, transfers, launches and work-items. */
#include <CL/cl.h>
#include <string.h>

#include "common/opencl/discovery.h"
#include "metol/editing.h"
#include "pipe/cost.h"
#include "pipe/device_choice.h"
#include "program.h"
#include "rig.h"

#define GB ((guint64)1 << 30)

struct _cl_device_id { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    cl_ulong memory;
    cl_bool is_integrated;
    cl_uint compute_units; /* 0 for very many */
};

typedef struct {
    guint64 launches, bytes_up, bytes_down, new_buffers, builds;
    double items;
    gboolean is_on_cpu;
} counts;

static struct _cl_device_id gpus[3];
static cl_uint gpu_count;
static guint64 allocated;
static counts counted;
static GHashTable *rows_done; /* a kernel's interned name -> the rows of work-items launched */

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
#define TRANSFERS(function, pointer, total)                                                  \
    cl_int function(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *at, \
                    const size_t *host_at, const size_t *region, size_t row, size_t slice,   \
                    size_t host_row, size_t host_slice, pointer host, cl_uint count,         \
                    const cl_event *waits, cl_event *event)                                  \
    {                                                                                        \
        counted.total += region[0] * region[1];                                              \
        return succeed_with(event);                                                          \
    }

static cl_int succeed_with(cl_event *event)
{
    if (event)
        *event = (cl_event)gpus;
    return CL_SUCCESS;
}

MAKES(cl_context, clCreateContext, const cl_context_properties *properties, cl_uint count,
      const cl_device_id *devices, void (*notify)(const char *, const void *, size_t, void *),
      void *data)
MAKES(cl_command_queue, clCreateCommandQueue, cl_context context, cl_device_id device,
      cl_command_queue_properties properties)
MAKES(cl_program, clCreateProgramWithSource, cl_context context, cl_uint count, const char **texts,
      const size_t *sizes)
SUCCEEDS(clGetPlatformInfo, cl_platform_id platform, cl_platform_info what, size_t size,
         void *value, size_t *used)
SUCCEEDS(clGetProgramInfo, cl_program program, cl_program_info what, size_t size, void *value,
         size_t *used)
SUCCEEDS(clEnqueueFillBuffer, cl_command_queue queue, cl_mem buffer, const void *pattern,
         size_t pattern_size, size_t at, size_t size, cl_uint count, const cl_event *waits,
         cl_event *event)
SUCCEEDS(clWaitForEvents, cl_uint count, const cl_event *events)
SUCCEEDS(clReleaseEvent, cl_event event)
SUCCEEDS(clFlush, cl_command_queue queue)
SUCCEEDS(clSetKernelArg, cl_kernel kernel, cl_uint index, size_t size, const void *value)
SUCCEEDS(clFinish, cl_command_queue queue)
SUCCEEDS(clReleaseKernel, cl_kernel kernel)
SUCCEEDS(clReleaseProgram, cl_program program)
SUCCEEDS(clReleaseCommandQueue, cl_command_queue queue)
SUCCEEDS(clReleaseContext, cl_context context)
TRANSFERS(clEnqueueWriteBufferRect, const void *, bytes_up)
TRANSFERS(clEnqueueReadBufferRect, void *, bytes_down)

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *waits,
                                   cl_event *event)
{
    return succeed_with(event);
}

static _Thread_local gboolean is_main_thread;

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data)
{
    if (is_main_thread)
        counted.builds++;
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    *status = CL_SUCCESS;
    return (cl_kernel)g_intern_string(name);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t size, void *value,
                                size_t *used)
{
    *(size_t *)value = 256;
    return CL_SUCCESS;
}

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
    else if (what == CL_DEVICE_MAX_COMPUTE_UNITS)
        *(cl_uint *)value = device->compute_units ? device->compute_units : 1000;
    else if (what == CL_DEVICE_GLOBAL_MEM_SIZE || what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        *(cl_ulong *)value = device->memory / (what == CL_DEVICE_GLOBAL_MEM_SIZE ? 1 : 4);
    return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status)
{
    allocated += size;
    counted.new_buffers++;
    g_assert_cmpuint(size, <=, gpus->memory / 4);
    g_assert_cmpuint(allocated, <=, gpus->memory / 8 * 7);
    *status = CL_SUCCESS;
    return g_memdup2(&size, sizeof size);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    allocated -= *(size_t *)buffer;
    g_free(buffer);
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *waits, cl_event *event)
{
    counted.launches++;
    counted.items += (double)items[0] * (double)items[1] * (double)items[2];
    const gsize before = GPOINTER_TO_SIZE(g_hash_table_lookup(rows_done, kernel));
    g_hash_table_insert(rows_done, kernel, GSIZE_TO_POINTER(before + items[1]));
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

static void start_counting(void)
{
    counted = (counts){0};
    g_hash_table_remove_all(rows_done);
}

static mt_context *context_with(struct _cl_device_id gpu, const char *device)
{
    gpus[0] = gpu;
    gpu_count = 1;
    start_counting();
    return rig_context_new(
        (mt_settings){.device = device, .threads = 2, .log = on_log, .log_topics = MT_LOG_PIPE});
}

/* The picture's pixels are never touched. */
static void render_pipe(mt_pipe *pipe)
{
    g_auto(mt_picture) picture = {0};
    g_assert_true(mt_pixels_allocate(&picture.pixels, rig_frame(pipe), 3, MT_SAMPLE_U8, NULL));
    mt_pipe_watch(pipe, stop_on_cpu, NULL);
    const gboolean is_rendered = mt_pipe_render(pipe, &picture.pixels, NULL);
    g_assert_cmpint(is_rendered, !=, counted.is_on_cpu);
}

/* `settings` is as for rig_edit_new(). */
static counts render_in(mt_context *context, const char *settings, int width)
{
    g_autoptr(mt_photo) photo = rig_blank_photo_new(width, width / 3 * 2);
    g_autoptr(mt_edit) edit = rig_edit_new(context, photo, settings);
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    render_pipe(pipe);
    return counted;
}

static counts render(const char *settings, int width, int gigabytes)
{
    g_autoptr(mt_context) context =
        context_with((struct _cl_device_id){.memory = gigabytes * GB}, "opencl");
    return render_in(context, settings, width);
}

static gsize rows_of(const char *kernel)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(rows_done, g_intern_string(kernel)));
}

#define EVERYDAY                                                                           \
    "denoiseprofile strength 1 ashift rotation 1.5 toneequal shadows 0.5 colorbalancergb " \
    "vibrance "                                                                            \
    "0.2 bilat detail 0.3 sharpen amount 1"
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

static void test_everyday_is_done_once(void)
{
    render("", 6000, 80);
    const gsize demosaic = rows_of("rcd_blocks_kernel");
    render("denoiseprofile strength 1", 6000, 80);
    const gsize denoise = rows_of("denoise_shrink_blocks_kernel");
    const counts all = render(EVERYDAY, 6000, 80);
    g_assert_cmpuint(MIN(demosaic, denoise), >, 0);
    g_assert_cmpuint(rows_of("rcd_blocks_kernel"), ==, demosaic);
    g_assert_cmpuint(rows_of("denoise_shrink_blocks_kernel"), ==, denoise);
    g_assert_cmpuint(all.launches, <=, 300);
    g_assert_cmpfloat((double)(all.bytes_up + all.bytes_down), <, 1.2 * 24e6 * (2 + 3));
}

static void update(mt_pipe *pipe, mt_edit *edit, const char *module, const char *field,
                   const char *value)
{
    const mt_view view = {.scaling = {.max_width = 1800, .early = TRUE}, .focus = module};
    g_assert_true(mt_edit_set(edit, module, field, value, NULL));
    start_counting();
    g_assert_true(mt_pipe_update(pipe, edit, &view, NULL));
    render_pipe(pipe);
}

static void test_a_slider_uploads_only_parameters(void)
{
    static const char *const sliders[][2] = {
        {"exposure", "exposure"}, {"colorbalancergb", "vibrance"}, {"toneequal", "shadows"},
        {"bilat", "detail"},      {"denoiseprofile", "strength"},  {"temperature", "red"}};
    g_autoptr(mt_context) context = context_with((struct _cl_device_id){8 * GB}, "opencl");
    g_autoptr(mt_photo) photo = rig_blank_photo_new(6000, 4000);
    g_autoptr(mt_edit) edit = rig_edit_new(context, photo, EVERYDAY);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(context, photo);
    for (gsize i = 0; i < G_N_ELEMENTS(sliders); i++) {
        update(pipe, edit, sliders[i][0], sliders[i][1], "0.4");
        update(pipe, edit, sliders[i][0], sliders[i][1], "0.5");
        update(pipe, edit, sliders[i][0], sliders[i][1], "0.6");
        g_test_message("%s: %d bytes up, %d new buffers, %d launches", sliders[i][0],
                       (int)counted.bytes_up, (int)counted.new_buffers, (int)counted.launches);
        g_assert_cmpuint(counted.launches, >, 0);
        g_assert_cmpuint(counted.bytes_up, <, 100000);
        g_assert_cmpuint(counted.builds, ==, 0);
    }
}

static void test_a_weak_gpu_gets_short_launches(void)
{
    const char *slow = "nlmeans strength 50";
    const counts whole = render(slow, 6000, 8);
    const gsize rows = rows_of("nlm_blocks_kernel");
    g_autoptr(mt_context) context =
        context_with((struct _cl_device_id){8 * GB, .compute_units = 2}, "opencl");
    g_assert_cmpuint(render_in(context, slow, 6000).launches, >, whole.launches + 4);
    g_assert_cmpuint(rows_of("nlm_blocks_kernel"), ==, rows);
}

/* The first light export is left to the CPU, but not a heavy one, nor a long row of light ones. */
static void test_auto_weighs_the_start(void)
{
    const struct _cl_device_id gpu = {.memory = 8 * GB};
    g_autoptr(mt_context) for_heavy = context_with(gpu, "auto");
    g_assert_cmpuint(render_in(for_heavy, LOCAL_CONTRAST, 6000).launches, >, 0);

    g_autoptr(mt_context) context = context_with(gpu, "auto");
    g_autoptr(mt_photo) photo = rig_blank_photo_new(6000, 4000);
    g_autoptr(mt_edit) edit = rig_edit_new(context, photo, "");
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    const mt_pass last = {.stage = mt_pipe_end(pipe), .area = rig_frame(pipe)};
    mt_pipe_count_costs(pipe);
    mt_pipe_weigh_device(pipe, &last);
    g_assert_null(context->device);
    for (int i = 0; i < 50; i++)
        mt_pipe_weigh_device(pipe, &last);
    g_assert_nonnull(mt_pipe_device(pipe));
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
    is_main_thread = TRUE;
    rows_done = g_hash_table_new(NULL, NULL);
    g_test_add_func("/plans/everyday-is-done-once", test_everyday_is_done_once);
    g_test_add_func("/plans/a-slider-uploads-only-parameters",
                    test_a_slider_uploads_only_parameters);
    g_test_add_func("/plans/a-weak-gpu-gets-short-launches", test_a_weak_gpu_gets_short_launches);
    g_test_add_func("/plans/auto-weighs-the-start", test_auto_weighs_the_start);
    g_test_add_func("/plans/work-is-bounded", test_work_is_bounded);
    g_test_add_func("/plans/analyses-repeat-no-heavy-work", test_analyses_repeat_no_heavy_work);
    g_test_add_func("/plans/a-discrete-gpu-comes-first", test_a_discrete_gpu_comes_first);
    /* What is learnt of these devices must not be remembered for real ones. */
    return run_tests_in_own_home();
}
