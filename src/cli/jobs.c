#include "jobs.h"

#include <glib/gstdio.h>
#include <metol/variables.h>
#include <stdint.h>
#include <string.h>

#include "edits.h"
#include "resuming.h"

typedef struct {
    mt_context *context;
    const options *o;
    const GPtrArray *targets;
    selector *selector;
    GDateTime *now;
    GPtrArray *jobs;     /* whose outputs have no extension yet */
    int photos;          /* how many versions they have */
    int passed_over;     /* how many photos are not selected */
    GHashTable *folders; /* that outputs go to, by their canonical names */
} listing;

static void free_job(void *data)
{
    job *j = data;
    g_free(j->input);
    g_free(j->version.sidecar);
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

/* ---- A photo's jobs ---- */

static void note_folder_of(const listing *l, const char *output)
{
    g_autofree char *folder = g_path_get_dirname(output);
    g_hash_table_add(l->folders, g_canonicalize_filename(folder, NULL));
}

typedef struct {
    const options *o;
    const job *job;
} edit_source;

static mt_edit *make_edit(mt_context *context, const mt_photo *photo, void *data, GError **error)
{
    const edit_source *source = data;
    return edit_for_job(context, photo, source->o, source->job, error);
}

/* The photo's path is made whole where $(FILE_FOLDER) would otherwise be taken to lie beside it. */
static char *expand(const listing *l, const job *j, const char *pattern, int sequence,
                    GError **error)
{
    g_autofree char *path =
        j->target->is_beside_photo ? g_canonicalize_filename(j->input, NULL) : g_strdup(j->input);
    g_autoptr(GBytes) sidecar =
        j->version.sidecar ? mt_sidecar_file(j->version.sidecar, NULL) : NULL;
    const mt_export_subject subject = {.path = path,
                                       .sidecar = sidecar,
                                       .version = j->version.number,
                                       .has_other_versions =
                                           j->version.has_others && !l->o->sidecar,
                                       .sequence = sequence,
                                       .start = l->now,
                                       .preset = j->target->preset,
                                       .make_edit = make_edit,
                                       .data = &(edit_source){l->o, j}};
    return mt_export_name(l->context, pattern, &subject, error);
}

static char *own_name(const listing *l, const job *j)
{
    g_autofree char *name = mt_file_variable(j->input, "FILE_NAME");
    if (j->version.number > 0 && j->version.has_others && !l->o->sidecar)
        return g_strdup_printf("%s_%02d", name, j->version.number);
    return g_strdup(*name ? name : "_");
}

static char *beside_photo(const char *photo, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(photo);
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    return g_canonicalize_filename(name, whole);
}

/* `within` is the photo's folder below the one that was named. */
static char *name_output(const listing *l, const job *j, const char *within, int sequence,
                         GError **error)
{
    const target *t = j->target;
    g_autofree char *name = t->kind == OUTPUT_PATTERN  ? expand(l, j, t->output, sequence, error)
                            : t->kind != OUTPUT_FOLDER ? g_strdup(t->output)
                            : t->name                  ? expand(l, j, t->name, sequence, error)
                                                       : own_name(l, j);
    if (!name)
        return NULL;
    g_autofree char *path = t->kind == OUTPUT_FOLDER
                                ? g_build_filename(t->output, within, name, NULL)
                            : t->is_beside_photo ? beside_photo(j->input, name)
                                                 : g_strdup(name);
    return g_strconcat(path, t->suffix, NULL);
}

static void add_job(const listing *l, job j)
{
    g_ptr_array_add(l->jobs, g_memdup2(&j, sizeof j));
}

/* A name that needs a damaged photo fails that job alone. */
static gboolean add_version(const listing *l, const char *path, const version *v,
                            const char *within, GError **error)
{
    for (guint i = 0; i < l->targets->len; i++) {
        add_job(l, (job){.input = g_strdup(path),
                         .version = {v->number, v->has_others, g_strdup(v->sidecar)},
                         .target = l->targets->pdata[i],
                         .sequence = l->photos + 1});
        job *j = l->jobs->pdata[l->jobs->len - 1];
        j->output = name_output(l, j, within, j->sequence, &j->error);
        if (g_error_matches(j->error, MT_ERROR, MT_ERROR_USAGE)) {
            g_propagate_error(error, g_steal_pointer(&j->error));
            return FALSE;
        }
        const char *pattern = j->target->name ? j->target->name : j->target->output;
        if (j->output)
            j->plain_name = g_regex_match_simple("SEQUENCE|[(._]ID", pattern, G_REGEX_RAW, 0)
                                ? name_output(l, j, within, 1, NULL)
                                : g_strdup(j->output);
    }
    return TRUE;
}

static gboolean are_of_earlier_output(const listing *l, guint first)
{
    for (guint i = first; i < l->jobs->len; i++) {
        const job *j = l->jobs->pdata[i];
        g_autofree char *whole = g_strconcat(j->output, j->target->extension, NULL);
        if (whole && is_earlier_output(j->target, j->input, whole))
            return TRUE;
    }
    return FALSE;
}

/* `within` is NULL for a photo that was named itself. A picture in a folder that Metol cannot read
 * becomes a job that fails, and takes neither a name nor a number. */
static gboolean add_photo(listing *l, const char *path, const char *within, GError **error)
{
    const gboolean is_readable = !within || mt_is_photo_name(path);
    g_autoptr(GArray) versions = selector_choose(l->selector, path, within != NULL);
    l->passed_over += versions->len == 0;
    for (guint v = 0; v < versions->len; v++) {
        const guint first = l->jobs->len;
        if (!add_version(l, path, &g_array_index(versions, version, v), within ? within : "",
                         error))
            return FALSE;
        const gboolean is_output =
            within && (l->o->skip_existing || !is_readable) && are_of_earlier_output(l, first);
        if (is_output || !is_readable) {
            g_ptr_array_set_size(l->jobs, (int)first);
            if (!is_output)
                add_job(l, (job){.input = g_strdup(path),
                                 .error = g_error_new(MT_ERROR, MT_ERROR_UNSUPPORTED,
                                                      "'%s': Metol does not read %s files", path,
                                                      strrchr(path, '.'))});
            return TRUE;
        }
        for (guint i = first; i < l->jobs->len && within; i++)
            if (((job *)l->jobs->pdata[i])->output)
                note_folder_of(l, ((job *)l->jobs->pdata[i])->output);
        l->photos++;
    }
    return TRUE;
}

/* ---- Finding photos ---- */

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
           !g_hash_table_contains(l->folders, canonical);
}

