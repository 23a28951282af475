/* Which of a folder's files belong together, told from their names alone. */
#include <stdlib.h>
#include <string.h>

#include "metol/metol.h"

enum {
    MOST_DIGITS = 4 /* of a version; longer numbers are dates or counters */
};

/* A picture, whether or not Metol reads it. */
typedef struct {
    const char *name;
    GArray *versions;    /* those that have a sidecar */
    GPtrArray *sidecars; /* their names */
    GPtrArray *siblings; /* all pictures with its stem, itself among them; borrowed */
} picture;

typedef struct {
    const char *folder;
    GPtrArray *names;     /* sorted */
    GHashTable *pictures; /* by name */
    GHashTable *stems;    /* a name without its extension -> GPtrArray of pictures */
} listing;

static void free_picture(void *data)
{
    picture *p = data;
    g_array_unref(p->versions);
    g_ptr_array_unref(p->sidecars);
    g_free(p);
}

static void listing_clear(listing *l)
{
    g_hash_table_unref(l->stems);
    g_hash_table_unref(l->pictures);
    g_ptr_array_unref(l->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(listing, listing_clear)

static char *stem_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? g_strndup(name, dot - name) : g_strdup(name);
}

static gboolean has_extension(const char *name, const char *const *extensions)
{
    const char *dot = strrchr(name, '.');
    while (dot && *extensions && g_ascii_strcasecmp(dot + 1, *extensions) != 0)
        extensions++;
    return dot && *extensions;
}

/* ---- Pairs ---- */

/* The raw that the camera wrote together with this picture, or NULL. */
static const picture *raw_of(const picture *p)
{
    static const char *const of_cameras[] = {"jpg", "jpeg", "heic", "heif", "hif", NULL};
    for (guint i = 0; i < p->siblings->len && has_extension(p->name, of_cameras); i++)
        if (mt_is_raw_name(((const picture *)p->siblings->pdata[i])->name))
            return p->siblings->pdata[i];
    return NULL;
}

/* The picture that all with this stem belong to, or NULL if they are several photos. */
static picture *sole_photo(const GPtrArray *siblings)
{
    picture *found = NULL;
    for (guint i = 0; siblings && i < siblings->len; i++) {
        if (raw_of(siblings->pdata[i]))
            continue;
        if (found)
            return NULL;
        found = siblings->pdata[i];
    }
    return found;
}

/* ---- Sidecars ---- */

/* NAME.ext for NAME_01.ext, if the number is spelled as darktable spells it; or NULL. */
static picture *original_of(const listing *l, const char *name, int *version)
{
    const char *dot = strrchr(name, '.'), *digits = dot;
    while (digits && digits > name && g_ascii_isdigit(digits[-1]))
        digits--;
    if (!dot || digits == name || digits[-1] != '_' || dot - digits < 2 ||
        dot - digits > MOST_DIGITS || (dot - digits > 2 && *digits == '0'))
        return NULL;
    *version = (int)g_ascii_strtoll(digits, NULL, 10);
    g_autofree char *original = g_strdup_printf("%.*s%s", (int)(digits - 1 - name), name, dot);
    return *version > 0 ? g_hash_table_lookup(l->pictures, original) : NULL;
}

static void add_sidecar(const listing *l, const char *name)
{
    g_autofree char *subject = stem_of(name);
    int version = 0;
    picture *owner = g_hash_table_lookup(l->pictures, subject);
    if (!owner && g_str_has_suffix(name, ".xmp"))
        owner = original_of(l, subject, &version);
    if (owner)
        g_array_append_val(owner->versions, version);
    else
        owner = sole_photo(g_hash_table_lookup(l->stems, subject));
    if (owner)
        g_ptr_array_add(owner->sidecars, (char *)name);
}

/* ---- The folder ---- */

static void add_picture(const listing *l, const char *name)
{
    g_autofree char *stem = stem_of(name);
    if (!g_hash_table_contains(l->stems, stem))
        g_hash_table_insert(l->stems, g_strdup(stem), g_ptr_array_new());
    const picture p = {name, g_array_new(FALSE, FALSE, sizeof(int)), g_ptr_array_new(),
                       g_hash_table_lookup(l->stems, stem)};
    picture *copy = g_memdup2(&p, sizeof p);
    g_ptr_array_add(p.siblings, copy);
    g_hash_table_insert(l->pictures, (char *)name, copy);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* With a `wanted` name, only those that begin like it are read, and it counts as a picture. */
static gboolean listing_init(listing *l, const char *folder, const char *wanted, GError **error)
{
    *l = (listing){
        folder, g_ptr_array_new_with_free_func(g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_picture),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    g_autofree char *prefix = stem_of(wanted ? wanted : "");
    if (wanted)
        g_ptr_array_add(l->names, g_strdup(wanted));
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (wanted ? g_str_has_prefix(name, prefix) && !g_str_equal(name, wanted) : *name != '.')
            g_ptr_array_add(l->names, g_strdup(name));
    g_ptr_array_sort(l->names, by_name);
    for (guint i = 0; i < l->names->len; i++) {
        const char *name = l->names->pdata[i];
        if (mt_is_photo_name(name) || mt_is_unreadable_picture_name(name) ||
            g_strcmp0(name, wanted) == 0)
            add_picture(l, name);
    }
    for (guint i = 0; i < l->names->len; i++)
        if (has_extension(l->names->pdata[i], (const char *const[]){"xmp", NULL}))
            add_sidecar(l, l->names->pdata[i]);
    return entries != NULL;
}

/* ---- A photo ---- */

static void add_path(GStrvBuilder *paths, const listing *l, const char *name)
{
    g_autofree char *path = g_build_filename(l->folder, name, NULL);
    g_strv_builder_add(paths, path);
}

static int by_number(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Version 0 may have both an .xmp and an .XMP. */
static void list_versions(mt_photo_files *files, const picture *p)
{
    g_array_sort(p->versions, by_number);
    files->versions = g_new0(int, p->versions->len + 1);
    for (guint i = 0; i < p->versions->len; i++) {
        const int version = g_array_index(p->versions, int, i);
        if (i == 0 || version != files->versions[files->version_count - 1])
            files->versions[files->version_count++] = version;
    }
    files->version_count = MAX(files->version_count, 1);
}

static mt_photo_files *describe(const listing *l, const picture *p)
{
    mt_photo_files *files = g_new0(mt_photo_files, 1);
    const picture *raw = raw_of(p);
    files->path = g_build_filename(l->folder, p->name, NULL);
    files->raw = raw ? g_build_filename(l->folder, raw->name, NULL) : NULL;
    list_versions(files, p);

    g_autoptr(GStrvBuilder) companions = g_strv_builder_new(), belongings = g_strv_builder_new();
    for (guint i = 0; i < p->siblings->len; i++) {
        const picture *sibling = p->siblings->pdata[i];
        const gboolean is_companion = raw_of(sibling) == p;
        if (is_companion) {
            add_path(companions, l, sibling->name);
            add_path(belongings, l, sibling->name);
        }
        for (guint k = 0; k < sibling->sidecars->len && (is_companion || sibling == p); k++)
            add_path(belongings, l, sibling->sidecars->pdata[k]);
    }
    files->companions = g_strv_builder_end(companions);
    files->belongings = g_strv_builder_end(belongings);
    return files;
}

GPtrArray *mt_list_photos(const char *folder, GError **error)
{
    g_auto(listing) l;
    if (!listing_init(&l, folder, NULL, error))
        return NULL;
    GPtrArray *photos = g_ptr_array_new_with_free_func((GDestroyNotify)mt_photo_files_free);
    for (guint i = 0; i < l.names->len; i++) {
        if (!mt_is_photo_name(l.names->pdata[i]))
            continue;
        mt_photo_files *files = describe(&l, g_hash_table_lookup(l.pictures, l.names->pdata[i]));
        if (g_file_test(files->path, G_FILE_TEST_IS_DIR))
            mt_photo_files_free(files);
        else
            g_ptr_array_add(photos, files);
    }
    return photos;
}

mt_photo_files *mt_photo_files_read(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_auto(listing) l;
    listing_init(&l, folder, name, NULL);
    return describe(&l, g_hash_table_lookup(l.pictures, name));
}

void mt_photo_files_free(mt_photo_files *files)
{
    if (!files)
        return;
    g_free(files->path);
    g_free(files->raw);
    g_free(files->versions);
    g_strfreev(files->companions);
    g_strfreev(files->belongings);
    g_free(files);
}
