#include "jobs.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

#include "pattern.h"
#include "resuming.h"

typedef struct {
    const options *o;
    GDateTime *now;
    GPtrArray *jobs;     /* whose outputs have no extension yet */
    int *photos;         /* how many of them have a photo */
    GHashTable *targets; /* the folders that outputs go to, by their canonical names */
} listing;

static void free_job(void *data)
{
    job *j = data;
    g_free(j->input);
    g_free(j->output);
    g_free(j->plain_name);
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

/* ---- Finding photos ---- */

static void note_target(const listing *l, const char *output)
{
    g_autofree char *folder = g_path_get_dirname(output);
    g_hash_table_add(l->targets, g_canonicalize_filename(folder, NULL));
}

/* `within` is the photo's folder below the one that was named. */
static char *name_output(subject *s, const char *within, GError **error)
{
    const options *o = s->o;
    if (o->output_kind == OUTPUT_PATTERN)
        return pattern_expand(o->output, s, error);
    if (o->output_kind != OUTPUT_FOLDER)
        return g_strdup(o->output);
    g_autofree char *name = variable_value(s, "FILE_NAME");
    return g_build_filename(o->output, within, *name ? name : "_", NULL);
}

static void add_job(const listing *l, job j)
{
    g_ptr_array_add(l->jobs, g_memdup2(&j, sizeof j));
}

/* `within` is NULL for a photo that was named itself. A picture in a folder that Metol cannot read
 * becomes a job that fails, and takes neither a name nor a number. */
static gboolean add_photo(const listing *l, const char *path, const char *within, GError **error)
{
    const options *o = l->o;
    g_auto(subject) s = {o, path, *l->photos + 1, l->now};
    g_autofree char *output = name_output(&s, within ? within : "", error);
    if (!output && o->output_kind != OUTPUT_NONE)
        return FALSE;
    if (within) {
        const gboolean is_readable = mt_is_photo_name(path);
        g_autofree char *whole = g_strconcat(output, o->extension, NULL);
        if ((o->skip_existing || !is_readable) && is_earlier_output(o, path, whole))
            return TRUE;
        if (!is_readable) {
            add_job(l, (job){.input = g_strdup(path),
                             .error = g_error_new(MT_ERROR, MT_ERROR_UNSUPPORTED,
                                                  "'%s': Metol does not read %s files", path,
                                                  strrchr(path, '.'))});
            return TRUE;
        }
        note_target(l, output);
    }
    s.sequence = 1;
    add_job(l, (job){.input = g_strdup(path),
                     .output = g_steal_pointer(&output),
                     .plain_name = name_output(&s, within ? within : "", NULL)});
    ++*l->photos;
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
        add_job(l, (job){.input = g_strdup(folder), .error = error});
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
        if ((mt_is_photo_name(path) || mt_is_unreadable_picture_name(path)) &&
            !g_file_test(path, G_FILE_TEST_IS_DIR) && !add_photo(l, path, within, error))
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

static GHashTable *identities_of_inputs(const GPtrArray *jobs)
{
    GHashTable *inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        char *identity = identity_of(((job *)jobs->pdata[i])->input);
        if (identity)
            g_hash_table_add(inputs, identity);
    }
    return inputs;
}

typedef struct {
    const options *o;
    GHashTable *inputs; /* by their identities */
    GHashTable *taken;  /* each output so far -> the last number that was added to its name */
} naming;

/* darktable-cli goes by the name alone, and so must a stream, which cannot be read twice. */
static gboolean tells_outputs_apart(const options *o)
{
    return o->skip_existing && !o->as_darktable && o->output_kind != OUTPUT_STREAM &&
           !is_stream(o->inputs[0]);
}

/* Whether the job may have this name. It is skipped if its output is there already. */
static gboolean try_name(const naming *n, job *j, const char *name)
{
    if (g_hash_table_contains(n->taken, name))
        return FALSE;
    g_autofree char *identity =
        n->o->skip_existing && n->o->output_kind != OUTPUT_STREAM ? identity_of(name) : NULL;
    j->is_skipped =
        identity && (!tells_outputs_apart(n->o) || (!g_hash_table_contains(n->inputs, identity) &&
                                                    may_be_output_of(n->o, j, name)));
    return !identity || j->is_skipped;
}

/* Of photos that would share a name, the second gets NAME_01. */
static char *unused_name(const naming *n, job *j, const char *stem)
{
    char *first = g_strconcat(stem, n->o->extension, NULL), *name = g_strdup(first);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(n->taken, first));
    while (!try_name(n, j, name)) {
        g_free(name);
        name = g_strdup_printf("%s_%02d%s", stem, ++number, n->o->extension);
    }
    g_hash_table_insert(n->taken, g_strdup(name), NULL);
    /* Another photo may yet be the one that an unmarked file of that name belongs to. */
    if (g_hash_table_contains(n->taken, first))
        g_hash_table_insert(n->taken, first, GINT_TO_POINTER(number));
    else
        g_free(first);
    return name;
}

static void complete_names(const naming *n, const GPtrArray *jobs, int photos)
{
    for (guint i = 0; i < jobs->len; i++) {
        const job *j = jobs->pdata[i];
        if (j->is_skipped)
            g_hash_table_insert(n->taken, g_strdup(j->output), NULL);
    }
    int sequence = 0;
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        sequence += j->output != NULL;
        if (!j->output || j->is_skipped)
            continue;
        g_autofree char *stem = n->o->output_kind == OUTPUT_FILE && photos > 1
                                    ? g_strdup_printf("%s_%04d", j->output, sequence)
                                    : g_strdup(j->output);
        g_free(j->output);
        j->output = unused_name(n, j, stem);
    }
}

static void protect_inputs(const GPtrArray *jobs, GHashTable *inputs)
{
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
    int photos = 0;
    if (!add_inputs(&(listing){o, now, all, &photos, targets}, error))
        return NULL;
    g_autoptr(GHashTable) inputs = identities_of_inputs(all);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (tells_outputs_apart(o))
        resume_marked(o, all);
    complete_names(&(naming){o, inputs, taken}, all, photos);
    if (o->export.overwrite)
        protect_inputs(all, inputs);

    GPtrArray *own = g_ptr_array_new_with_free_func(free_job);
    for (gint64 i = o->shard; i < all->len; i += o->shards) {
        job *j = all->pdata[i];
        g_ptr_array_add(own, g_memdup2(j, sizeof *j));
        *j = (job){0};
    }
    return own;
}
