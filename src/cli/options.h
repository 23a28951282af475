/* The command line. */
#pragma once

#include "metol/metol.h"

#define refuse(error, ...) (g_set_error(error, MT_ERROR, MT_ERROR_USAGE, __VA_ARGS__), FALSE)

typedef enum {
    CHANGE_SET,
    CHANGE_PROFILE, /* for this export only */
    CHANGE_ENABLE,
    CHANGE_DISABLE,
    CHANGE_PICK, /* `field` is the picker, or NULL */
} change_kind;

typedef struct {
    change_kind kind;
    char *module, *field, *value;
    mt_profile_part part; /* for CHANGE_PROFILE, in place of the module and the field */
    mt_edges area;        /* for CHANGE_PICK */
} change;

typedef enum {
    OUTPUT_NONE,
    OUTPUT_FILE,
    OUTPUT_FOLDER,
    OUTPUT_PATTERN, /* with variables */
    OUTPUT_STREAM,
} output_kind;

/* Which versions of a photo are exported. A number from 0 names one. */
enum {
    VERSIONS_THAT_SUIT = -3, /* all, unless one photo goes to one name */
    VERSIONS_FIRST = -2,
    VERSIONS_ALL = -1,
};

#define NO_LABEL (MT_ALL_LABELS + 1)

typedef struct {
    gboolean has_stars;
    int least_stars, most_stars;
    unsigned labels; /* any of these mt_label or NO_LABEL; 0 for all photos */
    gboolean skip_rejected, prefer_raw;
    int versions;
} selection;

typedef struct {
    gboolean as_darktable; /* the program was called by the name darktable-cli */
    char **inputs;         /* files and folders; NULL for a question */
    char *sidecar;         /* for all of them, or NULL */
    char *output;          /* without its extension */
    char *extension;       /* with its dot; NULL if the command line names none */
    output_kind output_kind;

    GArray *changes; /* of change, in the order given */
    gboolean bare, print_edit, style_overwrite, has_icc_file;
    char *style, *write_sidecar, *library;
    mt_settings settings;
    char **export_presets, **sizes; /* each photo is exported once for each pair of these */
    GHashTable *export_keys;        /* of a preset, with the values that come before its own */
    int width, height;              /* likewise, unless both are 0 */

    selection selection;
    gboolean recursive, skip_existing, update, json, verbose;
    int shard, shards; /* the first counts from 0 */

    /* Questions, which take the place of an export. */
    gboolean version, list_devices, list_modules, list_formats;
    char *describe;

    /* As they were parsed. */
    gboolean is_in_core, disable_opencl;
    char **conf, **arguments, *device, *vectors, *config_dir, *out_ext;
} options;

/* Clear `o` afterwards, also on failure. */
gboolean options_parse(options *o, char **argv, GError **error);
void options_clear(options *o);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)

static inline int threads_of(const options *o)
{
    return o->settings.threads ? o->settings.threads : (int)g_get_num_processors();
}

static inline gboolean is_stream(const char *path)
{
    return g_str_equal(path, "-");
}
