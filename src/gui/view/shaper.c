#include "view/shaper.h"

#include "view/figure.h"
#include "widgets/ink.h"

enum {
    REACH = 8,
    NO_HANDLE = -1,
};
#define WHEEL_FACTOR 1.08

static mt_edit *edit_of(const Shaper *shaper)
{
    return shaper->tool.editor->document->edit;
}

static mt_shape *shape_of(const Shaper *shaper, int id)
{
    return mt_edit_get_shape(edit_of(shaper), id, NULL);
}

static gboolean is_bezier(const mt_shape *shape)
{
    return figure_of(shape)->handles == 0;
}

GArray *shaper_members(const Shaper *shaper)
{
    return mask_members(edit_of(shaper), shaper->block->address);
}

/* Those of a mask that is switched off stay in the edit, out of sight. */
static GArray *shown_members(const Shaper *shaper)
{
    GArray *members = shaper_members(shaper);
    if (shaper->use == MT_USE_MASK && !((int)block_get(shaper->block, "mask_mode") & MT_MASK_DRAWN))
        g_array_set_size(members, 0);
    return members;
}

/* ---- Changes ---- */

static void commit(Shaper *shaper, const char *key)
{
    g_autofree char *label = g_strconcat(shaper->block->label, ", shape", NULL);
    if (shaper->before_commit)
        shaper->before_commit(shaper->before_commit_data);
    document_changed(shaper->tool.editor->document, label, key);
    hub_tell(shaper->tool.editor->hub, EVENT_VIEW);
}

/* A shape that would leave what can be stored stays as it was. */
static void store(Shaper *shaper, const mt_shape *shape, const char *key)
{
    if (mt_edit_set_shape(edit_of(shaper), shape, NULL))
        commit(shaper, key);
}

void shaper_select(Shaper *shaper, int id)
{
    shaper->selected = id;
    hub_tell(shaper->tool.editor->hub, EVENT_FOCUS | EVENT_VIEW);
}

void shaper_add(Shaper *shaper, mt_shape *shape)
{
    g_autoptr(GError) error = NULL;
    if (mask_add(edit_of(shaper), shaper->block->address, shape, &error))
        shaper->selected = shape->id;
    notices_report(shaper->tool.editor->notices, error);
    commit(shaper, NULL);
}

void shaper_put(Shaper *shaper, const mt_member *member, const char *key)
{
    mask_put(edit_of(shaper), member);
    commit(shaper, key);
}

void shaper_remove(Shaper *shaper, int id)
{
    g_autoptr(GArray) members = shaper_members(shaper);
    const mt_member *member = mask_find(members, id);
    if (member)
        mask_remove(edit_of(shaper), shaper->block->address, member);
    shaper->hit.id = 0;
    commit(shaper, NULL);
}

/* ---- Input ---- */

static int handle_under(const mt_shape *shape, const Chart *chart, mt_point at)
{
    for (int i = 0; i < figure_handle_count(shape); i++)
        if (distance(at, chart_to_view(chart, figure_of(shape)->handle(shape, chart, i))) < REACH)
            return i;
    return NO_HANDLE;
}

/* The selected shape's handles come first, and then the nearest line of whatever is touched. */
static Hit hit_at(const Shaper *shaper, const Chart *chart, mt_point at)
{
    g_autoptr(GArray) members = shown_members(shaper);
    Hit hit = {0, NO_HANDLE};
    double nearest = INFINITY;
    for (guint i = 0; i < members->len && chart->pipe; i++) {
        g_autoptr(mt_shape) shape = shape_of(shaper, g_array_index(members, mt_member, i).formid);
        const gboolean is_selected = shape->id == shaper->selected;
        const int handle = is_selected ? handle_under(shape, chart, at) : NO_HANDLE;
        if (handle != NO_HANDLE && distance(at, chart_to_view(chart, figure_origin(shape, chart))) >
                                       (is_bezier(shape) ? -1 : REACH / 2))
            return (Hit){shape->id, handle};
        for (int is_source = 0; is_source <= (is_selected && shape->use == MT_USE_CLONE);
             is_source++) {
            g_auto(Outline) outline = outline_of(shape, chart, is_source);
            const double away = outline_distance(&outline, at, NULL);
            if (away < nearest && (away < REACH || outline_contains(&outline, at))) {
                nearest = away;
                hit = (Hit){shape->id, NO_HANDLE, is_source};
            }
        }
    }
    return hit;
}

