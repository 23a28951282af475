/* One OpenCL device: its queues, pooled buffers and kernels. One thread uses it at a time. */
#pragma once

#include "common/opencl/programs.h"

typedef struct mt_device mt_device;

/* `logger` outlives the device. */
mt_device *mt_device_open(cl_device_id id, const mt_logger *logger, GError **error);
void mt_device_close(mt_device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_device, mt_device_close)

const mt_device_info *mt_device_get_info(const mt_device *device);
/* NULL in a stand-in. */
mt_programs *mt_device_programs(mt_device *device);
/* Logs the kernels' times and the traffic since the last report. */
void mt_device_report(mt_device *device);

/* ---- A stand-in, on which every call succeeds and does nothing, but is counted ---- */

/* It has the limits of `like`, unless that is NULL. */
mt_device *mt_device_new_stand_in(const mt_device *like);
gboolean mt_device_is_stand_in(const mt_device *device);
/* The set of the programs that it has launched from. */
GHashTable *mt_device_launched_programs(const mt_device *stand_in);

/* ---- Buffers. Sizes are in bytes. ---- */

guint64 mt_device_largest_buffer(const mt_device *device);
/* What all its buffers may take together. */
guint64 mt_device_room(const mt_device *device);

typedef struct {
    double now, peak; /* of all buffers in use at once */
    double largest;   /* of one */
} mt_device_use;

mt_device_use mt_device_get_use(const mt_device *device);

/* A buffer of at least `size`. Once released it may be handed out again at once, because the queue
 * runs in order. */
cl_mem mt_device_acquire(mt_device *device, gsize size, GError **error);
void mt_device_release(mt_device *device, cl_mem buffer);

/* ---- Transfers ---- */

/* Rows of host memory; on the device they lie without gaps. */
typedef struct {
    void *data;
    gsize row_size, rows, stride;
} mt_host_rows;

static inline mt_host_rows mt_host_bytes(void *data, gsize size)
{
    return (mt_host_rows){.data = data, .row_size = size, .rows = 1, .stride = size};
}

/* Returns when the host's memory is free to use. */
gboolean mt_device_write(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error);
/* Returns at once. The host's memory must stay as it is until mt_device_finish(). */
gboolean mt_device_start_write(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error);
gboolean mt_device_clear(mt_device *device, cl_mem buffer, gsize size, GError **error);
/* From that row of the buffer on. Returns when the rows are there. */
gboolean mt_device_read(mt_device *device, cl_mem buffer, gsize first_row, mt_host_rows rows,
                        GError **error);
gboolean mt_device_finish(mt_device *device, GError **error);

/* The next two give an event, or NULL after an error. Each event must be waited for once. */

/* It happens when all that is queued so far is done. */
cl_event mt_device_mark(mt_device *device, GError **error);
/* Reads beside the queue's work, so what fills the buffer must be known to be done. Unless times
 * are taken, another thread may use the device meanwhile. */
cl_event mt_device_start_read(mt_device *device, cl_mem buffer, gsize first_row, mt_host_rows rows,
                              GError **error);
gboolean mt_device_wait(cl_event event, GError **error);

/* ---- Kernels ---- */

typedef struct {
    const void *value;
    gsize size; /* 0 ends a list */
} mt_kernel_arg;

#define MT_KERNEL_ARG(variable) ((mt_kernel_arg){&(variable), sizeof(variable)})
#define MT_BUFFER_ARG(variable) ((mt_kernel_arg){&(variable), sizeof(cl_mem)})

typedef struct {
    const char *program, *name;
    int width, height, depth; /* at least so many work-items; a depth of 0 counts as 1 */
    gboolean counts_groups;   /* those sizes are of whole work-groups instead */
    const mt_kernel_arg *args;
    double work;  /* an estimate, in nanoseconds of a CPU's core */
    double bytes; /* an estimate of what it reads and writes */
} mt_kernel_launch;

/* A long one is queued in parts, so that a desktop's watchdog never takes it for a hang. */
gboolean mt_device_launch(mt_device *device, const mt_kernel_launch *launch, GError **error);
