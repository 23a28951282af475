/* A photo's sidecar on disk. A store never writes over contents that it has not seen. It belongs to
 * one thread. */
#pragma once

#include <metol/metol.h>

typedef struct {
    char *photo;
    char *path;    /* as darktable names it, even if another program's sidecar was read */
    GBytes *seen;  /* at that path, or NULL */
    GBytes *base;  /* what steps are added to, so that those which are undone leave no trace */
    GError *fault; /* why the sidecar could not be read */
} Store;

Store *store_open(const char *photo_path, int version);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* The sidecar as metol-cli would now read it, or NULL. */
GBytes *store_contents(const Store *store);
/* The default edit if there is no sidecar. */
mt_edit *store_read(const Store *store, mt_context *context, const mt_photo *photo, GError **error);

gboolean store_is_stale(const Store *store);
gboolean store_is_writable(const Store *store);
/* Makes the sidecar the base with these steps. */
gboolean store_write(Store *store, const mt_history_step *steps, int count, GError **error);
/* With any contents, or with none. */
gboolean store_replace(Store *store, GBytes *contents, GError **error);
/* Gives it stars, labels or words. */
gboolean store_annotate(Store *store, const mt_annotation_change *change, GError **error);
/* Renames a damaged sidecar to a name that ends in .damaged, and goes on without one. */
gboolean store_set_aside(Store *store, GError **error);
