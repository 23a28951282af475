/* Which photos, and which of their versions, a run exports. */
#pragma once

#include "options.h"

typedef struct {
    int number;
    gboolean has_others;
    char *sidecar; /* the path of its edit, or NULL */
} version;

/* Remembers the folders that it has read. */
typedef struct selector selector;

selector *selector_new(const options *o);
void selector_free(selector *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(selector, selector_free)

/* An array of version, which is empty if the photo is passed over. Free with g_array_unref. */
GArray *selector_choose(selector *s, const char *path, gboolean is_from_folder);
