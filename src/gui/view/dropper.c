#include "view/dropper.h"

#include "widgets/ink.h"

enum {
    SPOT = 6 /* from a click to the edges of its area, in pixels of the view */
};

typedef struct {
    Tool tool;
    char *address, *picker;
    gboolean is_dragging;
    mt_point from, to;
} Dropper;

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Dropper *dropper = (Dropper *)tool;
    dropper->from = dropper->to = pointer->at;
    dropper->is_dragging = pointer->button == GDK_BUTTON_PRIMARY;
    if (!dropper->is_dragging)
        editor_arm(tool->editor, NULL);
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    ((Dropper *)tool)->to = pointer->at;
}

/* In the view: the upper left corner for a `side` of -1, and the lower right one for 1. */
static mt_point corner_of(const Dropper *dropper, int side)
{
    const mt_point half = times(minus(dropper->to, dropper->from), 0.5);
    const gboolean is_click = hypot(half.x, half.y) < SPOT / 2.0;
    return plus(
        plus(dropper->from, half),
        times(is_click ? (mt_point){SPOT, SPOT} : (mt_point){fabs(half.x), fabs(half.y)}, side));
}

static void draw(Tool *tool, cairo_t *cr)
{
    const Dropper *dropper = (Dropper *)tool;
    const mt_point first = corner_of(dropper, -1), last = corner_of(dropper, 1);
    if (dropper->is_dragging)
        cairo_rectangle(cr, first.x, first.y, last.x - first.x, last.y - first.y);
    ink_outline(cr, TRUE);
}

/* It stays in hand if the area misses the picture. */
static void release(Tool *tool, const Pointer *pointer G_GNUC_UNUSED)
{
    Dropper *dropper = (Dropper *)tool;
    Editor *editor = tool->editor;
    const mt_point first = viewport_to_share(&editor->preview->viewport, corner_of(dropper, -1)),
                   last = viewport_to_share(&editor->preview->viewport, corner_of(dropper, 1));
    const mt_module_info *lighting = mt_edit_get_light_module(editor->document->edit, NULL);
    const char *address = dropper->address ? dropper->address : lighting ? lighting->name : NULL;
    dropper->is_dragging = FALSE;
    if (!address || first.x >= 1 || first.y >= 1 || last.x <= 0 || last.y <= 0)
        return;
    meter_pick(editor->meter, address,
               &(mt_pick){.picker = dropper->picker,
                          .area = {.left = MAX(first.x, 0),
                                   .top = MAX(first.y, 0),
                                   .right = MIN(last.x, 1),
                                   .bottom = MIN(last.y, 1)}});
    editor_arm(editor, NULL);
}

static void dropper_free(void *data)
{
    Dropper *dropper = data;
    g_free(dropper->address);
    g_free(dropper->picker);
    g_free((char *)dropper->tool.hint);
    g_free(dropper);
}

Tool *dropper_new(Editor *editor, const char *address, const char *picker, const char *purpose)
{
    static const ToolKind kind = {.draw = draw,
                                  .press = press,
                                  .drag = drag,
                                  .release = release,
                                  .hover = tool_crosshair,
                                  .free = dropper_free};
    const Dropper dropper = {
        .tool = {.kind = &kind,
                 .editor = editor,
                 .hint = g_strconcat(purpose, ". Click, or drag an area", NULL)},
        .address = g_strdup(address),
        .picker = g_strdup(picker)};
    return g_memdup2(&dropper, sizeof dropper);
}
