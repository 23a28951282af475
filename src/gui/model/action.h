/* A change to some photos at once. An action remembers what it did to each of them, so that it can
 * be taken back. The open photo changes at once, and the others in the background. */
#pragma once

#include "model/editor.h"

typedef enum {
    FIRST_TIME,
    UNDO,
    REDO,
} Direction;

/* An action on its way through its photos. */
typedef struct {
    Action *action;
    void *data; /* the action's */
    Direction direction;
    void *scratch; /* for the kind's own use during the pass */
} Pass;

/* After the first time, its hooks are only called for photos that have an outcome. */
typedef struct {
    const char *doing, *done; /* "Pasting onto" and "Pasted onto" */
    JobEffect effect;
    gboolean opens_photos;
    gboolean is_history; /* the open photo's own history can take it back */
    gboolean (*change)(Pass *pass, const JobItem *item, GError **error); /* on any thread */
    /* Optional. Without it the open photo is saved, and then changed like the others. */
    gboolean (*change_open)(Pass *pass, const Entry *entry, Document *document, GError **error);
    GDestroyNotify free_data, free_outcome, free_scratch; /* each may be NULL */
} ActionKind;

/* Takes over the entries and the data, carries the action out, and makes it a step to undo. */
void action_start(Editor *editor, const ActionKind *kind, GPtrArray *entries, void *data);
void action_unref(void *action);
gint64 action_time(const Action *action);
/* Takes it back, or does it again. What has been changed since stays. */
void action_turn(Action *action, Editor *editor, gboolean forwards);

/* For a kind's hooks. The action takes the outcome over. */
void action_record(Action *action, const Entry *entry, void *outcome);
void *action_outcome(Action *action, const Entry *entry);
