/* libmetol: develops raw photographs.
 *
 *     context = mt_context_new(&(mt_settings){0}, &error);
 *     photo   = mt_photo_open(context, "photo.nef", &error);
 *     edit    = mt_edit_load(context, photo, "photo.nef.xmp", &error);
 *     pipe    = mt_pipe_new(context, photo, edit, &(mt_scaling){.max_width = 2048}, &error);
 *     mt_pipe_export(pipe, "photo.jpg", &(mt_export_options){0}, NULL, &error);
 *
 * Options: in every options struct, zero means the default. Later versions may append members to
 * the structs that the library hands out by pointer.
 * Errors: a function with a GError returns NULL or FALSE when it sets one.
 * Ownership: what a _new, _open, _read or _load function returns is the caller's, and works with
 * g_autoptr(). A context outlives its edits and pipes, and so does a photo. Other arguments are
 * only used during the call.
 * Threads: a context, with its edits and pipes, is used by one thread at a time. Contexts share
 * nothing. A photo never changes, so any thread and any context may use it. Functions that take
 * none of these run on any thread. */
#pragma once

#include <stdio.h>

#include "types.h"

G_BEGIN_DECLS

const char *mt_version(void);
/* The installed raw decoders, with their versions. Free with g_strfreev. */
char **mt_list_decoders(void);

/* ---- Parameters ---- */

/* The values that a field takes, in words: "-18 .. 18 EV" or "clip, opposed". Free with g_free. */
char *mt_param_describe_values(const mt_param *param);
/* The field's default, as mt_edit_set() would take it. Free with g_free. */
char *mt_param_describe_default(const mt_param *param);

/* ---- Context: the modules, the device and the resources that rendering may use. ---- */

/* Gets one line, without its newline, on the thread that called into the library. */
typedef void (*mt_log_func)(mt_log_topic topic, const char *line, void *user_data);

typedef struct {
    const char *device;     /* "auto" (a real GPU, else the CPU), "cpu", "opencl" or "opencl:N" */
    const char *vectors;    /* "generic", "avx2" or "avx512"; default: the widest that runs */
    int threads;            /* default: one per core */
    int memory_mb;          /* a budget for the process; default: none */
    int tile_size;          /* the side of a tile; default: chosen for the edit and the device */
    gboolean allow_missing; /* warn of what Metol lacks and go on, instead of failing */
    mt_log_func log;        /* default: silence */
    void *log_data;
    mt_log_topic log_topics; /* beside warnings */
    const char *const *conf; /* "KEY=VALUE" over the user's darktablerc; ends with NULL */
    const char *config_dir;  /* darktable's, with its styles; default: ~/.config/darktable */
    /* A photo without an edit gets the automatic presets that the user has made in darktable. */
    gboolean automatic_presets;
    MT_RESERVED(7);
} mt_settings;

typedef struct mt_context mt_context;

mt_context *mt_context_new(const mt_settings *settings, GError **error);
void mt_context_free(mt_context *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_context, mt_context_free)

/* One of darktable's preferences, or NULL; "configdir" gives their folder. Valid as long as the
 * context. */
const char *mt_context_conf(const mt_context *context, const char *key);

/* The names of all installed modules, in pipeline order. Free with g_strfreev. */
char **mt_context_list_modules(mt_context *context);
/* Valid as long as the context. */
const mt_module_info *mt_context_module(mt_context *context, const char *name, GError **error);

/* The values of mt_settings.vectors that this machine runs, narrowest first. Free with
 * g_strfreev. */
char **mt_list_vectors(void);

typedef struct {
    char *name, *platform, *driver;
    gboolean is_gpu;
    gboolean exact; /* its arithmetic passed the probe, so it gives the CPU's bits */
    guint64 memory;
} mt_device_info;

/* An array of mt_device_info *, indexed by the N of "opencl:N". Free with g_ptr_array_unref. */
GPtrArray *mt_context_list_devices(mt_context *context);
/* Whether it may render on one: that was named, or "auto" finds a GPU. */
gboolean mt_context_has_device(const mt_context *context);

/* ---- Photo: a decoded raw or picture, and its metadata. ---- */

mt_photo *mt_photo_open(mt_context *context, const char *path, GError **error);
/* From a file's contents. `name` is for messages. */
mt_photo *mt_photo_open_bytes(mt_context *context, GBytes *contents, const char *name,
                              GError **error);
