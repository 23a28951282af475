/* An edit as JSON; docs/sidecars.md has the format. */
#pragma once

#include "edit/edit.h"

enum {
    MT_JSON_FORMAT = 1
};

/* Whether a file's contents are meant as JSON rather than XML. */
gboolean mt_is_json(GBytes *contents);
/* Fills an empty edit. */
gboolean mt_json_read(GBytes *contents, mt_edit *edit, GError **error);