static const char *hover(Tool *tool, const Pointer *pointer)
{
    Shaper *shaper = (Shaper *)tool;
    const Chart chart = chart_of(tool->editor);
    shaper->hit = hit_at(shaper, &chart, pointer->at);
    g_autoptr(mt_shape) shape = shaper->hit.id ? shape_of(shaper, shaper->hit.id) : NULL;
    tool->hint = !shape ? NULL
                 : shaper->hit.handle != NO_HANDLE && is_bezier(shape)
                     ? "Ctrl-click: corner or smooth    Right-click: remove the node"
                 : shape->kind == MT_SHAPE_GRADIENT
                     ? "Wheel: width    Shift: curvature    Ctrl: opacity    Right-click: remove"
                 : is_bezier(shape)
                     ? "Wheel: size    Shift: feather    Ctrl: opacity    Ctrl-click: add a node   "
                       " Right-click: remove"
                     : "Wheel: size    Shift: feather    Ctrl: opacity    Right-click: remove";
    return !shape ? NULL : shaper->hit.handle != NO_HANDLE ? "crosshair" : "move";
}

/* False if the press means nothing to a node. */
static gboolean change_nodes(Shaper *shaper, mt_shape *shape, const Chart *chart,
                             const Pointer *pointer)
{
    const int handle = shaper->hit.handle, is_path = shape->kind == MT_SHAPE_PATH;
    g_auto(Outline) outline = outline_of(shape, chart, FALSE);
    double share = 0;
    if (pointer->button == GDK_BUTTON_SECONDARY) {
        if (handle == NO_HANDLE || shape->count <= 2 + is_path)
            return FALSE;
        bezier_remove(shape, chart, handle);
        shaper->hit.id = 0;
    } else if (pointer->with_ctrl && handle != NO_HANDLE) {
        bezier_toggle_corner(shape, chart, handle);
    } else if (pointer->with_ctrl && outline_distance(&outline, pointer->at, &share) < REACH) {
        shaper->hit.handle = 1 + (int)(share * (shape->count - !is_path));
        bezier_insert(shape, chart, shaper->hit.handle, shaper->grabbed, 0);
    } else {
        return FALSE;
    }
    store(shaper, shape, "shape");
    return TRUE;
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Shaper *shaper = (Shaper *)tool;
    hover(tool, pointer);
    const Chart chart = chart_of(tool->editor);
    g_autoptr(mt_shape) shape = shaper->hit.id ? shape_of(shaper, shaper->hit.id) : NULL;
    if (!shape || pointer->clicks == 2)
        return shape != NULL;
    shaper->grabbed = chart_from_view(&chart, pointer->at);
    if (!(is_bezier(shape) && change_nodes(shaper, shape, &chart, pointer)) &&
        pointer->button == GDK_BUTTON_SECONDARY)
        shaper_remove(shaper, shape->id);
    shaper_select(shaper, shape->id);
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Shaper *shaper = (Shaper *)tool;
    const Chart chart = chart_of(tool->editor);
    g_autoptr(mt_shape) shape =
        shaper->hit.id && chart.pipe ? shape_of(shaper, shaper->hit.id) : NULL;
    if (!shape || shaper->hit.handle >= figure_handle_count(shape))
        return;
    const mt_point at = chart_from_view(&chart, pointer->at), by = minus(at, shaper->grabbed);
    shaper->grabbed = at;
    if (shaper->hit.handle != NO_HANDLE)
        figure_of(shape)->move_handle(shape, &chart, shaper->hit.handle, at);
    else if (shaper->hit.is_source)
        chart_write(&chart, shape->source, plus(chart_read(&chart, shape->source), by));
    else
        figure_shift(shape, &chart, by);
    store(shaper, shape, "shape");
}

