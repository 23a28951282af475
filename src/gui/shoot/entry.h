/* One version of a photo, as the lighttable shows it. */
#pragma once

#include "shoot/facts.h"

typedef struct {
    /* These never change, so any thread may read them. */
    char *path;
    int version;   /* 0 for the photo's first */
    char *sidecar; /* where its sidecar is or would be, which also identifies it */
    char *name;    /* in UTF-8 */
    char *order;   /* its collation key */

    /* The main thread's. */
    Facts facts;
    FactsDepth asked; /* to which they are being read, or have been */
    guint changes;    /* rises whenever its files may have changed */
    guint revision;   /* rises when its picture has changed */
    gboolean was_listed;
    gboolean has_jpeg; /* the camera saved one beside the raw */
    gboolean has_versions;
    gboolean is_selected;
} Entry;

Entry *entry_new(const char *path, int version);
Entry *entry_ref(Entry *entry);
void entry_unref(void *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_unref)
/* Makes `*place` hold a reference to `entry`, which may be NULL. */
void entry_set(Entry **place, Entry *entry);
/* An empty array that owns references. */
GPtrArray *entries_new(void);

/* Its name, with that of its version if it has several. Free with g_free. */
char *entry_title(const Entry *entry);
/* The name or the number of its version. Free with g_free. */
char *entry_version_title(const Entry *entry);
