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
            ink_line(cr, centre,
                     to_view(&chart, role_of(warper)->get(params, warp.previous).centre));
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

/* It has no strength until its tip is dragged away. */
static void add_warp(Warper *warper, const Chart *chart, mt_point at)
{
    const mt_point centre = to_sensor(chart, at);
    const mt_warp warp = {.centre = centre,
                          .tip = centre,
                          .rim = plus(centre, (mt_point){0, FIRST_RADIUS * shorter_side(chart)})};
    warper->handle = TIP;
    warper->warp = role_of(warper)->add(warper->block->values, &warp, warper->effect);
    if (warper->warp >= 0)
        commit(warper);
    else
        notices_say(warper->tool.editor->notices, NOTICE_FAILURE,
                    "This instance has no room for more warps. Duplicate it and reset the copy.");
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Warper *warper = (Warper *)tool;
    const Chart chart = chart_without_warps(warper);
    const gboolean is_found = find_handle(warper, &chart, pointer->at);
    if (pointer->button == GDK_BUTTON_SECONDARY && is_found) {
        role_of(warper)->remove(warper->block->values, warper->warp);
        warper->warp = -1;
        block_commit(warper->block, NULL);
        return TRUE;
    }
    if (pointer->button != GDK_BUTTON_PRIMARY || !chart.pipe)
        return FALSE;
    if (!is_found)
        add_warp(warper, &chart, pointer->at);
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
    const Chart chart = chart_without_warps((Warper *)tool);
    return find_handle((Warper *)tool, &chart, pointer->at) ? "move" : "crosshair";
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
    *warper = (Warper){.tool = {&kind, block->editor,
                                "Drag to add a warp or to move a handle; right-click removes it"},
                       .block = block,
                       .warp = -1};
    tool_keep_with(&warper->tool, owner);
    return warper;
}