static gboolean wheel(Tool *tool, const Pointer *pointer)
{
    Shaper *shaper = (Shaper *)tool;
    g_autoptr(GArray) members = shown_members(shaper);
    mt_member *member = mask_find(members, shaper->hit.id);
    const Chart chart = chart_of(tool->editor);
    if (!member || !chart.pipe)
        return FALSE;
    shaper->selected = member->formid;
    if (pointer->with_ctrl) {
        member->opacity = (float)CLAMP(member->opacity + 0.05 * pointer->steps, 0.05, 1);
        shaper_put(shaper, member, "shape");
        return TRUE;
    }
    g_autoptr(mt_shape) shape = shape_of(shaper, member->formid);
    const mt_point source = minus(chart_read(&chart, shape->source), figure_origin(shape, &chart));
    if (pointer->with_shift)
        figure_of(shape)->soften(shape, pow(WHEEL_FACTOR, pointer->steps));
    else
        figure_of(shape)->resize(shape, &chart, pow(WHEEL_FACTOR, pointer->steps));
    if (shape->use == MT_USE_CLONE)
        chart_write(&chart, shape->source, plus(figure_origin(shape, &chart), source));
    store(shaper, shape, "shape");
    return TRUE;
}

static gboolean key(Tool *tool, guint pressed)
{
    Shaper *shaper = (Shaper *)tool;
    if (pressed == GDK_KEY_Delete)
        shaper_remove(shaper, shaper->selected);
    if (pressed == GDK_KEY_Escape)
        shaper_select(shaper, 0);
    return pressed == GDK_KEY_Delete;
}

/* ---- Drawing ---- */

void shaper_draw_shape(const mt_shape *shape, Editor *editor, cairo_t *cr, gboolean is_strong)
{
    const Chart chart = chart_of(editor);
    if (!chart.pipe)
        return;
    g_auto(Outline) outline = outline_of(shape, &chart, FALSE);
    outline_draw(&outline, cr, is_strong);
    if (shape->use != MT_USE_CLONE || !is_strong)
        return;
    g_auto(Outline) source = outline_of(shape, &chart, TRUE);
    const mt_point from = chart_to_view(&chart, chart_read(&chart, shape->source));
    const mt_point to = chart_to_view(&chart, figure_origin(shape, &chart));
    const mt_point barb = times(normal_of(minus(to, from)), 8);
    outline_draw(&source, cr, FALSE);
    ink_line(cr, from, to);
    ink_line(cr, plus(to, turned(barb, -60 * DEGREE)), to);
    ink_line(cr, plus(to, turned(barb, -120 * DEGREE)), to);
    ink_outline(cr, FALSE);
}

static void draw(Tool *tool, cairo_t *cr)
{
    const Shaper *shaper = (Shaper *)tool;
    const Chart chart = chart_of(tool->editor);
    g_autoptr(GArray) members = shown_members(shaper);
    for (guint i = 0; i < members->len && chart.pipe; i++) {
        g_autoptr(mt_shape) shape = shape_of(shaper, g_array_index(members, mt_member, i).formid);
        const gboolean is_selected = shape->id == shaper->selected,
                       is_hit = shape->id == shaper->hit.id;
        shaper_draw_shape(shape, tool->editor, cr, is_selected || is_hit);
        for (int k = 0; is_selected && k < figure_handle_count(shape); k++)
            ink_handle(cr, chart_to_view(&chart, figure_of(shape)->handle(shape, &chart, k)),
                       is_hit && k == shaper->hit.handle);
    }
}

Shaper *shaper_new(const Block *block, mt_shape_use use, GtkWidget *owner)
{
    static const ToolKind kind = {draw, press, drag, NULL, hover, wheel, key};
    Shaper *shaper = g_memdup2(&(Shaper){{&kind, block->editor}, block, use}, sizeof(Shaper));
    tool_take_up(&shaper->tool, owner, 0);
    return shaper;
}
