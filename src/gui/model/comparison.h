/* One to four photos in panes of one size, which share their zoom and the place that they show. */
#pragma once

#include "model/closeup.h"
#include "shoot/folder.h"

enum {
    MOST_PANES = 4
};

typedef struct {
    int panes;
    int active;                    /* the pane of the current photo */
    Entry *entries[MOST_PANES];    /* NULL for an empty pane */
    Viewport viewport;             /* of each pane, but for the picture's size */
    Closeup *closeups[MOST_PANES]; /* NULL until the pane is first zoomed */

    Folder *folder;
    mt_context *context;
    mt_settings settings;
    GBytes *display_profile;
} Comparison;

Comparison *comparison_new(Folder *folder, mt_context *context, const mt_settings *settings);
void comparison_free(Comparison *comparison);
void comparison_set_display_profile(Comparison *comparison, GBytes *profile);

/* Starts anew with the first of these photos. */
void comparison_start(Comparison *comparison, const GPtrArray *entries, int panes);
/* Makes the photo's pane the active one, or else puts it there. Its neighbours fill the panes whose
 * photos are no longer shown. NULL empties all. */
void comparison_follow(Comparison *comparison, Entry *current);
/* Call it after a change to the viewport. */
void comparison_refresh(Comparison *comparison);
/* The nearest shown photo after one (for 1) or before it (for -1) that is in no pane, or NULL. */
Entry *comparison_next_free(const Comparison *comparison, const Entry *entry, int direction);
/* The developed picture of a zoomed pane, or NULL while there is none. */
Preview *comparison_developed(const Comparison *comparison, int pane);
