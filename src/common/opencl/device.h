/* One OpenCL device: its queue, pooled buffers and kernels. One thread uses it at a time. */
#pragma once

#include <CL/cl.h>

#include "common/log.h"

typedef struct mt_device mt_device;

/* `logger` outlives the device. */
mt_device *mt_device_open(cl_device_id id, const mt_logger *logger, GError **error);
void mt_device_close(mt_device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_device, mt_device_close)

const mt_device_info *mt_device_get_info(const mt_device *device);
/* In bytes. */
guint64 mt_device_largest_buffer(const mt_device *device);
/* The bytes that all its buffers may take together. */
guint64 mt_device_room(const mt_device *device);

/* A device on which every call succeeds and does nothing, but buffers are counted. It has the
 * limits of `like`, unless that is NULL. */
mt_device *mt_device_new_stand_in(const mt_device *like);
gboolean mt_device_is_stand_in(const mt_device *device);

typedef struct {
    double peak, largest; /* in bytes: of all buffers in use at once, and of one */
} mt_device_use;

mt_device_use mt_device_get_use(const mt_device *stand_in);

/* A buffer of at least `size` bytes. Once released it may be handed out again at once, because
 * the queue runs in order. */
cl_mem mt_device_acquire(mt_device *device, gsize size, GError **error);
void mt_device_release(mt_device *device, cl_mem buffer);

/* Rows of host memory; on the device they lie without gaps, from the start of a buffer. */
typedef struct {
    void *data;
    gsize row_size, rows, stride;
} mt_host_rows;

/* Both return when the host's memory is free to use. */
gboolean mt_device_write(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error);
gboolean mt_device_read(mt_device *device, cl_mem buffer, mt_host_rows rows, GError **error);

typedef struct {
    const void *value;
    gsize size; /* 0 ends a list */
} mt_kernel_arg;

#define MT_KERNEL_ARG(variable) ((mt_kernel_arg){&(variable), sizeof(variable)})
#define MT_BUFFER_ARG(variable) ((mt_kernel_arg){&(variable), sizeof(cl_mem)})

/* Builds the program in the file `source`, unless that is done. */
gboolean mt_device_load(mt_device *device, const char *source, GError **error);
/* The same for a list of files, which NULL ends, with a text after them. Returns a name that
 * serves as `source`, or NULL if the program does not build. Free it with g_free. */
char *mt_device_load_joined(mt_device *device, const char *const *files, const char *text);
/* Queues at least width x height work-items of a kernel in that program. */
gboolean mt_device_launch(mt_device *device, const char *source, const char *name, int width,
                          int height, const mt_kernel_arg *args, GError **error);
gboolean mt_device_finish(mt_device *device, GError **error);

/* Logs the kernels' times and the bytes moved since the last report. */
void mt_device_report(mt_device *device);
