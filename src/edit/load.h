/* From a file's contents to an edit. */
#pragma once

#include "edit/edit.h"

/* mt_edit_load() for contents in memory. `name` is for warnings. */
mt_edit *mt_edit_parse(mt_context *context, const mt_photo *photo, GBytes *contents,
                       const char *name, GError **error);
