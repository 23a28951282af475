/* A module's handles, carried between its input and the finished picture. */
#include "metol/error.h"
#include "pipe/picking.h"
#include "pipe/trace.h"

static const mt_node *plan(mt_pipe *pipe, const mt_edit *edit, const char *module, GError **error)
{
    const mt_view view = {.focus = module, .kind = MT_VIEW_GEOMETRY};
    const mt_node *node = mt_pipe_update_for(pipe, edit, &view, error);
    if (!node || node->iop->info.roles.handles)
        return node;
    mt_set_error(error, MT_ERROR_USAGE, "%s has no handles", node->iop->info.name);
    return NULL;
}

static void to_shares(const mt_node *node, mt_point *points, int count)
{
    for (int i = 0; i < count; i++) {
        const mt_point at = mt_pipe_project_from(node->pipe, node->stage, points[i]);
        points[i] = (mt_point){at.x / node->pipe->width, at.y / node->pipe->height};
    }
}

gboolean mt_pipe_get_sketch(mt_pipe *pipe, const mt_edit *edit, const char *module,
                            mt_sketch *sketch, GError **error)
{
    const mt_node *node = plan(pipe, edit, module, error);
    g_autofree void *params = node ? mt_edit_get_params(edit, module, error) : NULL;
    *sketch = (mt_sketch){0};
    if (!params)
        return FALSE;
    node->iop->info.roles.handles->sketch(&node->piece, params, sketch);
    to_shares(node, sketch->handles, sketch->handle_count);
    for (int i = 0; i < MT_MOST_STROKES; i++)
        to_shares(node, sketch->strokes[i].points, sketch->strokes[i].count);
    return TRUE;
}

gboolean mt_pipe_move_handle(mt_pipe *pipe, mt_edit *edit, const char *module, int handle,
                             mt_point to, GError **error)
{
    const mt_node *node = plan(pipe, edit, module, error);
    g_autofree void *params = node ? mt_edit_get_params(edit, module, error) : NULL;
    if (!params)
        return FALSE;
    to = (mt_point){to.x * pipe->width, to.y * pipe->height};
    mt_pipe_trace_to(pipe, node->stage, &to, 1);
    node->iop->info.roles.handles->move(&node->piece, params, handle, to);
    return mt_edit_take_measured(edit, module, params, error);
}
