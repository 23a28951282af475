#include "common/paths.h"

#include <dlfcn.h>

#include "metol/metol.h"

const char *mt_version(void)
{
    return MT_VERSION;
}

static char *library_folder(void)
{
    Dl_info library;
    dladdr(mt_version(), &library);
    return g_path_get_dirname(library.dli_fname);
}

char *mt_data_path(const char *name)
{
    g_autofree char *library = library_folder();
    return g_build_filename(library, MT_DATA_FROM_LIBRARY, name, NULL);
}

char *mt_plugin_folder(const char *vectors)
{
    g_autofree char *library = library_folder();
    return g_build_filename(library, "metol", vectors, NULL);
}

char *mt_cache_path(const char *name)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "metol", NULL);
    g_mkdir_with_parents(folder, 0700);
    return g_build_filename(folder, name, NULL);
}
