/* The photos in a folder, kept in step with the disk in the background. */
#pragma once

#include "base/notices.h"
#include "shoot/filter.h"
#include "shoot/reader.h"
#include "shoot/watcher.h"

typedef struct {
    /* After changing one of these two, call folder_rearrange(). */
    Filter filter;
    Sorting sorting;

    char *path;
    gboolean has_subfolders; /* their photos are among its own */
    gboolean is_listed;
    GPtrArray *entries; /* sorted */
    GPtrArray *shown;   /* those that pass the filter */
    guint attention;    /* the facts are read from this shown one on */

    Notices *notices;
    GHashTable *by_sidecar;
    GHashTable *changed_stems; /* of files that were told of since the last listing began */
    Reader *reader;
    Watcher *watcher;
    GCancellable *listing; /* while one is being made */
    gboolean is_outdated;  /* another is to follow it */
    guint relisting, rearranging;
} Folder;

Folder *folder_new(Notices *notices);
void folder_free(Folder *folder);
void folder_open(Folder *folder, const char *path);
void folder_include_subfolders(Folder *folder, gboolean includes);
void folder_rearrange(Folder *folder);

/* For changes that the editor itself has made: files have come or gone, or a photo's have changed.
 * folder_reread() does not wait for the background. */
void folder_relist(Folder *folder);
void folder_suspect(Folder *folder, const char *sidecar);
void folder_reread(Folder *folder, const char *sidecar);

/* It joins the folder if it is not yet listed. */
Entry *folder_entry(Folder *folder, const char *path, int version);
/* NULL if there is none. */
Entry *folder_find(const Folder *folder, const char *sidecar);
gboolean folder_has(const Folder *folder, const Entry *entry);
/* NULL beyond either end. */
Entry *folder_shown(const Folder *folder, guint index);
/* Where among the shown ones an entry is, or would be. */
guint folder_place_of(const Folder *folder, const Entry *entry);
gboolean folder_shows(const Folder *folder, const Entry *entry);
/* The shown entry so many after one, or before it; or NULL. After NULL comes the first. */
Entry *folder_next_to(const Folder *folder, const Entry *entry, int steps);