/* The same from the rest of a stream. Under a memory budget, it goes through a temporary file. */
mt_photo *mt_photo_open_stream(mt_context *context, FILE *stream, const char *name, GError **error);
/* A photo that cannot be decoded within the memory budget fails to open, and the error says what
 * decoding needs. After this call it opens without its pixels instead, only for a pipe to refuse it
 * with what the whole export needs. */
void mt_context_defer_refusals(mt_context *context);
/* A copy of grey or RGB pixels, perhaps with alpha as a further channel. Without an ICC profile,
 * whole numbers are sRGB and floats are linear Rec. 709. */
mt_photo *mt_photo_new(mt_context *context, const mt_pixels *pixels, GBytes *icc, GError **error);
void mt_photo_free(mt_photo *photo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_photo, mt_photo_free)

/* What the file does not say is empty, or 0. Later versions may append fields. */
typedef struct {
    const char *make, *model, *lens; /* UTF-8 */
    double iso, aperture;
    double exposure_time, exposure_bias, focal_length; /* in s, EV and mm */
    GDateTime *taken;                                  /* the camera's clock as if UTC, or NULL */
    int width, height;                                 /* upright, before any edit */
    gboolean is_raw;
} mt_photo_info;

/* Valid as long as the photo. */
const mt_photo_info *mt_photo_get_info(const mt_photo *photo);

/* ---- A photo's file, without decoding it. ---- */

typedef struct mt_metadata mt_metadata;

/* Never fails: a file that cannot be read says nothing. `sidecar` may be NULL. */
mt_metadata *mt_metadata_read(const char *path, GBytes *sidecar);
void mt_metadata_free(mt_metadata *metadata);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_metadata, mt_metadata_free)

/* Without a size. Valid as long as the metadata. */
const mt_photo_info *mt_metadata_get_info(const mt_metadata *metadata);
/* By Exiv2's key, such as "Exif.Image.Artist" or "Xmp.dc.title"; or NULL. Free with g_free. */
char *mt_metadata_get_text(const mt_metadata *metadata, const char *key);

/* Whether a file name has the extension of a raw or of a picture that Metol reads. */
gboolean mt_is_photo_name(const char *name);
/* Whether it has that of a raw. */
gboolean mt_is_raw_name(const char *name);
/* Whether it has that of a picture that Metol does not read, such as GIF or JPEG 2000. */
gboolean mt_is_unreadable_picture_name(const char *name);
/* The preview in a raw, as a JPEG, TIFF or PNM file: the smallest of at least 300 pixels, or else
 * the largest. `orientation` gets Exif's number for it, 1 to 8. It decodes nothing, runs on any
 * thread, and fails with MT_ERROR_UNSUPPORTED if there is none. Free with g_bytes_unref. */
GBytes *mt_preview_read(const char *path, int *orientation, GError **error);
/* The same for another least size. */
GBytes *mt_preview_read_at_size(const char *path, int side, int *orientation, GError **error);

/* ---- Edit: which modules run, in which order, with which parameters. ---- */

typedef struct mt_edit mt_edit;

/* darktable's default edit for this photo. */
mt_edit *mt_edit_new(mt_context *context, const mt_photo *photo, GError **error);
/* An edit that only scales the file's values to 0..1 and turns it upright. Whatever modules are
 * then switched on, the picture keeps the photo's channels and profile. */
mt_edit *mt_edit_new_bare(mt_context *context, const mt_photo *photo, GError **error);
/* The edit in a darktable sidecar, in a picture that darktable exported, or in a file from
 * mt_edit_to_json(). */
mt_edit *mt_edit_load(mt_context *context, const mt_photo *photo, const char *sidecar,
                      GError **error);
void mt_edit_free(mt_edit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_edit, mt_edit_free)

/* Stores the edit as a sidecar, whole or not at all. The changes join the history of the file at
 * `path`, or else of the sidecar that the edit came from, and all else in that file is kept. If the
 * edit was loaded from that file or last saved to it, what others have saved there since is kept
 * too, as by mt_edit_merge(). The file is written as by mt_sidecar_replace(). */
gboolean mt_edit_save(const mt_edit *edit, const char *path, GError **error);

/* With named fields. Free with g_free. */
char *mt_edit_to_json(const mt_edit *edit);

