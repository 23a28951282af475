#include "selection.h"

#include <glib/gstdio.h>

struct selector {
    const options *o;
    GHashTable *folders; /* a path -> the array that owns its photos */
    GHashTable *photos;  /* a path -> mt_photo_files */
};

selector *selector_new(const options *o)
{
    const selector s = {
        o,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new(g_str_hash, g_str_equal)};
    return g_memdup2(&s, sizeof s);
}

void selector_free(selector *s)
{
    g_hash_table_unref(s->photos);
    g_hash_table_unref(s->folders);
    g_free(s);
}

/* NULL for a name that no listing has, such as a hidden one. */
static const mt_photo_files *listed_files(const selector *s, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    GPtrArray *photos =
        g_hash_table_contains(s->folders, folder) ? NULL : mt_list_photos(folder, NULL);
    for (guint i = 0; photos && i < photos->len; i++)
        g_hash_table_insert(s->photos, ((mt_photo_files *)photos->pdata[i])->path,
                            photos->pdata[i]);
    if (photos)
        g_hash_table_insert(s->folders, g_strdup(folder), photos);
    g_autofree char *key = g_build_filename(folder, name, NULL);
    return g_hash_table_lookup(s->photos, key);
}

static gboolean filters(const selection *wanted)
{
    return wanted->has_stars || wanted->labels || wanted->skip_rejected;
}

/* A photo that is missing, or whose sidecar cannot be read, is let through to fail with the cause.
 */
static gboolean is_wanted(const selection *wanted, const char *path, const char *sidecar)
{
    if (!filters(wanted))
        return TRUE;
    g_autoptr(GBytes) contents = sidecar ? mt_sidecar_file(sidecar, NULL) : NULL;
    g_autoptr(mt_metadata) file = mt_metadata_read(path, NULL);
    g_autoptr(mt_annotations) a = mt_annotations_read(contents, file);
    if (a->is_damaged || (sidecar && !contents) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    return (!wanted->skip_rejected || a->rating != MT_REJECTED) &&
           (!wanted->has_stars ||
            (a->rating >= wanted->least_stars && a->rating <= wanted->most_stars)) &&
           (!wanted->labels || wanted->labels & (a->labels ? a->labels : NO_LABEL));
}

/* A camera's JPEG is culled with its raw, unless it has a sidecar of its own. */
static gboolean is_wanted_with_raw(const selector *s, const char *path)
{
    const mt_photo_files *raw = listed_files(s, path);
    for (int i = 0; raw && i < raw->version_count; i++) {
        g_autofree char *sidecar = mt_sidecar_find_version(path, raw->versions[i]);
        if (is_wanted(&s->o->selection, path, sidecar))
            return TRUE;
    }
    return !raw;
}

static gboolean is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* A named sidecar may be that of one of the photo's own versions. */
static int number_of_named(const mt_photo_files *files, const char *sidecar)
{
    for (int i = 0; i < files->version_count; i++) {
        g_autofree char *own = mt_sidecar_path(files->path, files->versions[i]);
        if (is_same_file(own, sidecar))
            return files->versions[i];
    }
    return files->versions[0];
}

/* darktable-cli exports only a photo's first version. */
static int versions_wanted(const options *o, const mt_photo_files *files, gboolean is_from_folder)
{
    if (o->sidecar)
        return number_of_named(files, o->sidecar);
    int versions = o->selection.versions;
    if (versions == VERSIONS_THAT_SUIT) {
        const gboolean has_room = o->output_kind == OUTPUT_FOLDER ||
                                  o->output_kind == OUTPUT_PATTERN ||
                                  (o->output_kind == OUTPUT_NONE && o->export_presets);
        const gboolean is_for_one = o->bare || o->write_sidecar || o->print_edit || o->as_darktable;
        versions = !is_for_one && (is_from_folder || has_room) ? VERSIONS_ALL : VERSIONS_FIRST;
    }
    return versions == VERSIONS_FIRST ? files->versions[0] : versions;
}

static void clear_version(void *data)
{
    g_free(((version *)data)->sidecar);
}

GArray *selector_choose(selector *s, const char *path, gboolean is_from_folder)
{
    const options *o = s->o;
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(version));
    g_array_set_clear_func(chosen, clear_version);
    if (is_stream(path))
        return g_array_append_vals(chosen, &(version){.sidecar = g_strdup(o->sidecar)}, 1);

    const mt_photo_files *listed = is_from_folder || o->inputs[1] ? listed_files(s, path) : NULL;
    g_autoptr(mt_photo_files) read = listed ? NULL : mt_photo_files_read(path);
    const mt_photo_files *files = listed ? listed : read;
    const int wanted = versions_wanted(o, files, is_from_folder);
    for (int i = 0; i < files->version_count && !(files->raw && o->selection.prefer_raw); i++) {
        const int number = files->versions[i];
        if (wanted != VERSIONS_ALL && wanted != number)
            continue;
        g_autofree char *own = mt_sidecar_find_version(path, number);
        if (files->raw && !own && filters(&o->selection) ? is_wanted_with_raw(s, files->raw)
                                                         : is_wanted(&o->selection, path, own))
            g_array_append_vals(chosen,
                                &(version){number, files->version_count > 1,
                                           g_strdup(o->sidecar ? o->sidecar : own)},
                                1);
    }
    return chosen;
}
