/* Between the host's memory and a device's buffers. */
#include "common/opencl/state.h"
#include "common/opencl/status.h"

enum {
    MOST_STAGED = 8 << 20 /* bytes */
};

static const gsize origin[3] = {0};

static gboolean write_rows(mt_device *device, cl_mem buffer, mt_host_rows rows, cl_bool blocks,
                           GError **error)
{
    const gsize region[3] = {rows.row_size, rows.rows, 1};
    device->ledger.total.bytes_up += rows.row_size * rows.rows;
    return mt_device_is_stand_in(device) ||
           mt_cl_check(clEnqueueWriteBufferRect(device->queue, buffer, blocks, origin, origin,
                                                region, rows.row_size, 0, rows.stride, 0, rows.data,
                                                0, NULL, NULL),
                       "an upload", error);
}

/* For when the queue is known to be empty. */
static gboolean unstage(mt_device *device)
{
    g_ptr_array_set_size(device->staged, 0);
    device->staged_size = 0;
    return TRUE;
}

/* A blocking write waits for all the kernels before it, so a small one goes up from a copy. */
gboolean mt_device_write(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error)
{
    if (mt_device_is_stand_in(device))
        return TRUE;
    if (rows.rows > 1 || device->staged_size + rows.row_size > MOST_STAGED)
        return write_rows(device, buffer, rows, CL_TRUE, error) && mt_device_finish(device, error);
    rows.data = g_memdup2(rows.data, rows.row_size);
    g_ptr_array_add(device->staged, rows.data);
    device->staged_size += rows.row_size;
    return write_rows(device, buffer, rows, CL_FALSE, error);
}

gboolean mt_device_start_write(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error)
{
    return mt_device_is_stand_in(device) ||
           (write_rows(device, buffer, rows, CL_FALSE, error) &&
            mt_cl_check(clFlush(device->queue), "an upload", error));
}

gboolean mt_device_clear(mt_device *device, cl_mem buffer, gsize size, GError **error)
{
    const cl_uint zero = 0;
    return mt_device_is_stand_in(device) ||
           mt_cl_check(clEnqueueFillBuffer(device->queue, buffer, &zero, sizeof zero, 0, size, 0,
                                           NULL, NULL),
                       "clearing a buffer", error);
}

/* Without an event to set, it blocks. */
static gboolean read_rows(mt_device *device, cl_mem buffer, gsize first_row, mt_host_rows rows,
                          cl_event *event, GError **error)
{
    const gsize start[3] = {0, first_row}, region[3] = {rows.row_size, rows.rows, 1};
    if (mt_device_is_profiled(device)) /* or else two threads may be here */
        device->ledger.total.bytes_down += rows.row_size * rows.rows;
    return mt_cl_check(clEnqueueReadBufferRect(event ? device->downloads : device->queue, buffer,
                                               !event, start, origin, region, rows.row_size, 0,
                                               rows.stride, 0, rows.data, 0, NULL, event),
                       "a download", error);
}

gboolean mt_device_read(mt_device *device, cl_mem buffer, gsize first_row, mt_host_rows rows,
                        GError **error)
{
    return mt_device_is_stand_in(device) ||
           (read_rows(device, buffer, first_row, rows, NULL, error) && unstage(device));
}

gboolean mt_device_finish(mt_device *device, GError **error)
{
    return mt_device_is_stand_in(device) ||
           (mt_cl_check(clFinish(device->queue), "waiting for the device", error) &&
            unstage(device));
}

/* A failure to flush shows when the event is waited for. */
cl_event mt_device_mark(mt_device *device, GError **error)
{
    cl_event event = NULL;
    if (!mt_cl_check(clEnqueueMarkerWithWaitList(device->queue, 0, NULL, &event), "a marker",
                     error))
        return NULL;
    clFlush(device->queue);
    return event;
}

cl_event mt_device_start_read(mt_device *device, cl_mem buffer, gsize first_row, mt_host_rows rows,
                              GError **error)
{
    cl_event event = NULL;
    if (!read_rows(device, buffer, first_row, rows, &event, error))
        return NULL;
    clFlush(device->downloads);
    return event;
}

gboolean mt_device_wait(cl_event event, GError **error)
{
    const cl_int status = clWaitForEvents(1, &event);
    clReleaseEvent(event);
    return mt_cl_check(status, "waiting for the device", error);
}
