/* Saving an edit beside other programs that do the same. */
#pragma once

#include "edit/edit.h"

/* An origin is the file that an edit was last loaded from or saved to, with the edit as it then
 * was. Against that, a save tells its own changes from those of others. Any thread may use it. */
mt_origin *mt_origin_new(void);
mt_origin *mt_origin_ref(mt_origin *origin);
void mt_origin_unref(mt_origin *origin);
void mt_origin_note(mt_origin *origin, const char *path, GBytes *state);

/* Repeats an attempt to save for as long as it fails with G_FILE_ERROR_AGAIN. */
gboolean mt_save_in_turn(gboolean (*attempt)(const void *data, GError **error), const void *data,
                         GError **error);
