#include "common/opencl/discovery.h"

#include <glib/gstdio.h>
#include <glob.h>
#include <string.h>

#include "common/paths.h"

enum {
    MOST = 32,
    TEXT_SIZE = 1024
};

GPtrArray *mt_opencl_devices(void)
{
    GPtrArray *all = g_ptr_array_new();
    cl_platform_id platforms[MOST];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MOST, platforms, &platform_count) != CL_SUCCESS)
        return all;
    for (cl_uint p = 0; p < MIN(platform_count, MOST); p++) {
        cl_device_id devices[MOST];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST, devices, &count) != CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < MIN(count, MOST); d++)
            g_ptr_array_add(all, devices[d]);
    }
    return all;
}

static char *device_text(cl_device_id id, cl_device_info what)
{
    char text[TEXT_SIZE] = "";
    clGetDeviceInfo(id, what, sizeof text - 1, text, NULL);
    return g_strdup(g_strstrip(text));
}

mt_device_info *mt_device_info_new(cl_device_id id)
{
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_ulong memory = 0;
    char platform_name[TEXT_SIZE] = "";
    clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);

    mt_device_info *info = g_new(mt_device_info, 1);
    *info = (mt_device_info){
        .name = device_text(id, CL_DEVICE_NAME),
        .platform = g_strdup(platform_name),
        .driver = device_text(id, CL_DRIVER_VERSION),
        /* Simulators claim to be every type at once. */
        .is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU),
        .memory = memory,
    };
    return info;
}

void mt_device_info_free(mt_device_info *info)
{
    if (!info)
        return;
    g_free(info->name);
    g_free(info->platform);
    g_free(info->driver);
    g_free(info);
}

gboolean mt_opencl_shares_memory(cl_device_id id)
{
    cl_bool is_unified = CL_FALSE;
    clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof is_unified, &is_unified, NULL);
    return is_unified != CL_FALSE;
}

cl_device_id mt_opencl_best_gpu(const GPtrArray *devices)
{
    cl_device_id best = NULL;
    guint64 most = 0;
    gboolean best_is_discrete = FALSE;
    for (guint i = 0; i < devices->len; i++) {
        g_autoptr(mt_device_info) info = mt_device_info_new(devices->pdata[i]);
        const gboolean is_discrete = !mt_opencl_shares_memory(devices->pdata[i]);
        const gboolean is_better =
            is_discrete == best_is_discrete ? info->memory > most : is_discrete;
        if (info->is_gpu && !strstr(info->platform, "Portable Computing") && is_better) {
            best = devices->pdata[i];
            most = info->memory;
            best_is_discrete = is_discrete;
        }
    }
    return best;
}

static void describe_files(GString *state, const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (gsize i = 0; i < found.gl_pathc; i++) {
        GStatBuf file;
        if (g_stat(found.gl_pathv[i], &file) == 0)
            g_string_append_printf(state, "%s %jd %jd %d\n", found.gl_pathv[i],
                                   (intmax_t)file.st_size, (intmax_t)file.st_ctime,
                                   g_access(found.gl_pathv[i], R_OK | W_OK));
    }
    globfree(&found);
}

/* What decides which devices appear: the loader's settings, the installed drivers and libraries,
 * and the device nodes, which are made anew at each boot. */
static char *describe_installation(void)
{
    static const char *const variables[] = {
        "OCL_ICD_VENDORS",      "OCL_ICD_FILENAMES",    "OPENCL_VENDOR_PATH", "LD_LIBRARY_PATH",
        "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "RUSTICL_ENABLE"};
    static const char *const files[] = {"/etc/OpenCL/vendors/*", "/etc/ld.so.cache", "/dev/dri/*",
                                        "/dev/nvidia*",          "/dev/kfd",         "/dev/dxg"};
    GString *state = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
        if (g_getenv(variables[i]))
            g_string_append_printf(state, "%s=%s\n", variables[i], g_getenv(variables[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        describe_files(state, files[i]);
    if (g_getenv("OCL_ICD_VENDORS")) {
        g_autofree char *pattern = g_build_filename(g_getenv("OCL_ICD_VENDORS"), "*.icd", NULL);
        describe_files(state, pattern);
    }
    return g_string_free(state, FALSE);
}

gboolean mt_opencl_is_known_to_lack_gpu(void)
{
    g_autofree char *note = mt_cache_path("no-gpu"), *now = describe_installation(), *then = NULL;
    return g_file_get_contents(note, &then, NULL, NULL) && g_str_equal(now, then);
}

cl_device_id mt_opencl_find_gpu(void)
{
    g_autofree char *note = mt_cache_path("no-gpu"), *now = describe_installation();
    g_autoptr(GPtrArray) devices = mt_opencl_devices();
    cl_device_id gpu = mt_opencl_best_gpu(devices);
    if (!gpu)
        g_file_set_contents_full(note, now, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    return gpu;
}
