/* Changes to the open photo that may concern more than one module. Each is one step of its history,
 * and a failure becomes a notice. */
#pragma once

#include "model/editor.h"

void turn_picture(Editor *editor, mt_turn turn);

/* The camera's light, if the edit's cannot be read. */
mt_light light_get(const Editor *editor);
/* `key` is as for history_add(). */
void light_set(Editor *editor, mt_light light, const char *key);
