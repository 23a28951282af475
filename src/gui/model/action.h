/* Stars, a pasted edit or a style, given to the chosen photos at once. An action remembers what it
 * did to each of them, so that it can be taken back. */
#pragma once

#include "model/editor.h"

typedef struct {
    int rating;      /* unless one of the others is set */
    GBytes *sidecar; /* to paste */
    char *style;
} Change;

/* Takes over the change, and carries it out: on the open photo at once, and on the others in the
 * background. NULL if the open photo's own history is enough to take it back. */
Action *action_start(Editor *editor, Change change);
void action_unref(void *action);
gint64 action_time(const Action *action);
/* Takes it back, or does it again. What has been changed since stays. */
void action_turn(Action *action, Editor *editor, gboolean forwards);
