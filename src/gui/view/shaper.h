/* The tool that changes the shapes of an instance's mask, and the one that draws new ones. */
#pragma once

#include "model/block.h"
#include "model/mask.h"
#include "view/tool.h"

typedef struct Shaper Shaper;

/* What lies under the pointer. */
typedef struct {
    int id;     /* of a shape, or 0 */
    int handle; /* or -1 */
    gboolean is_source;
} Hit;

struct Shaper {
    Tool tool;
    const Block *block;
    mt_shape_use use; /* of new shapes */
    int selected;     /* a shape's id, or 0 */
    /* Brings what depends on the shapes up to date, before each change is committed. */
    void (*before_commit)(void *data);
    void *before_commit_data;

    Hit hit;
    mt_point grabbed;
};

/* It becomes the tool in hand. */
Shaper *shaper_new(const Block *block, mt_shape_use use, GtkWidget *owner);
GArray *shaper_members(const Shaper *shaper);
void shaper_select(Shaper *shaper, int id);
void shaper_add(Shaper *shaper, mt_shape *shape);
void shaper_put(Shaper *shaper, const mt_member *member, const char *key);
void shaper_remove(Shaper *shaper, int id);
/* With the place that it clones from. */
void shaper_draw_shape(const mt_shape *shape, Editor *editor, cairo_t *cr, gboolean is_strong);

/* A button that arms a tool to draw one kind of shape. */
GtkWidget *sketcher_button_new(Shaper *shaper, mt_shape_kind kind);
