#include "view/warper.h"

#include "view/chart.h"
#include "widgets/ink.h"

enum {
    TIP,
    CENTRE,
    RIM,
    HANDLES
};

enum {
    REACH = 9 /* pixels of the view within which a handle is caught */
};
#define FIRST_RADIUS 0.1 /* of the sensor's shorter side */

static const mt_warps_role *role_of(const Warper *warper)
{
    return warper->block->info->roles.warps;
}

static mt_point *handle_of(mt_warp *warp, int handle)
{
    return handle == TIP ? &warp->tip : handle == CENTRE ? &warp->centre : &warp->rim;
}

/* ---- Between the view and the sensor's pixels ---- */

static Chart chart_without_warps(Warper *warper)
{
    Editor *editor = warper->tool.editor;
    const Preview *preview = editor->preview;
    g_autoptr(mt_edit) edit = mt_edit_copy(preview->edits[LAYER_AFTER], preview->context);
    mt_edit_enable(edit, warper->block->address, FALSE, NULL);
    if (!warper->geometry)
        warper->geometry = mt_pipe_new_following(preview->context, preview->photo);
    const mt_view view = {.scaling.early = TRUE, .kind = MT_VIEW_GEOMETRY};
    return chart_through(
        editor, mt_pipe_update(warper->geometry, edit, &view, NULL) ? warper->geometry : NULL);
}

static double shorter_side(const Chart *chart)
{
    const mt_extent extent = mt_pipe_get_extent(chart->pipe);
    return MIN(extent.sensor_width, extent.sensor_height);
}

static mt_point to_view(const Chart *chart, mt_point on_sensor)
{
    return chart_to_view(chart, times(on_sensor, 1 / shorter_side(chart)));
}

static mt_point to_sensor(const Chart *chart, mt_point in_view)
{
    return times(chart_from_view(chart, in_view), shorter_side(chart));
}

/* ---- The tool ---- */

static gboolean is_adding(const Warper *warper)
{
    return warper->tool.editor->armed == &warper->tool;
}

