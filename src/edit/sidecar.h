/* Reading darktable's sidecars. */
#pragma once

#include "edit/history.h"

enum {
    MT_LARGEST_SIDECAR = 64 << 20,
    MT_LONGEST_HISTORY = 10000
};

/* Gives the items up to history_end. Clear `history` afterwards, also on failure. */
gboolean mt_sidecar_read(const char *path, mt_history *history, GError **error);
