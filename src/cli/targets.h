/* What each photo is exported to: one target for each export preset and size. */
#pragma once

#include "options.h"

typedef struct {
    mt_export_preset *preset; /* with all that the command line and the preferences say */
    output_kind kind;
    char *output;             /* without its extension; NULL for OUTPUT_NONE */
    char *name;               /* a preset's pattern within an OUTPUT_FOLDER, or NULL */
    char *suffix;             /* keeps its names apart from another target's; may be empty */
    char *extension;          /* with its dot */
    gboolean is_beside_photo; /* a relative output lies in the photo's folder */
} target;

/* At least one, as target *. Free with g_ptr_array_unref. The preferences may switch on
 * o->skip_existing. */
GPtrArray *targets_list(options *o, const mt_context *context, GError **error);
