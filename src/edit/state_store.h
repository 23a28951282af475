/* A folder of bounded size in the user's state folder, with one small file for each sidecar. When
 * it is full, the oldest files make room. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    gsize most_bytes; /* of which one file may take a sixteenth */
} mt_state_store;

/* `contents` of NULL removes the file. */
void mt_state_store_put(const mt_state_store *store, const char *sidecar, GBytes *contents);
/* Or NULL. */
GBytes *mt_state_store_get(const mt_state_store *store, const char *sidecar);
