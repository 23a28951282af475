/* Between editor.c, which has the open photo, and browsing.c, which has the current one. */
#pragma once

#include "model/editor.h"

/* Takes up the last session's settings, and starts to follow the folder. */
void browsing_begin(Editor *editor);
/* Opens a photo in the darkroom, unless it is open. NULL closes that. */
void editor_develop(Editor *editor, Entry *entry);