typedef enum {
    MT_STYLE_APPEND,  /* as darktable-cli does: a module that is on gets a second instance */
    MT_STYLE_REPLACE, /* the style's modules replace the edit */
    MT_STYLE_MERGE,   /* each replaces the edit's instance of it */
} mt_style_mode;

/* Takes a .dtstyle by its path, or a style by its name among Metol's or darktable's, also those in
 * its database. One that Metol saved is never stacked on the edit: it merges, or replaces. */
gboolean mt_edit_apply_style(mt_edit *edit, const char *style, mt_style_mode mode, GError **error);

/* The sidecar that lies beside a photo, or NULL. Free with g_free. */
char *mt_sidecar_find(const char *photo_path);

/* Sets a field and switches its module on. `module` is "name" for its first instance, or
 * "name:number" or "name:label"; an unused number makes a new instance. `field` is "name" or
 * "name[index]", after "blend." for one of mt_blend_info(); `value` is a number, an enum's name, on
 * or off, text, or an array's numbers between commas. */
gboolean mt_edit_set(mt_edit *edit, const char *module, const char *field, const char *value,
                     GError **error);
/* A field's value, as text that mt_edit_set() turns into the same bits. For an instance that the
 * edit lacks, it is the default. Free with g_free. */
char *mt_edit_get(const mt_edit *edit, const char *module, const char *field, GError **error);
/* As mt_edit_set(), but for rendering only: the value is neither saved, printed nor embedded. */
gboolean mt_edit_override(mt_edit *edit, const char *module, const char *field, const char *value,
                          GError **error);
/* As mt_edit_get(), for the value that rendering uses: the override, if the field has one. */
char *mt_edit_get_overridden(const mt_edit *edit, const char *module, const char *field,
                             GError **error);

typedef enum {
    MT_OUTPUT_TYPE,   /* such as "srgb", "adobergb" or "file" */
    MT_OUTPUT_FILE,   /* the path of an ICC profile, for the type "file" */
    MT_OUTPUT_INTENT, /* such as "perceptual" */
} mt_profile_part;

/* Overrides a part of the choice of output profile. */
gboolean mt_edit_override_profile(mt_edit *edit, mt_profile_part part, const char *value,
                                  GError **error);
/* That part, as rendering uses it. Free with g_free. */
char *mt_edit_get_profile(const mt_edit *edit, mt_profile_part part, GError **error);

/* For HDR, and for mt_pipe_new() only: the tone mapper's highlights reach `peak` times white, from
 * 1 to 50, and its mid-tones stay. Only floats can hold them. */
gboolean mt_edit_override_peak(mt_edit *edit, double peak, GError **error);

gboolean mt_edit_enable(mt_edit *edit, const char *module, gboolean enabled, GError **error);
gboolean mt_edit_is_enabled(const mt_edit *edit, const char *module);

gboolean mt_edit_get_blend(const mt_edit *edit, const char *module, mt_blend_params *blend,
                           GError **error);
/* Also switches the module on. */
gboolean mt_edit_set_blend(mt_edit *edit, const char *module, const mt_blend_params *blend,
                           GError **error);

/* The ids of the edit's shapes, as int. Free with g_array_unref. */
GArray *mt_edit_list_shapes(const mt_edit *edit);
mt_shape *mt_edit_get_shape(const mt_edit *edit, int id, GError **error);
/* Adds a copy of the shape, in place of any with its id. */
gboolean mt_edit_set_shape(mt_edit *edit, const mt_shape *shape, GError **error);
/* A group that lists it then passes over it. */
void mt_edit_remove_shape(mt_edit *edit, int id);

/* ---- Pipe: an edit planned for one photo at one size. Later changes to the edit do not reach
 * it. ---- */

typedef struct {
    int max_width, max_height; /* the picture is fitted into this box; 0 leaves a side free */
    gboolean upscale;          /* also if that enlarges it */
    gboolean early; /* scale right after demosaicing: faster, and darktable's --hq false */
    gboolean draft; /* implies that, and lets a small picture be read straight off the mosaic */
    MT_RESERVED(2);
} mt_scaling;

typedef struct mt_pipe mt_pipe;

mt_pipe *mt_pipe_new(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                     const mt_scaling *scaling, GError **error);
void mt_pipe_free(mt_pipe *pipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_pipe, mt_pipe_free)

