#include "resuming.h"

#include <glib/gstdio.h>
#include <string.h>

#include "marks.h"

static char *folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_canonicalize_filename(folder, NULL);
}

static gboolean share_folder(const char *a, const char *b)
{
    g_autofree char *first = folder_of(a), *second = folder_of(b);
    return g_str_equal(first, second);
}

static gboolean is_exported(const mt_metadata *metadata)
{
    g_autofree char *software = mt_metadata_get_text(metadata, "Exif.Image.Software");
    return software &&
           (g_str_has_prefix(software, "Metol") || g_str_has_prefix(software, "darktable"));
}

gboolean is_earlier_output(const target *t, const char *path, const char *output)
{
    if (!share_folder(path, output))
        return FALSE;
    g_autofree char *name = g_path_get_basename(path), *wanted = g_path_get_basename(output);
    mark m;
    if (mark_read(&m, path))
        return mark_has_recipe(&m, t) || g_str_equal(name, wanted);
    g_autoptr(mt_metadata) metadata =
        g_str_equal(name, wanted) ? mt_metadata_read(path, NULL) : NULL;
    return metadata && is_exported(metadata);
}

/* ---- Marked outputs ---- */

typedef struct {
    GHashTable *folders; /* that have been read */
    GHashTable *outputs; /* a digest of the name and one of the photo -> GPtrArray of paths */
    GHashTable *claimed; /* paths */
} survey;

static void add_output(const survey *s, const char *name, const char *photo, const char *path)
{
    g_autofree char *key = g_strconcat(name, photo, NULL);
    if (!g_hash_table_contains(s->outputs, key))
        g_hash_table_insert(s->outputs, g_strdup(key), g_ptr_array_new_with_free_func(g_free));
    g_ptr_array_add(g_hash_table_lookup(s->outputs, key), g_strdup(path));
}

static void read_folder_of(const survey *s, const char *output)
{
    g_autofree char *folder = g_path_get_dirname(output);
    g_autoptr(GDir) entries =
        g_hash_table_add(s->folders, folder_of(output)) ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        mark m;
        if (!mark_read(&m, path))
            continue;
        add_output(s, m.name, m.in_place, path);
        add_output(s, m.name, m.anywhere, path);
    }
}

/* The first by name, so that all shards agree. A folder counts unless a sequence number names it.
 */
static void claim(const survey *s, job *j, const char *name, const char *photo)
{
    g_autofree char *key = g_strconcat(name, photo, NULL);
    const GPtrArray *paths = g_hash_table_lookup(s->outputs, key);
    const char *found = NULL;
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!g_hash_table_contains(s->claimed, path) && (!found || g_strcmp0(path, found) < 0) &&
            (share_folder(path, j->output) || !share_folder(j->plain_name, j->output)))
            found = path;
    }
    if (!found)
        return;
    g_hash_table_add(s->claimed, (char *)found);
    const gboolean is_here = g_str_has_prefix(found, "./") && !g_str_has_prefix(j->output, "./");
    g_free(j->output);
    j->output = g_strdup(is_here ? found + strlen("./") : found);
    j->is_skipped = TRUE;
}

void resume_marked(const options *o, const GPtrArray *jobs)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) outputs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) claimed = g_hash_table_new(g_str_hash, g_str_equal);
    const survey s = {folders, outputs, claimed};
    for (guint i = 0; i < jobs->len; i++) {
        const job *j = jobs->pdata[i];
        if (j->output) {
            read_folder_of(&s, j->output);
            read_folder_of(&s, j->plain_name);
        }
    }
    if (g_hash_table_size(outputs) == 0)
        return;

    /* A copy of a photo must not take the output of one that is still in its place. */
    g_autofree mark *marks = g_new(mark, jobs->len);
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        if (j->output) {
            marks[i] = mark_for(o, j);
            claim(&s, j, marks[i].name, marks[i].in_place);
        }
    }
    for (guint i = 0; i < jobs->len; i++) {
        job *j = jobs->pdata[i];
        if (j->output && !j->is_skipped)
            claim(&s, j, marks[i].name, marks[i].anywhere);
    }
}

/* ---- Others ---- */

/* By the sidecar, or by the camera, whose time an export may have kept. */
static gboolean may_be_taken_at(const job *j, GDateTime *time)
{
    const char *photo = j->input, *name = j->version.sidecar;
    g_autoptr(GBytes) sidecar = name ? mt_sidecar_file(name, NULL) : NULL;
    g_autoptr(mt_metadata) corrected = mt_metadata_read(photo, sidecar);
    GDateTime *taken = mt_metadata_get_info(corrected)->taken;
    if (!taken || g_date_time_equal(taken, time))
        return TRUE;
    g_autoptr(mt_metadata) cameras = mt_metadata_read(photo, NULL);
    taken = mt_metadata_get_info(cameras)->taken;
    return taken && g_date_time_equal(taken, time);
}

/* Copying may have lost the mark. The file then counts, unless its Exif says otherwise. */
gboolean may_be_output_of(const options *o, const job *j, const char *path)
{
    mark found;
    if (mark_read(&found, path)) {
        const mark own = mark_for(o, j);
        return g_str_equal(found.in_place, own.in_place) ||
               g_str_equal(found.anywhere, own.anywhere);
    }
    g_autoptr(mt_metadata) metadata = mt_metadata_read(path, NULL);
    const mt_photo_info *info = mt_metadata_get_info(metadata);
    /* --update replaces only what is known to be an export. */
    if ((*info->make || (o->update && is_outdated(o, j, path))) && !is_exported(metadata))
        return FALSE;
    return !info->taken || may_be_taken_at(j, info->taken);
}

/* ---- Changed sidecars ---- */

static gboolean is_newer(const char *path, const char *other)
{
    GStatBuf first, second;
    return path && g_stat(path, &first) == 0 && g_stat(other, &second) == 0 &&
           (first.st_mtim.tv_sec != second.st_mtim.tv_sec
                ? first.st_mtim.tv_sec > second.st_mtim.tv_sec
                : first.st_mtim.tv_nsec > second.st_mtim.tv_nsec);
}

/* The mark also shows a sidecar that was deleted, or restored with its old time. */
gboolean is_outdated(const options *o, const job *j, const char *output)
{
    mark found;
    return is_newer(j->version.sidecar, output) ||
           (mark_read(&found, output) && !g_str_equal(found.anywhere, mark_for(o, j).anywhere));
}
