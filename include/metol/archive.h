/* Photos as they lie in folders: their files, their versions, and what has been noted about them.
 * A part of metol.h, whose rules for ownership and threads hold here too. Nothing here decodes a
 * photo, and a `sidecar` of NULL stands for an empty one. */
#pragma once

/* ---- A folder's photos ---- */

typedef struct {
    char *path;
    char *raw; /* for the JPEG of a pair, the raw's path; otherwise NULL */
    /* The numbers of its versions, rising; at least one. As in darktable, 0 is among them unless
     * only others have sidecars. */
    int *versions, version_count;
    /* Paths that end with NULL: the camera's JPEG or HEIF beside a raw; and all files that go where
     * the photo goes, which are those and every sidecar that no other photo needs. */
    char **companions, **belongings;
} mt_photo_files;

/* An array of mt_photo_files *, by name, without hidden files. It reads only the folder's names.
 * Free with g_ptr_array_unref. */
GPtrArray *mt_list_photos(const char *folder, GError **error);
/* The same for one photo, at the cost of its whole folder. Never NULL. */
mt_photo_files *mt_photo_files_read(const char *path);
void mt_photo_files_free(mt_photo_files *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_photo_files, mt_photo_files_free)

/* ---- Versions, which darktable calls duplicates. Each is a sidecar. ---- */

/* Where a version is saved: NAME.ext.xmp for 0, NAME_01.ext.xmp for 1. Free with g_free. */
char *mt_sidecar_path(const char *photo_path, int version);
/* Where it is read from, or NULL. For 0 this is mt_sidecar_find(). Free with g_free. */
char *mt_sidecar_find_version(const char *photo_path, int version);
/* Stores a copy of `sidecar` as a new version, whose `name` may be NULL. Returns its number, or 0
 * after an error. A first version without a sidecar gets one, since it would otherwise vanish. */
int mt_sidecar_add_version(const char *photo_path, GBytes *sidecar, const char *name,
                           GError **error);
/* Deletes its sidecar. Fails with MT_ERROR_USAGE for a photo's only version. */
gboolean mt_sidecar_remove_version(const char *photo_path, int version, GError **error);

/* ---- Annotations: stars, labels, texts and keywords, stored as darktable stores them ---- */

typedef enum {
    MT_LABEL_RED = 1 << 0,
    MT_LABEL_YELLOW = 1 << 1,
    MT_LABEL_GREEN = 1 << 2,
    MT_LABEL_BLUE = 1 << 3,
    MT_LABEL_PURPLE = 1 << 4,
    MT_ALL_LABELS = (1 << 5) - 1,
} mt_label;

/* Such as "red"; NULL unless it is a single label. */
const char *mt_label_name(mt_label label);

/* No member is NULL. Texts are UTF-8. */
typedef struct {
    int rating; /* 0 to 5 stars, or MT_REJECTED */
    mt_label labels;
    char *title, *description, *creator, *rights, *version_name;
    /* Sorted, and without darktable's internal ones. Bars part the levels: "places|France". */
    char **keywords;
    /* Changes when the edit does, and not with these others. Empty if there is no edit. */
    char *edit_digest;
    gboolean is_edited;  /* its history has more than what darktable applies by itself */
    gboolean is_damaged; /* the sidecar cannot be read, and has added nothing to these */
} mt_annotations;

/* What the sidecar says, and where that is silent, what the photo's own file does. `file` may be
 * NULL. Never fails. */
mt_annotations *mt_annotations_read(GBytes *sidecar, const mt_metadata *file);
void mt_annotations_free(mt_annotations *annotations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_annotations, mt_annotations_free)

/* Zero changes nothing. What is both removed and added stays. */
typedef struct {
    gboolean sets_rating;
    int rating;
    mt_label add_labels, remove_labels;
    const char *title, *description, *creator, *rights, *version_name; /* "" removes one */
    /* They end with NULL. As in darktable, a comma parts two keywords. */
    const char *const *add_keywords, *const *remove_keywords;
    MT_RESERVED(8);
} mt_annotation_change;

/* The sidecar after the change, with all else in it kept. darktable forgets a file's own
 * annotations once there is a sidecar, so those of `file`, unless it is NULL, are copied in. */
GBytes *mt_sidecar_annotate(GBytes *sidecar, const mt_metadata *file,
                            const mt_annotation_change *change, GError **error);
/* The same on disk, as by mt_sidecar_replace(). What others save meanwhile is kept. */
gboolean mt_annotate(const char *photo_path, int version, const mt_annotation_change *change,
                     GError **error);
/* `sidecar`, the file now at `path`, with the labels, texts and keywords that it has lost of
 * Metol's last saves there; NULL if it has lost none. See mt_sidecar_find_loss() for the rest. */
GBytes *mt_sidecar_recover_annotations(const char *path, GBytes *sidecar);

/* ---- For display ---- */

/* What the file says of the shot, as a label and then a value for each fact that it has, such as
 * "Aperture" and "f/2.8". Free with g_strfreev. */
char **mt_metadata_describe(const mt_metadata *metadata);
/* The adjustments that Lightroom has stored in a sidecar, in words such as "exposure" or "crop".
 * Metol applies none of them. Empty once the sidecar has an edit. Free with g_strfreev. */
char **mt_sidecar_list_lightroom_settings(GBytes *sidecar);
