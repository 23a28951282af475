/* Quarter turns and mirrorings of the picture as it is seen. The crop goes with it. */
#pragma once

#include "model/editor.h"

typedef enum {
    TURN_LEFT,
    TURN_RIGHT,
    TURN_MIRROR,
    TURN_UPEND,
} Turn;

void turn_picture(Editor *editor, Turn turn);
