/* The last export's settings, in the user's editor.ini. */
#pragma once

#include <metol/metol.h>

typedef struct {
    mt_export_preset *preset;
    char *name; /* of the stored preset that it began as, or NULL */
    gboolean allow_missing;
} LastExport;

/* It has a preset even after an error. */
LastExport last_export_load(GError **error);
gboolean last_export_save(const LastExport *last, GError **error);
void last_export_clear(LastExport *last);
