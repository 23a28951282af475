/* Ties the picture to the open module's graph. The graph marks what lies under the pointer, and
 * where the module's role allows it, the wheel raises the graph there. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

typedef struct {
    Tool tool;
    Block *block;
    gboolean shows_map; /* in place of the picture; tell of EVENT_VIEW after changing it */
    char reading[96];
} Probe;

/* It is in hand, and the module is mapped, until `owner` is destroyed. */
Probe *probe_take_up(Block *block, GtkWidget *owner);
