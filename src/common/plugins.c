#include "common/plugins.h"

#include <string.h>

#include "common/paths.h"
#include "metol/error.h"

#define SUFFIX "." G_MODULE_SUFFIX

struct mt_plugins {
    GPtrArray *folders; /* in the order of the search */
    GPtrArray *roots;   /* for each, the folder that holds all its vector widths */
    GHashTable *loaded; /* name -> mt_plugin */
};

char **mt_list_vectors(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, "generic");
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        g_strv_builder_add(names, "avx2");
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
        g_strv_builder_add(names, "avx512");
#endif
    return g_strv_builder_end(names);
}

static void free_plugin(void *data)
{
    mt_plugin *plugin = data;
    g_module_close(plugin->library);
    g_free((void *)plugin->iop);
    g_free(plugin->program);
    g_free(plugin);
}

static void add_folder(mt_plugins *plugins, const char *root, const char *below)
{
    g_ptr_array_add(plugins->folders, g_build_filename(root, below, NULL));
    g_ptr_array_add(plugins->roots, g_strdup(root));
}

/* A build need not have every width, so narrower ones stand behind the wanted one. */
static void add_widths(mt_plugins *plugins, const char *root, char **available, const char *wanted)
{
    gboolean reached = wanted == NULL;
    for (guint i = g_strv_length(available); i-- > 0;) {
        reached = reached || g_str_equal(available[i], wanted);
        if (reached)
            add_folder(plugins, root, available[i]);
    }
}

mt_plugins *mt_plugins_new(const char *vectors, GError **error)
{
    g_auto(GStrv) available = mt_list_vectors();
    if (vectors && !g_strv_contains((const char *const *)available, vectors)) {
        g_autofree char *list = g_strjoinv(", ", available);
        mt_set_error(error, MT_ERROR_USAGE, "this machine's vectors are %s, not '%s'", list,
                     vectors);
        return NULL;
    }
    mt_plugins *plugins = g_new(mt_plugins, 1);
    plugins->folders = g_ptr_array_new_with_free_func(g_free);
    plugins->roots = g_ptr_array_new_with_free_func(g_free);
    plugins->loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_plugin);

    const char *extra = g_getenv("METOL_PLUGIN_PATH");
    g_auto(GStrv) roots = g_strsplit(extra ? extra : "", G_SEARCHPATH_SEPARATOR_S, -1);
    for (int i = 0; roots[i]; i++) {
        if (!*roots[i])
            continue;
        g_autofree char *root = g_canonicalize_filename(roots[i], NULL);
        add_widths(plugins, root, available, vectors);
        add_folder(plugins, root, NULL);
    }
    g_autofree char *own = mt_plugin_folder(NULL);
    add_widths(plugins, own, available, vectors);
    return plugins;
}

void mt_plugins_free(mt_plugins *plugins)
{
    g_hash_table_unref(plugins->loaded);
    g_ptr_array_unref(plugins->folders);
    g_ptr_array_unref(plugins->roots);
    g_free(plugins);
}

/* Names come from sidecars, and must not lead out of the folders. */
static gboolean is_module_name(const char *name)
{
    return *name && !name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "_")];
}

/* An installed module has a folder for its kernels. In a build folder they lie at the top, and a
 * module that was copied by hand has them beside it. A program may also be one of the kit's. */
static char *locate_program(const char *root, const char *path, const mt_iop *iop)
{
    g_autofree char *own = g_build_filename(root, "kernels", iop->info.name, NULL);
    g_autofree char *beside = g_path_get_dirname(path);
    const char *const folders[] = {own, beside, root};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *program = g_build_filename(folders[i], iop->program, NULL);
        if (g_file_test(program, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&program);
    }
    g_autofree char *kit = mt_data_path("kernels");
    return g_build_filename(kit, iop->program, NULL);
}

/* The host's copy of a descriptor, with the members of its description in their places. */
static mt_iop *complete_descriptor(const mt_iop *declared)
{
    mt_iop *iop = g_memdup2(declared, sizeof *declared);
    const mt_description *description = iop->description;
    if (description) {
        iop->info = description->info;
        iop->follows = description->follows;
        iop->init_params = description->init_params;
        iop->legacy_params = description->legacy_params;
    }
    return iop;
}

static mt_plugin *open_plugin(const char *root, const char *path, const char *name, GError **error)
{
    GModule *library = g_module_open(path, G_MODULE_BIND_LOCAL | G_MODULE_BIND_LAZY);
    if (!library) {
        mt_set_error(error, MT_ERROR_INPUT, "cannot load a plugin: %s", g_module_error());
        return NULL;
    }
    const mt_iop *declared = NULL;
    g_autofree mt_iop *iop =
        g_module_symbol(library, "mt_module", (void **)&declared) && declared->abi == MT_IOP_ABI
            ? complete_descriptor(declared)
            : NULL;
    if (!iop || g_strcmp0(iop->info.name, name) != 0) {
        mt_set_error(error, MT_ERROR_INPUT, "'%s' is not the module %s for interface %d", path,
                     name, MT_IOP_ABI);
        g_module_close(library);
        return NULL;
    }
    mt_plugin *plugin = g_new(mt_plugin, 1);
    *plugin = (mt_plugin){.program = locate_program(root, path, iop), .library = library};
    plugin->iop = g_steal_pointer(&iop);
    return plugin;
}

const mt_plugin *mt_plugins_get(mt_plugins *plugins, const char *name, GError **error)
{
    mt_plugin *plugin = g_hash_table_lookup(plugins->loaded, name);
    if (plugin)
        return plugin;
    for (guint i = 0; i < plugins->folders->len && is_module_name(name); i++) {
        const char *folder = plugins->folders->pdata[i];
        g_autofree char *path = g_strconcat(folder, G_DIR_SEPARATOR_S, name, SUFFIX, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        plugin = open_plugin(plugins->roots->pdata[i], path, name, error);
        if (plugin)
            g_hash_table_insert(plugins->loaded, g_strdup(name), plugin);
        return plugin;
    }
    mt_set_error(error, MT_ERROR_UNSUPPORTED, "Metol has no module '%s'", name);
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *mt_plugins_list(const mt_plugins *plugins)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < plugins->folders->len; i++) {
        g_autoptr(GDir) folder = g_dir_open(plugins->folders->pdata[i], 0, NULL);
        for (const char *file; folder && (file = g_dir_read_name(folder));) {
            if (!g_str_has_suffix(file, SUFFIX))
                continue;
            g_autofree char *name = g_strndup(file, strlen(file) - strlen(SUFFIX));
            if (is_module_name(name) &&
                !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}
