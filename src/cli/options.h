/* The command line. */
#pragma once

#include "metol/metol.h"

typedef enum {
    CHANGE_SET,
    CHANGE_ENABLE,
    CHANGE_DISABLE,
} change_kind;

typedef struct {
    change_kind kind;
    char *module, *field, *value;
} change;

typedef struct {
    const char *input, *sidecar, *output; /* the last two may be NULL */
    GArray *changes;                      /* of change, in the order given */
    gboolean bare, print_edit, style_overwrite;
    char *style;
    char **conf;
    mt_settings settings;
    mt_scaling scaling;
    mt_export_options export;

    /* Questions, which take the place of an export. */
    gboolean version, list_devices, list_modules;
    char *describe;

    char **arguments, *device, *vectors;
    char *write_sidecar;
} options;

/* Clear `o` afterwards, also on failure. */
gboolean options_parse(options *o, char **argv, GError **error);
void options_clear(options *o);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)
