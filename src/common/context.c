#include "common/context.h"

#include <omp.h>
#include <string.h>

#include "common/conf.h"
#include "common/opencl/discovery.h"
#include "common/paths.h"
#include "metol/error.h"

enum {
    MOST_THREADS = 1024,
    MOST_IDLE_BYTES = 32 << 20,
};

/* The N of "opencl:N", or -1. */
static int device_number(const char *name)
{
    guint64 number;
    return g_str_has_prefix(name, "opencl:") &&
                   g_ascii_string_to_unsigned(name + strlen("opencl:"), 10, 0, 999, &number, NULL)
               ? (int)number
               : -1;
}

static gboolean check_settings(const mt_settings *settings, GError **error)
{
    static const char *const names[] = {"auto", "cpu", "opencl", NULL};
    if (settings->device && !g_strv_contains(names, settings->device) &&
        device_number(settings->device) < 0)
        return mt_fail(error, MT_ERROR_USAGE,
                       "the device is auto, cpu, opencl or opencl:N, not '%s'", settings->device);
    if (settings->threads < 0 || settings->threads > MOST_THREADS)
        return mt_fail(error, MT_ERROR_USAGE, "the number of threads is 1 to %d, not %d",
                       MOST_THREADS, settings->threads);
    if (settings->memory_mb < 0 || settings->tile_size < 0)
        return mt_fail(error, MT_ERROR_USAGE, "the memory and the tile size cannot be negative");
    return TRUE;
}

static gboolean read_conf(mt_context *context, const mt_settings *settings, GError **error)
{
    GHashTable *conf = context->conf = mt_conf_new(settings, error);
    return conf &&
           mt_conf_interpolator(conf, MT_CONF_SCALING, &context->scaling_interpolator, error) &&
           mt_conf_interpolator(conf, MT_CONF_WARPING, &context->warp_interpolator, error);
}

mt_context *mt_context_new(const mt_settings *settings, GError **error)
{
    if (!check_settings(settings, error))
        return NULL;
    /* GLib makes its C locale with the first number. A thread that waits for that is left with an
     * errno, by which GLib then refuses that thread's number. */
    (void)g_ascii_strtod("0", NULL);
    g_autoptr(mt_context) context = g_new(mt_context, 1);
    *context = (mt_context){
        .logger = {settings->log, settings->log_data, settings->log_topics | MT_LOG_WARNING},
        .plugins = mt_plugins_new(settings->vectors, error),
        .facts = g_key_file_new(),
        .scaling_interpolator = MT_LANCZOS3,
        .warp_interpolator = MT_BICUBIC,
        .threads = settings->threads ? settings->threads : omp_get_max_threads(),
        .tile_size = MIN(settings->tile_size, MT_MAX_SIDE),
        .memory = (gint64)settings->memory_mb << 20,
        .allow_missing = settings->allow_missing,
        .automatic_presets = settings->automatic_presets,
        .wanted_device = g_strdup(settings->device ? settings->device : "auto"),
    };
    context->is_device_optional = g_str_equal(context->wanted_device, "auto");
    if (!context->plugins || !read_conf(context, settings, error))
        return NULL;
    g_autofree char *facts = mt_data_path("modules.ini");
    if (!g_key_file_load_from_file(context->facts, facts, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "'%s': ", facts);
        return NULL;
    }
    return g_steal_pointer(&context);
}

void mt_context_free(mt_context *context)
{
    if (!context)
        return;
    mt_device_close(context->device);
    mt_context_drop_pools(context);
    g_clear_pointer(&context->plugins, mt_plugins_free);
    g_key_file_unref(context->facts);
    g_clear_pointer(&context->conf, g_hash_table_unref);
    g_free(context->wanted_device);
    g_free(context);
}

void mt_context_defer_refusals(mt_context *context)
{
    context->defers_refusals = TRUE;
}

const char *mt_context_conf(const mt_context *context, const char *key)
{
    return g_hash_table_lookup(context->conf, key);
}

const mt_module_info *mt_context_module(mt_context *context, const char *name, GError **error)
{
    const mt_plugin *plugin = mt_plugins_get(context->plugins, name, error);
    return plugin ? &plugin->iop->info : NULL;
}

