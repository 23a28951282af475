/* Whichever OpenCL call fails, there is one warning and the same picture. The functions here stand
 * between the library and the ICD loader. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <string.h>

#include "pictures.h"
#include "rig.h"

static int calls_to_spare = G_MAXINT;
static gboolean has_failed;

static gboolean fails_now(void)
{
    has_failed |= calls_to_spare == 0;
    return calls_to_spare-- == 0;
}

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *status)
{
    *status = CL_OUT_OF_HOST_MEMORY;
    return fails_now() ? NULL : REAL(clCreateCommandQueue)(context, device, properties, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status)
{
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return fails_now() ? NULL : REAL(clCreateBuffer)(context, flags, size, host, status);
}

/* A cached binary that fails is only built again from its source, so that fails too. */
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data)
{
    return fails_now() || has_failed
               ? CL_BUILD_PROGRAM_FAILURE
               : REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *waits, cl_event *event)
{
    return fails_now() ? CL_OUT_OF_RESOURCES
                       : REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, items, group,
                                                      count, waits, event);
}

#define INTERPOSE_TRANSFER(function, pointer)                                                    \
    cl_int function(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin, \
                    const size_t *host_origin, const size_t *region, size_t row, size_t slice,   \
                    size_t host_row, size_t host_slice, pointer host, cl_uint count,             \
                    const cl_event *waits, cl_event *event)                                      \
    {                                                                                            \
        return fails_now()                                                                       \
                   ? CL_OUT_OF_RESOURCES                                                         \
                   : REAL(function)(queue, buffer, blocks, origin, host_origin, region, row,     \
                                    slice, host_row, host_slice, host, count, waits, event);     \
    }

INTERPOSE_TRANSFER(clEnqueueWriteBufferRect, const void *)
INTERPOSE_TRANSFER(clEnqueueReadBufferRect, void *)

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t at, size_t size, cl_uint count,
                           const cl_event *waits, cl_event *event)
{
    return fails_now() ? CL_OUT_OF_RESOURCES
                       : REAL(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, at, size,
                                                   count, waits, event);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *waits,
                                   cl_event *event)
{
    return fails_now() ? CL_OUT_OF_RESOURCES
                       : REAL(clEnqueueMarkerWithWaitList)(queue, count, waits, event);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    const cl_int status = REAL(clWaitForEvents)(count, events);
    return fails_now() ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void count_fallbacks(mt_log_topic topic G_GNUC_UNUSED, const char *line, void *count)
{
    *(int *)count += strstr(line, "using the CPU") != NULL;
}

static gboolean keep_band(const mt_pixels *band, void *picture, GError **error G_GNUC_UNUSED)
{
    mt_pixels *kept = picture;
    g_assert_cmpint(band->y, ==, kept->height);
    for (int y = 0; y < band->height; y++)
        memcpy((char *)kept->data + kept->height++ * kept->stride,
               (const char *)band->data + y * band->stride, mt_pixels_row_size(band));
    return TRUE;
}

/* As an export takes it: in bands, each of which must come once. */
static mt_picture stream(mt_pipe *pipe)
{
    mt_picture picture = {0};
    g_assert_true(mt_pixels_allocate(&picture.pixels, rig_frame(pipe), 3, MT_SAMPLE_FLOAT, NULL));
    picture.pixels.height = 0;
    g_assert_true(mt_pipe_stream(pipe, MT_SAMPLE_FLOAT, keep_band, &picture.pixels, NULL));
    g_assert_cmpint(picture.pixels.height, ==, pipe->height);
    return picture;
}

/* Analyses, tables, a held picture, scratch planes, edges and resampling. */
static mt_picture develop(const mt_photo *photo, const char *device, gboolean streams,
                          int *fallbacks)
{
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.device = device,
                                                                  .tile_size = streams ? 40 : 0,
                                                                  .log = count_fallbacks,
                                                                  .log_data = fallbacks});
    g_autoptr(mt_edit) edit = mt_edit_new_bare(context, photo, NULL);
    g_assert_true(mt_edit_set(edit, "demosaic", "demosaicing_method", "ppg", NULL));
    g_assert_true(streams ? mt_edit_set(edit, "lowpass", "radius", "2", NULL)
                          : mt_edit_set(edit, "highlights", "clip", "0.5", NULL));
    if (!streams)
        g_assert_true(mt_edit_set(edit, "bilat", "mode", "bilateral", NULL));
    g_autoptr(mt_pipe) pipe =
        mt_pipe_new(context, photo, edit, &(mt_scaling){.max_width = 30}, NULL);
    return streams ? stream(pipe) : rig_render(pipe, rig_frame(pipe));
}

static void test_each_call(const void *streams)
{
    if (!rig_has_opencl()) {
        g_test_skip("there is no OpenCL device");
        return;
    }
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autoptr(mt_photo) photo = rig_photo_new(RIG_BAYER, 40, 60, rng);
    calls_to_spare = G_MAXINT;
    g_auto(mt_picture) expected = develop(photo, "cpu", streams != NULL, &(int){0});
    int spared = 0;
    do {
        int fallbacks = 0;
        calls_to_spare = spared++;
        has_failed = FALSE;
        g_auto(mt_picture) picture = develop(photo, "opencl", streams != NULL, &fallbacks);
        g_assert_cmpint(fallbacks, ==, has_failed);
        if (has_failed)
            g_assert_cmpint(picture_count_differences(&expected.pixels, &picture.pixels), ==, 0);
    } while (has_failed);
    g_test_message("%d calls", spared - 1);
    g_assert_cmpint(spared, >, 30);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/faults/in-a-render", NULL, test_each_call);
    g_test_add_data_func("/faults/in-a-stream", "streams", test_each_call);
    return g_test_run();
}
