/* Undo takes back whatever was done last: an action on the chosen photos, or a step in the open
 * photo's history. */
#pragma once

#include "model/editor.h"

Undo *undo_new(void);
void undo_free(Undo *undo);
/* Takes over an action. */
void undo_add(Undo *undo, Action *action);
void undo_step(Editor *editor, gboolean forwards);

/* A sidecar does not say when its steps were made, so that is kept while a photo is closed. */
void undo_note_closing(Undo *undo, const Document *document);
void undo_note_opening(Undo *undo, Document *document);
