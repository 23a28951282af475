/* The command line. */
#pragma once

#include "metol/metol.h"

#define refuse(error, ...) (g_set_error(error, MT_ERROR, MT_ERROR_USAGE, __VA_ARGS__), FALSE)

typedef enum {
    CHANGE_SET,
    CHANGE_PROFILE, /* for this export only */
    CHANGE_ENABLE,
    CHANGE_DISABLE,
} change_kind;

typedef struct {
    change_kind kind;
    char *module, *field, *value;
    mt_profile_part part; /* for CHANGE_PROFILE, in place of the module and the field */
} change;

typedef enum {
    OUTPUT_NONE,
    OUTPUT_FILE,
    OUTPUT_FOLDER,
    OUTPUT_PATTERN, /* with variables */
    OUTPUT_STREAM,
} output_kind;

typedef struct {
    gboolean as_darktable; /* the program was called by the name darktable-cli */
    char **inputs;         /* files and folders; NULL for a question */
    char *sidecar;         /* for all of them, or NULL */
    char *output;          /* without its extension */
    char *extension;       /* with its dot */
    output_kind output_kind;

    GArray *changes; /* of change, in the order given */
    gboolean bare, print_edit, style_overwrite, custom_presets, export_masks, has_icc_file;
    char *style, *write_sidecar, *library;
    mt_settings settings;
    mt_scaling scaling;
    mt_export_options export;

    gboolean recursive, skip_existing, json, verbose;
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

static inline gboolean is_stream(const char *path)
{
    return g_str_equal(path, "-");
}
