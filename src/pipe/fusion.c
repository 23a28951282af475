#include "pipe/fusion.h"

#include <string.h>

#include "common/paths.h"
#include "kernels/fusion.h"

enum {
    LEAST_PIXELS = 1 << 20, /* a smaller picture is not worth compiling a kernel for */
    MOST_LINKS = 48,        /* a kernel's parameters may take 1024 bytes */
};

typedef struct {
    mt_launch launch; /* its `args` are not kept */
    guint record;     /* where its mt_link lies in `records` */
} waiting_launch;

struct mt_fusion {
    mt_image image;
    waiting_launch links[MOST_LINKS];
    int count;
    GByteArray *records;
    GPtrArray *released; /* of cl_mem */
};

/* Times are taken module by module. */
void mt_fusion_begin(mt_worker *worker, mt_image image)
{
    const mt_pipe *pipe = worker->pipe;
    if (!worker->device || worker->nanoseconds || (double)pipe->width * pipe->height < LEAST_PIXELS)
        return;
    worker->fusion = g_new(mt_fusion, 1);
    *worker->fusion =
        (mt_fusion){image, .records = g_byte_array_new(), .released = g_ptr_array_new()};
}

static gboolean is_same_rect(mt_rect a, mt_rect b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static gboolean is_same_image(mt_image a, mt_image b)
{
    return a.data == b.data && memcmp(&a.layout, &b.layout, sizeof a.layout) == 0 &&
           is_same_rect(a.rect, b.rect);
}

static char *kernel_text(const mt_fusion *f)
{
    GString *text = g_string_new("kernel void fused_kernel(global float *data, mt_layout layout, "
                                 "mt_rect area, global const char *records");
    for (int i = 0; i < f->count; i++)
        g_string_append_printf(text, ", global float *in%d, global float *aux%d", i, i);
    g_string_append(text, ")\n{\n"
                          "mt_passage p = {{data, layout, area}};\n"
                          "global const mt_link *link;\n"
                          "if (!mt_work_item(area, &p.x, &p.y)) return;\n");
    for (int i = 0; i < f->count; i++) {
        const mt_launch *launch = &f->links[i].launch;
        g_string_append_printf(text, "link = (global const mt_link *)(records + %u);\n",
                               f->links[i].record);
        if (is_same_image(launch->io.in, f->image))
            g_string_append_printf(text, "%s_link(&p, p.image", launch->name);
        else
            g_string_append_printf(text, "mt_put_back(&p);\n%s_link(&p, mt_link_input(in%d, link)",
                                   launch->name, i);
        g_string_append_printf(text, ", aux%d, link);\n", i);
    }
    g_string_append(text, "mt_put_back(&p);\n}\n");
    return g_string_free(text, FALSE);
}

/* The name of the links' program, or NULL if it does not build, as when two plugins use one name.
 * An editor does not wait for the compiler, and runs the links one by one meanwhile. */
static const char *load_program(mt_worker *worker)
{
    const mt_fusion *f = worker->fusion;
    mt_programs *programs = mt_device_programs(worker->device);
    if (!programs)
        return NULL;
    g_autofree char *start = mt_data_path("kernels/fusion.h"), *text = kernel_text(f);
    const char *files[MOST_LINKS + 2] = {start};
    for (int i = 0; i < f->count; i++)
        files[i + 1] = f->links[i].launch.program;
    const char *name = mt_programs_join(programs, (mt_program_source){files, text});
    if (worker->pipe->can_update && !mt_programs_is_ready(programs, name)) {
        mt_programs_prepare(programs, name);
        return NULL;
    }
    return mt_programs_get(programs, name, NULL) ? name : NULL;
}

static void launch_together(mt_worker *worker, const char *program)
{
    const mt_fusion *f = worker->fusion;
    cl_mem records = mt_worker_upload(worker, f->records->data, f->records->len);
    mt_kernel_arg list[4 + 2 * MOST_LINKS + 1] = {
        MT_BUFFER_ARG(f->image.data), MT_KERNEL_ARG(f->image.layout), MT_KERNEL_ARG(f->image.rect),
        MT_BUFFER_ARG(records)};
    const mt_rect area = f->image.rect;
    mt_kernel_launch kernel = {.program = program,
                               .name = "fused_kernel",
                               .width = area.width,
                               .height = area.height,
                               .args = list,
                               .bytes = 2 * mt_launch_bytes(f->image, area)};
    for (int i = 0; i < f->count; i++) {
        const mt_launch *link = &f->links[i].launch;
        list[4 + 2 * i] = MT_BUFFER_ARG(link->io.in.data);
        list[5 + 2 * i] = MT_BUFFER_ARG(link->io.aux.data);
        kernel.work += link->work;
        kernel.bytes +=
            mt_launch_bytes(link->io.aux, area) +
            (is_same_image(link->io.in, f->image) ? 0 : mt_launch_bytes(link->io.in, area));
    }
    if (!worker->error)
        mt_device_launch(worker->device, &kernel, &worker->error);
    mt_device_release(worker->device, records);
}

static void flush(mt_worker *worker)
{
    mt_fusion *f = worker->fusion;
    const char *program = f->count > 1 && !worker->error ? load_program(worker) : NULL;
    if (program)
        launch_together(worker, program);
    for (int i = 0; !program && i < f->count; i++) {
        f->links[i].launch.args = f->records->data + f->links[i].record + sizeof(mt_link);
        mt_worker_launch_now(worker, &f->links[i].launch);
    }
    for (guint i = 0; i < f->released->len; i++)
        mt_device_release(worker->device, f->released->pdata[i]);
    g_ptr_array_set_size(f->released, 0);
    g_byte_array_set_size(f->records, 0);
    f->count = 0;
}

void mt_fusion_end(mt_worker *worker)
{
    if (!worker->fusion)
        return;
    flush(worker);
    g_byte_array_unref(worker->fusion->records);
    g_ptr_array_unref(worker->fusion->released);
    g_clear_pointer(&worker->fusion, g_free);
}

gboolean mt_fusion_take(mt_worker *worker, const mt_launch *launch)
{
    mt_fusion *f = worker->fusion;
    const mt_io io = launch->io;
    const gboolean fits = !launch->planes && launch->program != worker->host_program &&
                          is_same_image(io.out, f->image) &&
                          is_same_rect(launch->area, f->image.rect);
    if (!fits || f->count == MOST_LINKS)
        flush(worker);
    if (!fits)
        return FALSE;
    waiting_launch *link = &f->links[f->count++];
    *link = (waiting_launch){*launch, f->records->len};
    link->launch.name = g_intern_string(launch->name);
    const mt_link record = {io.in.layout, io.aux.layout, io.in.rect, io.aux.rect};
    g_byte_array_append(f->records, (const guint8 *)&record, sizeof record);
    g_byte_array_append(f->records, launch->args, launch->args_size);
    return TRUE;
}

void mt_fusion_release(mt_worker *worker, cl_mem buffer)
{
    if (worker->fusion->count)
        g_ptr_array_add(worker->fusion->released, buffer);
    else
        mt_device_release(worker->device, buffer);
}

void mt_fusion_make_room(mt_worker *worker)
{
    if (worker->fusion->released->len)
        flush(worker);
}
