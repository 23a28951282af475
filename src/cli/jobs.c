#include "jobs.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

#include "pattern.h"

typedef struct {
    const options *o;
    GDateTime *now;
    GPtrArray *jobs;     /* whose outputs have no extension yet */
    GHashTable *targets; /* the folders that outputs go to, by their canonical names */
} listing;

static void free_job(void *data)
{
    job *j = data;
    g_free(j->input);
    g_free(j->output);
    g_clear_error(&j->error);
    g_free(j);
}

/* What tells a file from any other, whatever its name; NULL if it does not exist. */
static char *identity_of(const char *path)
{
    GStatBuf file;
    return g_stat(path, &file) == 0
               ? g_strdup_printf("%jx:%jx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino)
               : NULL;
}

static gboolean is_same_file(const char *a, const char *b)
{
    g_autofree char *first = identity_of(a), *second = identity_of(b);
    return first && g_strcmp0(first, second) == 0;
}

/* ---- Finding photos ---- */

static void note_target(const listing *l, const char *output)
{
    g_autofree char *folder = g_path_get_dirname(output);
    g_hash_table_add(l->targets, g_canonicalize_filename(folder, NULL));
}

/* `within` is the photo's folder below the one that was named. */
static char *name_output(const listing *l, const char *path, const char *within, GError **error)
{
    const options *o = l->o;
    g_auto(subject) s = {o, path, (int)l->jobs->len + 1, l->now};
    if (o->output_kind == OUTPUT_PATTERN)
        return pattern_expand(o->output, &s, error);
    if (o->output_kind != OUTPUT_FOLDER)
        return g_strdup(o->output);
    g_autofree char *name = variable_value(&s, "FILE_NAME", &(gboolean){0});
    return g_build_filename(o->output, within, *name ? name : "_", NULL);
}

/* `within` is NULL for a photo that was named itself. */
static gboolean add_photo(const listing *l, const char *path, const char *within, GError **error)
{
    g_autofree char *output = name_output(l, path, within ? within : "", error);
    if (!output && l->o->output_kind != OUTPUT_NONE)
        return FALSE;
    if (within) {
        /* An earlier run's output, beside its photo, must not take that photo's name. */
        g_autofree char *whole = g_strconcat(output, l->o->extension, NULL);
        if (l->o->skip_existing && is_same_file(path, whole))
            return TRUE;
        note_target(l, output);
    }
    const job j = {g_strdup(path), g_steal_pointer(&output)};
    g_ptr_array_add(l->jobs, g_memdup2(&j, sizeof j));
    return TRUE;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorted, and without hidden ones. A folder that cannot be read becomes a job that fails. */
static GPtrArray *names_in(const listing *l, const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    GError *error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (!entries)
        g_ptr_array_add(l->jobs, g_memdup2(&(job){g_strdup(folder), .error = error}, sizeof(job)));
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_name);
    return names;
}

static gboolean is_to_be_entered(const listing *l, const char *path)
{
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
           !g_hash_table_contains(l->targets, canonical);
}

static gboolean add_folder(const listing *l, const char *folder, const char *within, GError **error)
{
    g_autoptr(GPtrArray) names = names_in(l, folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (mt_is_photo_name(path) && !g_file_test(path, G_FILE_TEST_IS_DIR) &&
            !add_photo(l, path, within, error))
            return FALSE;
    }
    for (guint i = 0; l->o->recursive && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *deeper = g_build_filename(within, names->pdata[i], NULL);
        if (is_to_be_entered(l, path) && !add_folder(l, path, deeper, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_inputs(const listing *l, GError **error)
{
    const options *o = l->o;
    if (o->output) {
        g_autofree char *fixed =
            g_strconcat(o->output, o->output_kind == OUTPUT_FOLDER ? "/" : "", NULL);
        note_target(l, fixed);
        if (o->output_kind == OUTPUT_PATTERN && strstr(fixed, "$(")) {
            *strstr(fixed, "$(") = '\0';
            note_target(l, fixed);
        }
    }
    for (char **input = o->inputs; *input; input++)
        if (!(!is_stream(*input) && g_file_test(*input, G_FILE_TEST_IS_DIR)
                  ? add_folder(l, *input, "", error)
                  : add_photo(l, *input, NULL, error)))
            return FALSE;
    if (l->jobs->len == 0)
        g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "there is no photo in '%s'%s", o->inputs[0],
                    o->recursive ? "" : "; --recursive would also look in its folders");
    return l->jobs->len > 0;
}

/* ---- Naming ---- */

/* Of photos that would share a name, the second gets NAME_01. `taken` holds each name's last
 * number. */
static char *unused_name(GHashTable *taken, const char *stem)
{
    char *name = g_strdup(stem);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(taken, stem));
    while (g_hash_table_contains(taken, name)) {
        g_free(name);
        name = g_strdup_printf("%s_%02d", stem, ++number);
    }
    g_hash_table_insert(taken, g_strdup(name), NULL);
    g_hash_table_insert(taken, g_strdup(stem), GINT_TO_POINTER(number));
    return name;
}

static void complete_names(const options *o, const GPtrArray *jobs)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        g_autofree char *stem = g_steal_pointer(&j->output);
        if (!stem)
            continue;
        g_autofree char *name = o->output_kind == OUTPUT_FILE && jobs->len > 1
                                    ? g_strdup_printf("%s_%04u", stem, i + 1)
                                    : unused_name(taken, stem);
        j->output = g_strconcat(name, o->extension, NULL);
    }
}

static void protect_inputs(const GPtrArray *jobs)
{
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        char *identity = identity_of(((job *)jobs->pdata[i])->input);
        if (identity)
            g_hash_table_add(inputs, identity);
    }
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        g_autofree char *identity = j->output ? identity_of(j->output) : NULL;
        if (identity && g_hash_table_contains(inputs, identity))
            g_set_error(&j->error, MT_ERROR, jobs->len > 1 ? MT_ERROR_OUTPUT : MT_ERROR_USAGE,
                        "the output '%s' is %s input", j->output, jobs->len > 1 ? "an" : "the");
    }
}

GPtrArray *jobs_list(const options *o, GError **error)
{
    g_autoptr(GDateTime) now =
        o->output_kind == OUTPUT_PATTERN ? g_date_time_new_now_local() : NULL;
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_job);
    if (!add_inputs(&(listing){o, now, all, targets}, error))
        return NULL;
    complete_names(o, all);
    if (o->export.overwrite)
        protect_inputs(all);

    GPtrArray *own = g_ptr_array_new_with_free_func(free_job);
    for (gint64 i = o->shard; i < all->len; i += o->shards) {
        job *j = all->pdata[i];
        j->is_skipped = o->skip_existing && j->output && o->output_kind != OUTPUT_STREAM &&
                        g_file_test(j->output, G_FILE_TEST_EXISTS);
        g_ptr_array_add(own, g_memdup2(j, sizeof *j));
        *j = (job){0};
    }
    return own;
}
