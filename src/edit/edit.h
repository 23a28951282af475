/* The inside of an edit. Items stay as they were stored until they are run or changed, so a
 * module that is off is never loaded, and one that Metol lacks can be switched off. */
#pragma once

#include "common/context.h"
#include "edit/history.h"

struct mt_edit {
    mt_context *context;
    const mt_photo *photo;
    GPtrArray *items; /* of mt_history_item, one per instance */
    GArray *order;    /* of mt_slot */
};

/* An edit without any module. */
mt_edit *mt_edit_new_empty(mt_context *context, const mt_photo *photo);
/* A module's parameters as a block of the current version; its defaults if the edit lacks it. Free
 * with g_free. */
void *mt_edit_get_params(mt_edit *edit, const char *module, GError **error);
/* Replaces a module's parameters with a block of the current version, and switches it on. */
gboolean mt_edit_set_params(mt_edit *edit, const char *module, const void *params, GError **error);
/* Writes the edit's modules and their order as a new sidecar, replacing any file at `path`. */
gboolean mt_edit_save(const mt_edit *edit, const char *path, GError **error);