gboolean mt_context_tolerate(const mt_context *context, GError *cause, const char *instead,
                             GError **error)
{
    if (!context->allow_missing || !g_error_matches(cause, MT_ERROR, MT_ERROR_UNSUPPORTED)) {
        g_propagate_error(error, cause);
        return FALSE;
    }
    mt_log(&context->logger, MT_LOG_WARNING, "%s; %s", cause->message, instead);
    g_error_free(cause);
    return TRUE;
}

/* ---- Memory for tiles ---- */

mt_block_pool *mt_context_take_pool(mt_context *context)
{
    mt_block_pool *pool = g_queue_pop_head(&context->idle_pools);
    return pool ? pool : mt_block_pool_new();
}

/* A budget counts each pass's tiles by themselves. */
void mt_context_keep_pool(mt_context *context, mt_block_pool *pool)
{
    gsize size = mt_block_pool_size(pool);
    for (const GList *idle = context->idle_pools.head; idle; idle = idle->next)
        size += mt_block_pool_size(idle->data);
    if (context->memory || size > MOST_IDLE_BYTES)
        mt_block_pool_free(pool);
    else
        g_queue_push_tail(&context->idle_pools, pool);
}

void mt_context_drop_pools(mt_context *context)
{
    while (context->idle_pools.head)
        mt_block_pool_free(g_queue_pop_head(&context->idle_pools));
}

/* ---- Devices ---- */

static void free_device_info(void *info)
{
    mt_device_info_free(info);
}

GPtrArray *mt_context_list_devices(mt_context *context)
{
    g_autoptr(GPtrArray) ids = mt_opencl_devices();
    GPtrArray *list = g_ptr_array_new_with_free_func(free_device_info);
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(mt_device) device = mt_device_open(ids->pdata[i], &context->logger, &error);
        mt_device_info *info = mt_device_info_new(ids->pdata[i]);
        if (device)
            info->exact = mt_device_get_info(device)->exact;
        else
            mt_log(&context->logger, MT_LOG_WARNING, "%s: %s", info->name, error->message);
        g_ptr_array_add(list, info);
    }
    return list;
}

/* NULL without an error means that the CPU is the right choice. */
static cl_device_id choose_device(const char *wanted, GError **error)
{
    if (g_str_equal(wanted, "cpu"))
        return NULL;
    if (g_str_equal(wanted, "auto"))
        return mt_opencl_find_gpu();

    g_autoptr(GPtrArray) ids = mt_opencl_devices();
    const int number = device_number(wanted);
    cl_device_id gpu = number < 0 ? mt_opencl_best_gpu(ids) : NULL;
    if (gpu || MAX(number, 0) < (int)ids->len)
        return gpu ? gpu : ids->pdata[MAX(number, 0)];
    mt_set_error(error, MT_ERROR_DEVICE, "there is no device '%s'%s", wanted,
                 ids->len ? "" : ", since no OpenCL driver offers any");
    return NULL;
}

gboolean mt_context_has_device(const mt_context *context)
{
    if (!context->wanted_device)
        return context->device && !context->device_failed;
    return context->is_device_optional
               ? !mt_opencl_is_known_to_lack_gpu() && mt_opencl_find_gpu() != NULL
               : !g_str_equal(context->wanted_device, "cpu");
}

mt_device *mt_context_device(mt_context *context)
{
    g_autofree char *wanted = g_steal_pointer(&context->wanted_device);
    g_autoptr(GError) error = NULL;
    cl_device_id id = wanted ? choose_device(wanted, &error) : NULL;
    if (id)
        context->device = mt_device_open(id, &context->logger, &error);
    if (error)
        mt_context_abandon_device(context, error);
    else if (id && !mt_device_get_info(context->device)->exact)
        mt_log(&context->logger, MT_LOG_WARNING,
               "%s rounds differently from the CPU, so the picture may differ slightly",
               mt_device_get_info(context->device)->name);
    return context->device_failed ? NULL : context->device;
}

void mt_context_abandon_device(mt_context *context, const GError *cause)
{
    mt_log(&context->logger, MT_LOG_WARNING, "OpenCL: %s; using the CPU", cause->message);
    context->device_failed = TRUE;
}
