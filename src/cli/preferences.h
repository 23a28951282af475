/* What darktable's preferences would do to an export. Keys count if --conf gives them,
 * and under the name darktable-cli also if darktablerc does. */
#pragma once

#include "options.h"

/* Fills in what the command line left open in the options for the output. */
gboolean preferences_apply_to_export(options *o, const mt_context *context, const char *extension,
                                     mt_export_options *export, GError **error);
/* Changes the default edit, which is what a photo gets if `sidecar` is NULL or holds no edit. */
gboolean preferences_apply_to_edit(const options *o, const mt_context *context, mt_edit *edit,
                                   const char *sidecar, GError **error);
