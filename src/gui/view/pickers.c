#include "view/pickers.h"

#include "view/chart.h"
#include "widgets/ink.h"

enum {
    SHORTEST_LINE = 12
};

static gboolean is_primary(Tool *tool G_GNUC_UNUSED, const Pointer *pointer)
{
    return pointer->button == GDK_BUTTON_PRIMARY;
}

static void move_pick(Tool *tool, const Pointer *pointer)
{
    Preview *preview = tool->editor->preview;
    const mt_point share = viewport_to_share(&preview->viewport, pointer->at);
    preview->has_pick = TRUE;
    preview->pick = (mt_point){CLAMP(share.x, 0, 1), CLAMP(share.y, 0, 1)};
    hub_tell(tool->editor->hub, EVENT_VIEW);
}

Tool *colour_picker_new(Editor *editor)
{
    static const ToolKind kind = {NULL, is_primary, move_pick, move_pick, tool_crosshair};
    return g_memdup2(&(Tool){&kind, editor, "Click or drag to read a colour"}, sizeof(Tool));
}

typedef struct {
    Tool tool;
    Block *block;
    const char *field; /* of the angle */
    guint button;
    mt_point from, to;
} Level;

static gboolean begin_line(Tool *tool, const Pointer *pointer)
{
    ((Level *)tool)->from = ((Level *)tool)->to = pointer->at;
    return pointer->button == ((Level *)tool)->button;
}

static void extend_line(Tool *tool, const Pointer *pointer)
{
    ((Level *)tool)->to = pointer->at;
}

static void draw_line(Tool *tool, cairo_t *cr)
{
    const Level *level = (Level *)tool;
    if (distance(level->from, level->to) == 0)
        return;
    ink_line(cr, level->from, level->to);
    ink_outline(cr, TRUE);
    ink_handle(cr, level->from, FALSE);
    ink_handle(cr, level->to, FALSE);
}

static gboolean is_mirrored(const Chart *chart)
{
    const mt_point middle = times(chart->sensor, 0.5), origin = chart_to_view(chart, middle);
    return cross(minus(chart_to_view(chart, plus(middle, (mt_point){0.1, 0})), origin),
                 minus(chart_to_view(chart, plus(middle, (mt_point){0, 0.1})), origin)) < 0;
}

static void end_line(Tool *tool, const Pointer *pointer)
{
    Level *level = (Level *)tool;
    const Chart chart = chart_of(tool->editor);
    const mt_point line = minus(pointer->at, level->from);
    level->to = level->from;
    if (!chart.pipe || hypot(line.x, line.y) < SHORTEST_LINE)
        return;
    const double slant = remainder(angle_of(line) / DEGREE, 90);
    const gboolean is_on = mt_edit_is_enabled(tool->editor->document->edit, level->block->address);
    const double so_far = is_on ? block_get(level->block, level->field) : 0;
    block_put(level->block, level->field,
              remainder(so_far + (is_mirrored(&chart) ? -slant : slant), 360));
    block_commit(level->block, NULL);
    editor_arm(tool->editor, NULL);
}

Tool *level_new(Block *block, const char *field)
{
    static const ToolKind kind = {draw_line, begin_line, extend_line, end_line, tool_crosshair};
    const Level level = {.tool = {.kind = &kind,
                                  .editor = block->editor,
                                  .hint = "Drag along something that should be level or upright"},
                         .block = block,
                         .field = field,
                         .button = GDK_BUTTON_PRIMARY};
    return g_memdup2(&level, sizeof level);
}

void level_take_up(Block *block, const char *field, GtkWidget *owner)
{
    static const ToolKind kind = {draw_line, begin_line, extend_line, end_line};
    Level *level = g_new(Level, 1);
    *level = (Level){.tool = {.kind = &kind, .editor = block->editor},
                     .block = block,
                     .field = field,
                     .button = GDK_BUTTON_SECONDARY};
    tool_take_up(&level->tool, owner, 0);
}
