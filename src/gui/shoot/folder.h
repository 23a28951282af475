/* The photos in a folder, with their stars. Both are read in the background. */
#pragma once

#include <gio/gio.h>

#include "base/notices.h"

typedef struct {
    char *path;
    char *name;  /* in UTF-8 */
    char *order; /* its collation key */
    int rating;
    gboolean is_rated; /* the rating is known */
    gboolean is_selected;
} Entry;

typedef enum {
    FILTER_ALL,
    FILTER_KEPT, /* not rejected; each further value asks for one more star */
    FILTER_REJECTED = FILTER_KEPT + 6,
} Filter;

typedef struct {
    Notices *notices;
    char *path;
    GPtrArray *entries; /* by name */
    GPtrArray *shown;   /* those that pass the filter */
    GHashTable *by_path;
    Filter filter;
    gboolean is_listed;
    GCancellable *reading;
} Folder;

Folder *folder_new(Notices *notices);
void folder_free(Folder *folder);
void folder_open(Folder *folder, const char *path);
void folder_set_filter(Folder *folder, Filter filter);

Entry *folder_shown(const Folder *folder, guint index);
/* NULL if there is none, or `path` is NULL. */
Entry *folder_find(const Folder *folder, const char *path);
/* Where among the shown ones an entry is, or would be. */
guint folder_place_of(const Folder *folder, const Entry *entry);
/* The shown entry after or before a photo, or NULL. */
Entry *folder_next_to(const Folder *folder, const char *path, gboolean forwards);

void folder_note_rating(Folder *folder, const char *path, int rating);
void folder_select_all(Folder *folder, gboolean selected);
/* The paths of the selected photos, or else `current`. Free with g_strfreev. */
char **folder_chosen(const Folder *folder, const char *current);
