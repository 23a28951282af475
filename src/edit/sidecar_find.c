/* Which sidecar is a photo's. darktable's NAME.ext.xmp says so by its name. Other programs write
 * NAME.xmp, which a raw and the camera's JPEG may have to share. */
#include <string.h>

#include "edit/sidecar.h"

/* Without the dot; empty if there is none. */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

/* Whether a file with this stem has the given extension or, if that is NULL, a raw's. */
static gboolean has_sibling(const char *stem, const char *extension)
{
    g_autofree char *folder = g_path_get_dirname(stem), *base = g_path_get_basename(stem);
    g_autofree char *prefix = g_strconcat(base, ".", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, prefix) || extension_of(name) != name + strlen(prefix))
            continue;
        if (extension ? g_ascii_strcasecmp(extension_of(name), extension) == 0
                      : mt_is_raw_name(name))
            return TRUE;
    }
    return FALSE;
}

/* The name of the file that it says it describes, if that is a photo's. Free with g_free. */
static char *described_file(const xmlNode *root)
{
    g_autofree char *name = mt_xmp_text(root, "xmpMM:DerivedFrom");
    if (name && mt_is_photo_name(name))
        return g_steal_pointer(&name);
    g_autofree char *extension = mt_xmp_text(root, "photoshop:SidecarForExtension");
    return extension ? g_strconcat(".", extension, NULL) : NULL;
}

/* 1 for the edit of a raw, 0 for that of a picture, and -1 if its history does not tell. */
static int is_of_raw(const GPtrArray *items)
{
    int answer = -1;
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *operation = mt_xmp_text(items->pdata[i], "operation");
        if (g_strcmp0(operation, MT_RAW_ONLY_MODULE) == 0)
            mt_xmp_int(items->pdata[i], "enabled", &answer, NULL);
    }
    return answer;
}

/* Stars and keywords alone hold for all of them. A damaged file is reported when it is read. */
static gboolean holds_anothers_edit(const char *sidecar, const char *stem, const char *photo)
{
    g_autoptr(GBytes) contents = mt_sidecar_file(sidecar, NULL);
    g_autoptr(xmlDoc) document = contents ? mt_xmp_parse(contents, NULL) : NULL;
    if (!document || !mt_is_photo_name(photo))
        return FALSE;
    const xmlNode *root = mt_xmp_root(document);
    g_autoptr(GPtrArray) items = mt_xmp_array(root, "history");
    g_autoptr(GPtrArray) old_items = mt_xmp_array(root, "history_operation");
    if (items->len + old_items->len == 0)
        return FALSE;

    const gboolean is_raw = mt_is_raw_name(photo);
    g_autofree char *described = described_file(root);
    if (described)
        return g_ascii_strcasecmp(extension_of(described), extension_of(photo)) != 0 &&
               (mt_is_raw_name(described) != is_raw || has_sibling(stem, extension_of(described)));
    const int of_raw = is_of_raw(items);
    return of_raw >= 0 ? (of_raw > 0) != is_raw : !is_raw && has_sibling(stem, NULL);
}

char *mt_sidecar_find(const char *photo_path)
{
    const char *extension = extension_of(photo_path);
    g_autofree char *stem =
        *extension ? g_strndup(photo_path, extension - 1 - photo_path) : g_strdup(photo_path);
    const char *const bases[] = {photo_path, stem}, *const extensions[] = {".xmp", ".XMP"};
    for (int i = 0; i < 4; i++) {
        g_autofree char *path = g_strconcat(bases[i / 2], extensions[i % 2], NULL);
        /* A link that leads nowhere stands for an edit that cannot be had, not for none. */
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_SYMLINK) &&
            (bases[i / 2] == photo_path || !holds_anothers_edit(path, stem, photo_path)))
            return g_steal_pointer(&path);
    }
    return NULL;
}
