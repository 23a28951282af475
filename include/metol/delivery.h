/* Export presets and the names of exports. A part of metol.h, whose rules for ownership and threads
 * hold here too.
 *
 *     preset = mt_export_preset_load("web", &error);
 *     stem   = mt_export_name(context, preset->pattern, &subject, &error);
 *     pipe   = mt_pipe_new_for_export(context, photo, edit, preset, &error);
 *     mt_pipe_export(pipe, path, &preset->options, NULL, &error); */
#pragma once

/* ---- Presets ---- */

typedef enum {
    MT_UNIT_PIXELS,
    MT_UNIT_CENTIMETRES,
    MT_UNIT_INCHES,
} mt_unit;

typedef enum {
    MT_SHARPEN_NONE,
    MT_SHARPEN_LOW,
    MT_SHARPEN_STANDARD,
    MT_SHARPEN_HIGH,
} mt_sharpening;

/* Only the library allocates it. It owns its texts, which are from g_malloc(); NULL or empty means
 * none. The members may be changed directly, or by mt_export_preset_set(). */
typedef struct {
    char *folder;    /* may have variables; a relative one lies in the photo's folder */
    char *pattern;   /* the name within that, without an extension; at first "$(FILE_NAME)" */
    char *extension; /* without its dot; at first "jpg" */
    mt_scaling scaling;
    /* Unless the unit is pixels, the picture is enlarged or reduced to fit this paper, either way
     * round, at options.resolution. The box in `scaling` then does not count. */
    mt_unit unit;
    double paper_width, paper_height;
    mt_sharpening sharpening; /* after scaling */
    char *profile;            /* a type such as "srgb", or the path of an .icc or .icm file */
    char *intent;             /* such as "perceptual" */
    char *style;              /* as for mt_edit_apply_style(), added to the edit */
    char *watermark;          /* text with variables, or the name of an .svg or .png file */
    mt_export_options options;
} mt_export_preset;

mt_export_preset *mt_export_preset_new(void);
mt_export_preset *mt_export_preset_copy(const mt_export_preset *preset);
void mt_export_preset_free(mt_export_preset *preset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_export_preset, mt_export_preset_free)

/* By the keys and values of exports.ini, such as "size" and "15x10cm". docs/presets.md has them. */
gboolean mt_export_preset_set(mt_export_preset *preset, const char *key, const char *value,
                              GError **error);
/* NULL if there is no such key. Free with g_free. */
char *mt_export_preset_get(const mt_export_preset *preset, const char *key);

/* The user's presets, in ~/.config/metol/exports.ini. Free the names with g_strfreev. */
char **mt_list_export_presets(GError **error);
mt_export_preset *mt_export_preset_load(const char *name, GError **error);
/* In place of any with that name. */
gboolean mt_export_preset_save(const mt_export_preset *preset, const char *name, GError **error);
gboolean mt_export_preset_delete(const char *name, GError **error);

/* As mt_pipe_new(), with the preset's size, sharpening, profile, style and watermark. The edit
 * stays as it is, and its own overrides come before the preset's profile. */
mt_pipe *mt_pipe_new_for_export(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                                const mt_export_preset *preset, GError **error);

/* Says that the pipe's next export is the last use of its photo, and of that photo's edits and
 * pipes, which may then only be freed. The export gives the samples' memory back once it is past
 * them. */
void mt_pipe_use_up_photo(mt_pipe *pipe, mt_photo *photo);

/* ---- Keeping a GPU busy through a batch ---- */

/* While the last rows of an export come from a device and are encoded, that device has no work.
 * `func` is then called on the exporting thread, and may use the context for another pipe. It is
 * not called on the CPU, under a memory budget, or while times are taken. */
void mt_pipe_when_idle(mt_pipe *pipe, void (*func)(void *data), void *data);
/* Has the device compute the picture for a later export with this name and these options, and keep
 * it if there is room. */
gboolean mt_pipe_compute_ahead(mt_pipe *pipe, const char *name, const mt_export_options *options,
                               GError **error);

/* ---- Names ---- */

/* One version of a photo, in a run of exports. */
typedef struct {
    const char *path;
    GBytes *sidecar; /* or NULL */
    int version;
    gboolean has_other_versions;
    int sequence;                   /* from 1 */
    GDateTime *start;               /* of the run; default: now */
    const mt_export_preset *preset; /* for the sizes; or NULL */
    /* Variables such as WIDTH.EXPORT open the photo. Its edit is the sidecar's, unless this is set.
     */
    mt_edit *(*make_edit)(mt_context *context, const mt_photo *photo, void *data, GError **error);
    void *data;
    MT_RESERVED(4);
} mt_export_subject;

/* A path in which darktable's variables are replaced; docs/batches.md lists them. Text from a photo
 * stays within one part of the path. An empty last part becomes the photo's name. A further version
 * gets its number, as in NAME_01, unless the pattern has VERSION or SEQUENCE. Free with g_free. */
char *mt_export_name(mt_context *context, const char *pattern, const mt_export_subject *subject,
                     GError **error);
