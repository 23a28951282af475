#include "view/guides.h"

#include "view/chart.h"
#include "widgets/ink.h"

enum {
    MOST_LINES = 16,
    REACH = 9,
    SHORTEST = 12,
    NO_END = -1,
};

typedef struct {
    Tool tool;
    Block *block;
    const char *picker;
    mt_point lines[MOST_LINES][2]; /* in the sensor's plane, so that they turn with the picture */
    int count;
    int end; /* that the pointer is on or holds, counted through all lines */
} Lines;

static mt_point *end_of(Lines *guides, int end)
{
    return &guides->lines[end / 2][end % 2];
}

static const char *hover(Tool *tool, const Pointer *pointer)
{
    Lines *guides = (Lines *)tool;
    const Chart chart = chart_of(tool->editor);
    guides->end = NO_END;
    for (int end = 0; chart.pipe && end < 2 * guides->count; end++)
        if (distance(pointer->at, chart_to_view(&chart, *end_of(guides, end))) < REACH)
            guides->end = end;
    return guides->end == NO_END ? "crosshair" : "move";
}

static void remove_line(Lines *guides)
{
    guides->count--;
    for (int side = 0; side < 2; side++)
        guides->lines[guides->end / 2][side] = guides->lines[guides->count][side];
    guides->end = NO_END;
}

static void fit(Lines *guides, const Chart *chart)
{
    mt_point shares[MOST_LINES][2];
    for (int end = 0; end < 2 * guides->count; end++)
        shares[end / 2][end % 2] = (mt_point){end_of(guides, end)->x / chart->sensor.x,
                                              end_of(guides, end)->y / chart->sensor.y};
    if (guides->count > 0)
        meter_pick(guides->tool.editor->meter, guides->block->address,
                   &(mt_pick){.picker = guides->picker,
                              .lines = (const mt_point(*)[2])shares,
                              .line_count = guides->count});
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Lines *guides = (Lines *)tool;
    const Chart chart = chart_of(tool->editor);
    hover(tool, pointer);
    if (pointer->button == GDK_BUTTON_SECONDARY && guides->end == NO_END) {
        editor_arm(tool->editor, NULL);
    } else if (pointer->button == GDK_BUTTON_SECONDARY) {
        remove_line(guides);
        fit(guides, &chart);
    } else if (guides->end == NO_END && chart.pipe && guides->count < MOST_LINES) {
        mt_point *line = guides->lines[guides->count];
        line[0] = line[1] = chart_from_view(&chart, pointer->at);
        guides->end = 2 * guides->count++ + 1;
    }
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Lines *guides = (Lines *)tool;
    const Chart chart = chart_of(tool->editor);
    if (chart.pipe && guides->end != NO_END)
        *end_of(guides, guides->end) = chart_from_view(&chart, pointer->at);
}

static void release(Tool *tool, const Pointer *pointer G_GNUC_UNUSED)
{
    Lines *guides = (Lines *)tool;
    const Chart chart = chart_of(tool->editor);
    if (!chart.pipe || guides->end == NO_END)
        return;
    const mt_point *line = guides->lines[guides->end / 2];
    if (distance(chart_to_view(&chart, line[0]), chart_to_view(&chart, line[1])) < SHORTEST)
        remove_line(guides);
    else
        fit(guides, &chart);
}

static void draw(Tool *tool, cairo_t *cr)
{
    Lines *guides = (Lines *)tool;
    const Chart chart = chart_of(tool->editor);
    for (int i = 0; chart.pipe && i < guides->count; i++) {
        const mt_point from = chart_to_view(&chart, guides->lines[i][0]),
                       to = chart_to_view(&chart, guides->lines[i][1]);
        ink_line(cr, from, to);
        ink_outline(cr, TRUE);
        ink_handle(cr, from, guides->end == 2 * i);
        ink_handle(cr, to, guides->end == 2 * i + 1);
    }
}

Tool *guides_new(Block *block, const char *picker)
{
    static const ToolKind kind = {
        .draw = draw, .press = press, .drag = drag, .release = release, .hover = hover};
    const Lines guides = {
        .tool = {.kind = &kind,
                 .editor = block->editor,
                 .hint = "Drag along two upright edges, and perhaps two level ones    "
                         "Right-click an end: remove"},
        .block = block,
        .picker = picker,
        .end = NO_END};
    return g_memdup2(&guides, sizeof guides);
}
