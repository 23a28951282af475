/* A photo's versions, as files. */
#include <string.h>

#include "edit/saving.h"
#include "metol/error.h"

char *mt_sidecar_path(const char *photo_path, int version)
{
    if (version == 0)
        return g_strconcat(photo_path, ".xmp", NULL);
    const char *dot = strrchr(photo_path, '.');
    if (!dot || strchr(dot, '/'))
        dot = strchr(photo_path, '\0');
    return g_strdup_printf("%.*s_%02d%s.xmp", (int)(dot - photo_path), photo_path, version, dot);
}

static gboolean exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* NAME_01.ext.xmp is the sidecar of NAME_01.ext, if there is such a photo. */
static gboolean is_anothers(const char *sidecar)
{
    g_autofree char *photo = g_strndup(sidecar, strlen(sidecar) - strlen(".xmp"));
    return exists(photo);
}

char *mt_sidecar_find_version(const char *photo_path, int version)
{
    if (version == 0)
        return mt_sidecar_find(photo_path);
    g_autofree char *path = mt_sidecar_path(photo_path, version);
    return exists(path) && !is_anothers(path) ? g_steal_pointer(&path) : NULL;
}

/* ---- Annotating ---- */

typedef struct {
    const char *photo_path;
    int version;
    const mt_metadata *file;
    const mt_annotation_change *change;
} annotating;

/* Another program's NAME.xmp is only the start of NAME.ext.xmp, and stays as it is. */
static gboolean try_to_annotate(const void *data, GError **error)
{
    const annotating *a = data;
    g_autofree char *path = mt_sidecar_path(a->photo_path, a->version);
    g_autofree char *found = mt_sidecar_find_version(a->photo_path, a->version);
    if (!found && a->version != 0)
        return mt_fail(error, MT_ERROR_USAGE, "'%s' has no version %d", a->photo_path, a->version);
    g_autoptr(GBytes) old = found ? mt_sidecar_file(found, error) : NULL;
    if (found && !old)
        return FALSE;
    g_autoptr(GBytes) new =
        mt_sidecar_annotate(old && g_bytes_get_size(old) ? old : NULL, a->file, a->change, error);
    if (!new)
        g_prefix_error(error, "cannot update '%s': ", path);
    return new &&mt_sidecar_replace(path, g_strcmp0(found, path) == 0 ? old : NULL, new, error);
}

gboolean mt_annotate(const char *photo_path, int version, const mt_annotation_change *change,
                     GError **error)
{
    if (!exists(photo_path))
        return mt_fail(error, MT_ERROR_INPUT, "there is no photo '%s'", photo_path);
    g_autoptr(mt_metadata) file = mt_metadata_read(photo_path, NULL);
    return mt_save_in_turn(try_to_annotate, &(annotating){photo_path, version, file, change},
                           error);
}

/* ---- Making and removing ---- */

typedef struct {
    const char *photo_path;
    GBytes *sidecar;
    int *version; /* the last that was tried */
} adding;

static gboolean try_to_add(const void *data, GError **error)
{
    const adding *a = data;
    g_autofree char *path = NULL;
    do {
        g_free(path);
        path = mt_sidecar_path(a->photo_path, ++*a->version);
    } while (exists(path) || is_anothers(path));
    return mt_sidecar_replace(path, NULL, a->sidecar, error);
}

int mt_sidecar_add_version(const char *photo_path, GBytes *sidecar, const char *name,
                           GError **error)
{
    g_autoptr(mt_metadata) file = mt_metadata_read(photo_path, NULL);
    const mt_annotation_change naming = {.version_name = name ? name : ""};
    g_autoptr(GBytes) copy = mt_sidecar_annotate(sidecar, file, &naming, error);
    g_autoptr(mt_photo_files) files = mt_photo_files_read(photo_path);
    g_autofree char *first = mt_sidecar_path(photo_path, files->versions[0]);
    if (!copy || (!exists(first) && !mt_annotate(photo_path, 0, &(mt_annotation_change){0}, error)))
        return 0;
    int version = files->versions[files->version_count - 1];
    return mt_save_in_turn(try_to_add, &(adding){photo_path, copy, &version}, error) ? version : 0;
}

gboolean mt_sidecar_remove_version(const char *photo_path, int version, GError **error)
{
    g_autoptr(mt_photo_files) files = mt_photo_files_read(photo_path);
    gboolean has_it = FALSE;
    for (int i = 0; i < files->version_count; i++)
        has_it |= files->versions[i] == version;
    if (!has_it)
        return mt_fail(error, MT_ERROR_USAGE, "'%s' has no version %d", photo_path, version);
    if (files->version_count == 1)
        return mt_fail(error, MT_ERROR_USAGE, "'%s' has only one version", photo_path);
    g_autofree char *path = mt_sidecar_path(photo_path, version);
    g_autoptr(GBytes) seen = mt_sidecar_file(path, error);
    return seen && mt_sidecar_replace(path, seen, NULL, error);
}
