#include "common/paths.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "metol/metol.h"

const char *mt_version(void)
{
    return MT_VERSION;
}

/* Links are resolved, because ".." from /lib is not ".." from /usr/lib, to which it leads. */
static void *find_library_folder(void *unused G_GNUC_UNUSED)
{
    Dl_info library;
    dladdr(mt_version(), &library);
    char resolved[PATH_MAX];
    return g_path_get_dirname(realpath(library.dli_fname, resolved) ? resolved : library.dli_fname);
}

static const char *library_folder(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_library_folder, NULL);
}

char *mt_data_path(const char *name)
{
    return g_build_filename(library_folder(), MT_DATA_FROM_LIBRARY, name, NULL);
}

char *mt_plugin_folder(const char *kind)
{
    return g_build_filename(library_folder(), "metol", kind, NULL);
}

char *mt_cache_path(const char *name)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "metol", NULL);
    g_mkdir_with_parents(folder, 0700);
    return g_build_filename(folder, name, NULL);
}
