/* Replanning only the end of a chain.
 *
 * A node depends on those before it, so an unchanged beginning can stay. But it also depends a
 * little on what follows: on the part of the picture that is exported, on the last profile, and on
 * whether its mask is borrowed. If those influences turn out to have changed, all is planned anew.
 */
#include "pipe/following.h"

#include "common/error.h"
#include "common/profile.h"
#include "pipe/plan.h"
#include "pipe/worker.h"

/* Up to this size, holding a picture costs less time than a few modules would. */
#define MOST_FOCUSED_PIXELS 9e6

static void clear_planned_step(void *data)
{
    mt_planned_step *step = data;
    g_clear_pointer(&step->settings, g_bytes_unref);
    g_clear_error(&step->gap);
}

void mt_following_free(mt_following *following)
{
    g_array_unref(following->steps);
    g_clear_pointer(&following->influences, g_bytes_unref);
    g_free(following);
}

static const mt_planned_step *planned(const mt_pipe *pipe, guint index)
{
    return &g_array_index(pipe->following->steps, mt_planned_step, index);
}

/* ---- Comparing ---- */

#define APPEND(bytes, value) g_byte_array_append(bytes, (const guint8 *)&(value), sizeof(value))

static void append_shape(GByteArray *bytes, GHashTable *shapes, int id)
{
    const mt_shape *shape = g_hash_table_lookup(shapes, GINT_TO_POINTER(id));
    if (!shape)
        return;
    const int header[] = {shape->id, shape->kind, shape->use, shape->count};
    APPEND(bytes, header);
    APPEND(bytes, shape->source);
    g_byte_array_append(bytes, shape->points,
                        shape->count * mt_shape_info(shape->kind)->params_size);
    for (int i = 0; i < shape->count && shape->kind == MT_SHAPE_GROUP; i++)
        append_shape(bytes, shapes, shape->members[i].formid);
}

static GBytes *settings_of(const mt_recipe *recipe, guint index)
{
    const mt_step *step = mt_recipe_step(recipe, index);
    const gintptr header[] = {(gintptr)step->plugin, step->instance, step->shows_mask};
    GByteArray *bytes = g_byte_array_new();
    APPEND(bytes, header);
    APPEND(bytes, step->blend);
    g_byte_array_append(bytes, step->params, step->plugin->iop->info.params_size);
    append_shape(bytes, recipe->shapes, step->blend.mask_id);
    return g_byte_array_free_to_bytes(bytes);
}

void mt_following_note(mt_pipe *pipe, const mt_recipe *recipe, guint index, int from,
                       const GError *gap)
{
    const mt_planned_step step = {settings_of(recipe, index), from, mt_pipe_end(pipe),
                                  gap ? g_error_copy(gap) : NULL};
    g_array_set_size(pipe->following->steps, index);
    g_array_append_val(pipe->following->steps, step);
}

static gboolean reshapes_or_reprofiles(const mt_pipe *pipe, const mt_planned_step *step)
{
    const mt_piece *piece = step->to > step->from ? &mt_pipe_node(pipe, step->to - 1)->piece : NULL;
    return piece &&
           (piece->footprint == MT_FOOTPRINT_WARP || piece->in.profile != piece->out.profile);
}

static GBytes *influences_of(const mt_pipe *pipe, const mt_recipe *recipe)
{
    GByteArray *bytes = g_byte_array_new();
    gboolean needs_details = FALSE;
    for (guint i = 0; i < recipe->steps->len; i++) {
        const mt_blend_params *blend = &mt_recipe_step(recipe, i)->blend;
        GBytes *settings = planned(pipe, i)->settings;
        if (reshapes_or_reprofiles(pipe, planned(pipe, i)))
            g_byte_array_append(bytes, g_bytes_get_data(settings, NULL),
                                g_bytes_get_size(settings));
        if (blend->mask_mode & MT_MASK_RASTER) {
            APPEND(bytes, blend->raster_mask_source);
            APPEND(bytes, blend->raster_mask_instance);
        }
        needs_details |= blend->mask_mode > MT_MASK_UNIFORM && blend->details != 0;
    }
    APPEND(bytes, needs_details);
    return g_byte_array_free_to_bytes(bytes);
}

static gboolean is_same_view(const mt_view *a, const mt_view *b)
{
    const mt_scaling *s = &a->scaling, *t = &b->scaling;
    return a->kind == b->kind && s->max_width == t->max_width && s->max_height == t->max_height &&
           s->upscale == t->upscale && s->early == t->early && s->draft == t->draft;
}

static guint count_unchanged(const mt_pipe *pipe, const mt_recipe *recipe)
{
    const mt_following *f = pipe->following;
    guint count = 0;
    for (; count < MIN(f->steps->len, recipe->steps->len); count++) {
        g_autoptr(GBytes) settings = settings_of(recipe, count);
        if (planned(pipe, count)->to > pipe->spoilt ||
            !g_bytes_equal(settings, planned(pipe, count)->settings))
            break;
    }
    return count;
}

/* ---- Replanning ---- */

static void cut_at(mt_pipe *pipe, int point)
{
    g_clear_pointer(&pipe->device_worker, mt_worker_free);
    mt_pipe_go_back(pipe, point);
    g_ptr_array_set_size(pipe->nodes, point);
    pipe->spoilt = G_MAXINT;
}

static void forget_plan(mt_pipe *pipe)
{
    cut_at(pipe, 0);
    g_array_set_size(pipe->following->steps, 0);
    g_clear_pointer(&pipe->following->influences, g_bytes_unref);
    g_clear_pointer(&pipe->alpha, mt_pipe_free);
    pipe->width = pipe->height = 0;
}