/* Is told the share of a render or an export that is done, and returns FALSE to make it fail with
 * MT_ERROR_CANCELLED. It is called from any of the context's threads, by one at a time. */
typedef gboolean (*mt_progress_func)(double done, void *user_data);
/* A pipe that was cancelled renders no more, unless it is updated. */
void mt_pipe_watch(mt_pipe *pipe, mt_progress_func progress, void *user_data);

/* Between the picture's pixels and the positions that shapes have, through every warp. */
mt_point mt_pipe_to_sensor(const mt_pipe *pipe, mt_point in_picture);
mt_point mt_pipe_from_sensor(const mt_pipe *pipe, mt_point share);

/* The whole picture's size and channels: grey or RGB, and then alpha if the photo has it. */
void mt_pipe_get_size(const mt_pipe *pipe, int *width, int *height, int *channels);
/* Fills `pixels` with its rectangle of the picture: the same bits as that part of the whole. */
gboolean mt_pipe_render(mt_pipe *pipe, const mt_pixels *pixels, GError **error);

typedef struct {
    const char *name;
    const char *extensions[3]; /* without the dot, the usual one first; ends with NULL */
    int bits[6];               /* the depths that it takes, the default first; ends with 0 */
    gboolean has_quality, has_alpha;
    int max_side;
} mt_format_info;

/* The installed output formats, as const mt_format_info *. Free with g_ptr_array_unref. */
GPtrArray *mt_list_formats(void);

/* An export carries the photo's metadata and its edit, but for the parts that are named. */
typedef enum {
    MT_OMIT_LOCATION = 1 << 0, /* coordinates and place names, and maker notes, which hide some */
    MT_OMIT_EDIT = 1 << 1,
    MT_OMIT_EXIF = 1 << 2,
    MT_OMIT_DESCRIPTIONS = 1 << 3, /* IPTC and XMP: titles, keywords, ratings and rights */
    MT_OMIT_ALL = 0xff,            /* only the colour profile stays */
} mt_omit;

/* At how many pixels JPEG and AVIF store colour. */
typedef enum {
    MT_CHROMA_444, /* all */
    MT_CHROMA_422, /* every other column */
    MT_CHROMA_420, /* every other column and row */
    MT_CHROMA_440, /* every other row; only in JPEG */
} mt_chroma;

typedef enum {
    MT_GREY_NEVER,
    MT_GREY_ALWAYS,
    MT_GREY_IF_NEUTRAL, /* if no pixel has colour, which costs a further render */
} mt_grey_choice;

typedef struct {
    int bits;           /* per channel; default: the format's first, or for a bare edit the
                           nearest to the photo's own */
    int quality;        /* 1 to 100, where the format has one; default: 95. WebP, AVIF and JPEG
                           XL are lossless at 100 */
    gboolean overwrite; /* otherwise an existing NAME.ext is kept, and NAME_01.ext written */
    mt_omit omit;
    gboolean compress; /* deflate a TIFF */
    double resolution; /* pixels per inch, which the file tells a printer; default: 300 */
    mt_chroma chroma;
    mt_grey_choice grey;  /* whether the file gets one channel */
    gboolean half_floats; /* for 16 bits of TIFF or JPEG XL */
    gboolean masks;       /* the modules' masks become pages of a TIFF, or channels of an OpenEXR */
    /* With highlights above white: as a gain map in JPEG, as floats where the samples are, and as
     * PQ in AVIF, HEIF, JPEG XL and PNG. White is at 203 cd/m². */
    gboolean hdr;
    int hdr_peak; /* 204 to 10000 cd/m²; default: 1000 */
    MT_RESERVED(4);
} mt_export_options;

/* Whether the extension of `path` names a format that takes these options. */
gboolean mt_export_check(const char *path, const mt_export_options *options, GError **error);
/* Writes the picture, whole or not at all. `written`, unless NULL, gets the name that was used;
 * free it with g_free. */
gboolean mt_pipe_export(mt_pipe *pipe, const char *path, const mt_export_options *options,
                        char **written, GError **error);
/* The same into a stream, which gets nothing until the picture is complete. `name` ends in the
 * format's extension, and is for messages. */
gboolean mt_pipe_export_stream(mt_pipe *pipe, FILE *stream, const char *name,
                               const mt_export_options *options, GError **error);

#include "archive.h"
#include "delivery.h"
#include "editing.h"

G_END_DECLS