static gboolean add_folder(listing *l, const char *folder, const char *within, GError **error)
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

static gboolean add_inputs(listing *l, GError **error)
{
    const options *o = l->o;
    if (o->output) {
        g_autofree char *fixed =
            g_strconcat(o->output, o->output_kind == OUTPUT_FOLDER ? "/" : "", NULL);
        note_folder_of(l, fixed);
        if (o->output_kind == OUTPUT_PATTERN && strstr(fixed, "$(")) {
            *strstr(fixed, "$(") = '\0';
            note_folder_of(l, fixed);
        }
    }
    for (char **input = o->inputs; *input; input++)
        if (!(!is_stream(*input) && g_file_test(*input, G_FILE_TEST_IS_DIR)
                  ? add_folder(l, *input, "", error)
                  : add_photo(l, *input, NULL, error)))
            return FALSE;
    if (l->jobs->len > 0)
        return TRUE;
    const gboolean is_named_alone = !o->inputs[1] && !g_file_test(o->inputs[0], G_FILE_TEST_IS_DIR);
    if (is_named_alone && !g_file_test(o->inputs[0], G_FILE_TEST_EXISTS))
        g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "there is no photo '%s'", o->inputs[0]);
    else if (is_named_alone && o->selection.versions >= 0)
        g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "'%s' has no such version", o->inputs[0]);
    else if (l->passed_over == 0)
        g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "there is no photo in '%s'%s", o->inputs[0],
                    o->recursive ? "" : "; --recursive would also look in its folders");
    else
        o->settings.log(MT_LOG_WARNING, "no photo is selected", o->settings.log_data);
    return !*error;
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
    return o->skip_existing && (!o->as_darktable || o->update) && o->output_kind != OUTPUT_STREAM &&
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
    char *first = g_strconcat(stem, j->target->extension, NULL), *name = g_strdup(first);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(n->taken, first));
    while (!try_name(n, j, name)) {
        g_free(name);
        name = g_strdup_printf("%s_%02d%s", stem, ++number, j->target->extension);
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
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        if (!j->output || j->is_skipped)
            continue;
        g_autofree char *stem = n->o->output_kind == OUTPUT_FILE && photos > 1
                                    ? g_strdup_printf("%s_%04d", j->output, j->sequence)
                                    : g_strdup(j->output);
        g_free(j->output);
        j->output = unused_name(n, j, stem);
    }
}

static void protect_inputs(const GPtrArray *jobs, GHashTable *inputs)
{
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        g_autofree char *identity =
            j->output && (j->is_outdated || j->target->preset->options.overwrite)
                ? identity_of(j->output)
                : NULL;
        if (identity && g_hash_table_contains(inputs, identity))
            g_set_error(&j->error, MT_ERROR, jobs->len > 1 ? MT_ERROR_OUTPUT : MT_ERROR_USAGE,
                        "the output '%s' is %s input", j->output, jobs->len > 1 ? "an" : "the");
    }
}

static void find_outdated(const options *o, const GPtrArray *jobs)
{
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        j->is_outdated = j->is_skipped && is_outdated(o, j, j->output);
        j->is_skipped &= !j->is_outdated;
    }
}

/* ---- This shard's. All jobs of a photo go together, so that it is decoded once. ---- */

static GPtrArray *take_shard(const options *o, GPtrArray *all)
{
    gsize count;
    g_autofree job **jobs = (job **)g_ptr_array_steal(all, &count);
    GPtrArray *own = g_ptr_array_new_with_free_func(free_job);
    job *last_user = NULL; /* of the photo */
    int shard = -1;
    for (gsize i = 0; i < count; i++) {
        job *j = jobs[i];
        if (i == 0 || !g_str_equal(j->input, jobs[i - 1]->input)) {
            shard = (shard + 1) % o->shards;
            last_user = NULL;
        }
        j->shares_photo = last_user != NULL;
        if (job_takes_time(j)) {
            if (last_user)
                last_user->passes_photo_on = TRUE;
            last_user = j;
        }
        g_ptr_array_add(shard == o->shard ? own : all, j);
    }
    return own;
}

GPtrArray *jobs_list(mt_context *context, const options *o, const GPtrArray *targets,
                     GError **error)
{
    g_autoptr(GDateTime) now =
        o->output_kind == OUTPUT_PATTERN || o->export_presets ? g_date_time_new_now_local() : NULL;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_job);
    g_autoptr(selector) chooser = selector_new(o);
    listing l = {context, o, targets, chooser, now, all, .folders = folders};
    if (!add_inputs(&l, error))
        return NULL;
    g_autoptr(GHashTable) inputs = identities_of_inputs(all);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (tells_outputs_apart(o))
        resume_marked(o, all);
    complete_names(&(naming){o, inputs, taken}, all, l.photos);
    if (o->update && tells_outputs_apart(o))
        find_outdated(o, all);
    protect_inputs(all, inputs);
    return take_shard(o, all);
}
