/* The selected photos of a folder. Only shown ones can be selected. `current` may be NULL. */
#pragma once

#include "shoot/folder.h"

guint selection_count(const Folder *folder);
void selection_set_all(Folder *folder, gboolean selected);
void selection_invert(Folder *folder);
/* A selection starts from the current photo. */
void selection_toggle(Folder *folder, Entry *entry, Entry *current);
/* Adds those from the current photo to this one. */
void selection_extend(Folder *folder, const Entry *entry, const Entry *current);
/* The selected photos, or else the current one. Free with g_ptr_array_unref. */
GPtrArray *selection_chosen(const Folder *folder, Entry *current);
