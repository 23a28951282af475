#include "common/opencl/program.h"

#include <string.h>

#include "common/opencl/discovery.h"
#include "common/opencl/status.h"
#include "common/paths.h"

enum {
    DIGEST_SIZE = 64
}; /* SHA-256 in hex */

/* ---- One source text, with every quoted #include in place. The driver never opens a file, so
 * the text is all that a binary depends on. ---- */

static char *locate_include(const char *includer, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(includer);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    g_autofree char *shared = mt_data_path(name);
    return g_canonicalize_filename(g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : shared, NULL);
}

static gboolean flatten(GString *flat, const char *path, GHashTable *seen, GError **error)
{
    static const char directive[] = "#include \"";
    if (!g_hash_table_add(seen, g_canonicalize_filename(path, NULL)))
        return TRUE;
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return FALSE;

    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_string_append_printf(flat, "#line 1 \"%s\"\n", name);
    for (int i = 0; lines[i]; i++) {
        if (g_str_has_prefix(lines[i], directive)) {
            const char *included = g_strdelimit(lines[i] + strlen(directive), "\"", '\0');
            g_autofree char *found = locate_include(path, included);
            if (!flatten(flat, found, seen, error))
                return FALSE;
            g_string_append_printf(flat, "#line %d \"%s\"", i + 2, name);
        } else if (!g_str_has_prefix(lines[i], "#pragma once")) {
            g_string_append(flat, lines[i]);
        }
        g_string_append_c(flat, '\n');
    }
    return TRUE;
}

/* ---- The cache. A file is named by a hash of all that went into it, and starts with a hash of
 * its binary, because drivers crash on damaged ones. ---- */

static char *cache_path(cl_device_id device, const char *options, const char *source)
{
    g_autoptr(mt_device_info) info = mt_device_info_new(device);
    g_autofree char *inputs =
        g_strjoin("\n", info->platform, info->name, info->driver, options, source, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs, -1);
    g_autofree char *name = g_strconcat(hash, ".bin", NULL);
    return mt_cache_path(name);
}

static cl_program load_cached(cl_context context, cl_device_id device, const char *options,
                              const char *path)
{
    g_autofree char *contents = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &contents, &size, NULL) || size <= DIGEST_SIZE)
        return NULL;
    const guchar *binary = (const guchar *)contents + DIGEST_SIZE;
    size -= DIGEST_SIZE;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, binary, size);
    if (memcmp(digest, contents, DIGEST_SIZE) != 0)
        return NULL;

    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    if (program && clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS)
        g_clear_pointer(&program, clReleaseProgram);
    return program;
}

/* A cache that cannot be written only costs time. */
static void save_cached(cl_program program, const char *path)
{
    gsize size = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) || !size)
        return;
    g_autofree char *contents = g_malloc(DIGEST_SIZE + size);
    guchar *binary = (guchar *)contents + DIGEST_SIZE;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))
        return;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, binary, size);
    memcpy(contents, digest, DIGEST_SIZE);
    g_file_set_contents_full(path, contents, (gssize)(DIGEST_SIZE + size),
                             G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

/* ---- Compiling ---- */

static const char *build_options(cl_device_id device)
{
    cl_device_fp_config arithmetic = 0;
    clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof arithmetic, &arithmetic, NULL);
    return arithmetic & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
               ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
               : "-cl-std=CL1.2 -w";
}

static void log_compiler_output(cl_program program, cl_device_id device, const mt_logger *logger)
{
    gsize size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *text = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    for (int i = 0; lines[i]; i++)
        mt_log(logger, MT_LOG_OPENCL, "%s", lines[i]);
}

static cl_program compile(cl_context context, cl_device_id device, const char *source,
                          const mt_logger *logger, GError **error)
{
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    if (!mt_cl_check(status, "creating the program", error))
        return NULL;
    status = clBuildProgram(program, 1, &device, build_options(device), NULL, NULL);
    if (!mt_cl_check(status, "the build", error)) {
        log_compiler_output(program, device, logger);
        g_clear_pointer(&program, clReleaseProgram);
    }
    return program;
}

static GString *whole_text(mt_program_source parts, GError **error)
{
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *file = parts.files; *file; file++)
        if (!flatten(source, *file, seen, error))
            return NULL;
    return g_string_append(g_steal_pointer(&source), parts.text);
}

gboolean mt_program_is_cached(cl_device_id device, mt_program_source parts)
{
    g_autoptr(GString) source = whole_text(parts, NULL);
    g_autofree char *path = source ? cache_path(device, build_options(device), source->str) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

cl_program mt_program_build(cl_context context, cl_device_id device, mt_program_source parts,
                            const mt_logger *logger, GError **error)
{
    g_autoptr(GString) source = whole_text(parts, error);
    if (!source)
        return NULL;
    g_autofree char *name = g_path_get_basename(parts.files[0]);
    g_autofree char *cached = cache_path(device, build_options(device), source->str);
    cl_program program = load_cached(context, device, build_options(device), cached);
    if (program) {
        mt_log(logger, MT_LOG_OPENCL, "%s: from the cache", name);
        return program;
    }
    program = compile(context, device, source->str, logger, error);
    if (!program) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    save_cached(program, cached);
    mt_log(logger, MT_LOG_OPENCL, "%s: compiled", name);
    return program;
}
