/* States of edits that are kept to compare with and to return to, until the editor ends. Each
 * belongs to one version of one photo, and the functions are for the open one. */
#pragma once

#include "model/editor.h"

typedef struct {
    char *title;  /* unlike any other of its photo's */
    GBytes *edit; /* as a sidecar */
} Snapshot;

Snapshots *snapshots_new(void);
void snapshots_free(Snapshots *snapshots);

/* The oldest is 0. NULL beyond the last. */
const Snapshot *snapshot_at(const Editor *editor, int index);
void snapshot_take(Editor *editor);
void snapshot_remove(Editor *editor, int index);

/* Whether the view is split, with this on its left. */
gboolean snapshot_is_compared(const Editor *editor, int index);
void snapshot_compare(Editor *editor, int index);
/* As a new step of the history. */
void snapshot_restore(Editor *editor, int index);