/* From the warp before this one on its path. */
static void trace_segment(const Warper *warper, const Chart *chart, cairo_t *cr, int index)
{
    const void *params = warper->block->values;
    const mt_paths_role *paths = warper->block->info->roles.paths;
    const mt_warp warp = role_of(warper)->get(params, index);
    const mt_point from = role_of(warper)->get(params, warp.previous).centre;
    mt_point controls[2];
    if (!paths || !paths->get_controls(params, index, controls)) {
        controls[0] = from;
        controls[1] = warp.centre;
    }
    const mt_point p[] = {to_view(chart, from), to_view(chart, controls[0]),
                          to_view(chart, controls[1]), to_view(chart, warp.centre)};
    cairo_move_to(cr, p[0].x, p[0].y);
    cairo_curve_to(cr, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
}

static void draw(Tool *tool, cairo_t *cr)
{
    Warper *warper = (Warper *)tool;
    const void *params = warper->block->values;
    const Chart chart = chart_without_warps(warper);
    for (int i = 0; chart.pipe && i < role_of(warper)->count(params); i++) {
        mt_warp warp = role_of(warper)->get(params, i);
        const mt_point centre = to_view(&chart, warp.centre);
        cairo_new_sub_path(cr);
        cairo_arc(cr, centre.x, centre.y, distance(centre, to_view(&chart, warp.rim)), 0, 2 * G_PI);
        ink_line(cr, centre, to_view(&chart, warp.tip));
        if (warp.previous >= 0)
            trace_segment(warper, &chart, cr, i);
        ink_outline(cr, i == warper->warp);
        for (int handle = 0; handle < HANDLES; handle++)
            ink_handle(cr, to_view(&chart, *handle_of(&warp, handle)), handle == CENTRE);
    }
}

/* Sets `warp` and `handle` to the nearest within reach. */
static gboolean find_handle(Warper *warper, const Chart *chart, mt_point at)
{
    double nearest = REACH;
    warper->warp = -1;
    for (int i = 0; chart->pipe && i < role_of(warper)->count(warper->block->values); i++) {
        mt_warp warp = role_of(warper)->get(warper->block->values, i);
        for (int handle = 0; handle < HANDLES; handle++) {
            const double away = distance(at, to_view(chart, *handle_of(&warp, handle)));
            if (away < nearest) {
                nearest = away;
                warper->warp = i;
                warper->handle = handle;
            }
        }
    }
    return warper->warp >= 0;
}

static void commit(const Warper *warper)
{
    g_autofree char *key = g_strdup_printf("%d.%d", warper->warp, warper->handle);
    block_commit(warper->block, key);
}

/* A point has no strength until its tip is dragged away. A node of a path starts like the last. */
static void add_warp(Warper *warper, const Chart *chart, mt_point at)
{
    void *params = warper->block->values;
    const mt_point centre = to_sensor(chart, at);
    const int last = warper->path_end < role_of(warper)->count(params) ? warper->path_end : -1;
    const mt_warp model = last >= 0 ? role_of(warper)->get(params, last)
                                    : (mt_warp){.rim.y = FIRST_RADIUS * shorter_side(chart)};
    const mt_warp warp = {.centre = centre,
                          .tip = plus(centre, minus(model.tip, model.centre)),
                          .rim = plus(centre, minus(model.rim, model.centre))};
    warper->handle = TIP;
    warper->warp = role_of(warper)->add(params, &warp, warper->effect);
    if (warper->warp < 0) {
        notices_say(warper->tool.editor->notices, NOTICE_FAILURE,
                    "This instance has no room for more warps. Add a new instance.");
        return;
    }
    if (last >= 0)
        warper->block->info->roles.paths->join(params, warper->warp, last,
                                               warper->shape == WARP_CURVE);
    warper->path_end = warper->shape == WARP_POINT ? -1 : warper->warp;
    commit(warper);
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Warper *warper = (Warper *)tool;
    const Chart chart = chart_without_warps(warper);
    const gboolean is_found = find_handle(warper, &chart, pointer->at);
    if (pointer->button == GDK_BUTTON_SECONDARY && is_found) {
        role_of(warper)->remove(warper->block->values, warper->warp);
        warper->warp = warper->path_end = -1;
        block_commit(warper->block, NULL);
        return TRUE;
    }
    if (is_found || !is_adding(warper) || !chart.pipe)
        return is_found;
    if (pointer->button == GDK_BUTTON_PRIMARY)
        add_warp(warper, &chart, pointer->at);
    else
        editor_arm(tool->editor, NULL);
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Warper *warper = (Warper *)tool;
    void *params = warper->block->values;
    const Chart chart = chart_without_warps(warper);
    if (!chart.pipe || warper->warp < 0 || warper->warp >= role_of(warper)->count(params))
        return;
    mt_warp warp = role_of(warper)->get(params, warper->warp);
    const mt_point step = minus(to_sensor(&chart, pointer->at), *handle_of(&warp, warper->handle));
    for (int handle = 0; handle < HANDLES; handle++)
        if (handle == warper->handle || warper->handle == CENTRE)
            *handle_of(&warp, handle) = plus(*handle_of(&warp, handle), step);
    role_of(warper)->set(params, warper->warp, &warp);
    commit(warper);
}

static const char *hover(Tool *tool, const Pointer *pointer)
{
    Warper *warper = (Warper *)tool;
    const Chart chart = chart_without_warps(warper);
    const gboolean is_found = find_handle(warper, &chart, pointer->at);
    tool->hint = is_found             ? "Drag the handle    Right-click: remove"
                 : !is_adding(warper) ? NULL
                 : warper->shape == WARP_POINT
                     ? "Drag to add a warp    Right-click: done"
                     : "Drag from the first node, and click the others    Right-click: done";
    return is_found ? "move" : is_adding(warper) ? "crosshair" : NULL;
}

static void warper_free(void *warper)
{
    mt_pipe_free(((Warper *)warper)->geometry);
    g_free(warper);
}

Warper *warper_new(Block *block, GtkWidget *owner)
{
    static const ToolKind kind = {
        .draw = draw, .press = press, .drag = drag, .hover = hover, .free = warper_free};
    Warper *warper = g_new(Warper, 1);
    *warper = (Warper){.tool = {.kind = &kind, .editor = block->editor},
                       .block = block,
                       .path_end = -1,
                       .warp = -1};
    tool_take_up(&warper->tool, owner, 0);
    return warper;
}

void warper_begin(Warper *warper)
{
    warper->path_end = -1;
    editor_arm(warper->tool.editor, &warper->tool);
}