/* Whether the pipe's beginning could be kept. A failure shows again when all is planned. */
static gboolean plan_end(mt_pipe *pipe, const mt_recipe *recipe, const mt_view *view)
{
    mt_following *f = pipe->following;
    const guint kept = count_unchanged(pipe, recipe);
    if (!f->influences || !is_same_view(&f->view, view) || kept < f->first_scaled ||
        f->steps->len == f->first_scaled || pipe->is_bare || pipe->alpha ||
        pipe->spoilt < planned(pipe, f->first_scaled)->from)
        return FALSE;
    cut_at(pipe, kept < f->steps->len ? planned(pipe, kept)->from : planned(pipe, kept - 1)->to);
    g_array_set_size(f->steps, kept);
    for (guint i = 0; i < kept; i++)
        if (planned(pipe, i)->gap)
            mt_pipe_leave_out(pipe, g_error_copy(planned(pipe, i)->gap), NULL);
    if (!mt_pipe_plan_rest(pipe, recipe, kept, NULL))
        return FALSE;
    g_autoptr(GBytes) influences = influences_of(pipe, recipe);
    return g_bytes_equal(influences, f->influences);
}

static gboolean plan_all(mt_pipe *pipe, const mt_recipe *recipe, const mt_view *view,
                         GError **error)
{
    forget_plan(pipe);
    if (!mt_pipe_plan(pipe, recipe, &view->scaling, error))
        return FALSE;
    pipe->following->view = (mt_view){view->scaling, NULL, view->kind};
    pipe->following->influences = influences_of(pipe, recipe);
    return TRUE;
}

/* Tiles start from there again, if they have passed it without keeping it. */
static void want_input(mt_pipe *pipe, int point)
{
    const mt_signal *in = mt_pipe_signal(pipe, point);
    if (point == mt_pipe_end(pipe) || (double)in->width * in->height > MOST_FOCUSED_PIXELS)
        return;
    mt_pipe_node(pipe, point)->wants_input = TRUE;
    if (point > 0 && point < pipe->start && !mt_pipe_node(pipe, point)->earlier.data)
        mt_pipe_go_back(pipe, point);
}

/* The scaled picture is held too, for when the focus moves to an earlier module. */
static void want_inputs(mt_pipe *pipe, int focus)
{
    const mt_following *f = pipe->following;
    for (int i = 0; i < mt_pipe_end(pipe); i++)
        mt_pipe_node(pipe, i)->wants_input = FALSE;
    for (guint i = f->first_scaled; i < f->steps->len; i++)
        if (i == f->first_scaled || (int)i == focus)
            want_input(pipe, planned(pipe, i)->from);
}

/* Leaves, from a step on, only what decides where pixels lie, and what may demosaic. */
static void keep_geometry(mt_recipe *recipe, guint from)
{
    for (guint i = recipe->steps->len; i-- > from;) {
        mt_step *step = mt_recipe_step(recipe, i);
        step->blend = (mt_blend_params){0};
        if (!step->plugin->iop->trace && step->plugin->iop->input != MT_INPUT_ANY)
            mt_recipe_remove(recipe, i);
    }
}

static gboolean follow(mt_pipe *pipe, const mt_edit *edit, const mt_view *view, GError **error)
{
    g_auto(mt_recipe) recipe = {0};
    if (!mt_recipe_init(&recipe, edit, error))
        return FALSE;
    const int focus = view->focus ? mt_recipe_find(&recipe, edit, view->focus) : -1;
    if (view->kind == MT_VIEW_GEOMETRY)
        keep_geometry(&recipe, 0);
    if (view->kind == MT_VIEW_MASK) {
        if (focus < 0 || mt_recipe_step(&recipe, focus)->blend.mask_mode <= MT_MASK_UNIFORM)
            return mt_fail(error, MT_ERROR_USAGE, "no module with a mask has the focus");
        mt_recipe_step(&recipe, focus)->shows_mask = TRUE;
        keep_geometry(&recipe, focus + 1);
    }
    pipe->is_bare = edit->is_bare;
    if (!plan_end(pipe, &recipe, view) && !plan_all(pipe, &recipe, view, error))
        return FALSE;
    want_inputs(pipe, focus);
    return TRUE;
}

gboolean mt_pipe_update(mt_pipe *pipe, const mt_edit *edit, const mt_view *view, GError **error)
{
    g_return_val_if_fail(pipe->following && edit->photo == pipe->photo, FALSE);
    if (follow(pipe, edit, view, error))
        return TRUE;
    forget_plan(pipe);
    return FALSE;
}

mt_pipe *mt_pipe_new_following(mt_context *context, const mt_photo *photo)
{
    mt_pipe *pipe = mt_pipe_new_empty(context, photo);
    pipe->following = g_new(mt_following, 1);
    *pipe->following = (mt_following){g_array_new(FALSE, TRUE, sizeof(mt_planned_step))};
    g_array_set_clear_func(pipe->following->steps, clear_planned_step);
    return pipe;
}

mt_extent mt_pipe_get_extent(const mt_pipe *pipe)
{
    const mt_signal *last = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    return (mt_extent){last->full_width, last->full_height, pipe->source.width,
                       pipe->source.height};
}

GBytes *mt_pipe_get_profile(const mt_pipe *pipe)
{
    const mt_profile *profile = mt_pipe_signal(pipe, mt_pipe_end(pipe))->profile;
    return profile ? profile->icc : NULL;
}
