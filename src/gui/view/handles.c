#include "view/handles.h"

#include <string.h>

#include "widgets/ink.h"

enum {
    REACH = 10,
    INSET = 8, /* of a handle that would lie outside the view */
    NO_HANDLE = -1,
};

typedef struct {
    Tool tool;
    Block *block;
    mt_pipe *pipe;
    mt_sketch sketch;
    gboolean is_stale;
    int handle;      /* that the pointer is on or holds */
    mt_point hold;   /* from the pointer to it */
    mt_edit *before; /* the drag */
} Handles;

static const Viewport *viewport_of(const Handles *h)
{
    return &h->tool.editor->preview->viewport;
}

static const mt_sketch *sketch_of(Handles *h)
{
    const Document *document = h->tool.editor->document;
    if (!h->pipe)
        h->pipe = mt_pipe_new_following(document->context, document->photo);
    if (h->is_stale)
        mt_pipe_get_sketch(h->pipe, document->edit, h->block->address, &h->sketch, NULL);
    h->is_stale = FALSE;
    return &h->sketch;
}

static mt_point place_of(Handles *h, int handle)
{
    return viewport_from_share(viewport_of(h), sketch_of(h)->handles[handle]);
}

/* While the whole picture is shown, every handle stays within reach. */
static mt_point shown_place_of(Handles *h, int handle)
{
    const Viewport *v = viewport_of(h);
    const mt_point at = place_of(h, handle);
    return v->zoom > 0 ? at
                       : (mt_point){CLAMP(at.x, INSET, v->width - INSET),
                                    CLAMP(at.y, INSET, v->height - INSET)};
}

static const char *hover(Tool *tool, const Pointer *pointer)
{
    Handles *h = (Handles *)tool;
    double nearest = REACH;
    h->handle = NO_HANDLE;
    for (int i = 0; i < sketch_of(h)->handle_count; i++)
        if (distance(pointer->at, shown_place_of(h, i)) < nearest) {
            nearest = distance(pointer->at, shown_place_of(h, i));
            h->handle = i;
        }
    tool->hint = h->handle == NO_HANDLE ? NULL : h->sketch.purposes[h->handle];
    return h->handle == NO_HANDLE ? NULL : "move";
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Handles *h = (Handles *)tool;
    if (pointer->button != GDK_BUTTON_PRIMARY || !hover(tool, pointer))
        return FALSE;
    h->hold = minus(place_of(h, h->handle), pointer->at);
    g_clear_pointer(&h->before, mt_edit_free);
    h->before = mt_edit_copy(tool->editor->document->edit, tool->editor->context);
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Handles *h = (Handles *)tool;
    Block *block = h->block;
    g_autoptr(mt_edit) edit = mt_edit_copy(h->before, tool->editor->context);
    const mt_point to = viewport_to_share(viewport_of(h), plus(pointer->at, h->hold));
    g_autofree void *params =
        mt_pipe_move_handle(h->pipe, edit, block->address, h->handle, to, NULL)
            ? mt_edit_get_params(edit, block->address, NULL)
            : NULL;
    if (!params)
        return;
    memcpy(block->values, params, block->info->params_size);
    block_commit(block, "handle");
}

static void draw(Tool *tool, cairo_t *cr)
{
    Handles *h = (Handles *)tool;
    const mt_sketch *sketch = sketch_of(h);
    for (int i = 0; i < MT_MOST_STROKES; i++) {
        for (int k = 0; k < sketch->strokes[i].count; k++) {
            const mt_point at = viewport_from_share(viewport_of(h), sketch->strokes[i].points[k]);
            cairo_line_to(cr, at.x, at.y);
        }
        ink_outline(cr, i == 0);
    }
    for (int i = 0; i < sketch->handle_count; i++)
        ink_handle(cr, shown_place_of(h, i), i == h->handle);
}

static void note_edit(void *h)
{
    ((Handles *)h)->is_stale = TRUE;
}

static void drop_photo(void *data)
{
    Handles *h = data;
    g_clear_pointer(&h->pipe, mt_pipe_free);
    g_clear_pointer(&h->before, mt_edit_free);
    h->is_stale = TRUE;
}

static void handles_free(void *h)
{
    drop_photo(h);
    g_free(h);
}

void handles_take_up(Block *block, GtkWidget *owner)
{
    static const ToolKind kind = {
        .draw = draw, .press = press, .drag = drag, .hover = hover, .free = handles_free};
    Handles *h = g_new(Handles, 1);
    *h = (Handles){.tool = {.kind = &kind, .editor = block->editor},
                   .block = block,
                   .is_stale = TRUE,
                   .handle = NO_HANDLE};
    hub_listen(block->editor->hub, EVENT_EDIT, note_edit, h, owner);
    hub_listen(block->editor->hub, EVENT_PHOTO, drop_photo, h, owner);
    tool_take_up(&h->tool, owner, 0);
}
