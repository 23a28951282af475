/* An incremental pipe, which mt_pipe_new_following() makes, replans only the end of its chain
 * when the edit changes.
 *
 * A node depends on those before it, so an unchanged beginning can stay. But it also depends a
 * little on what follows: on the part of the picture that is exported, on the last profile, and on
 * whether its mask is borrowed. If those dependencies turn out to have changed, all is planned
 * anew.
 */
#include "pipe/incremental.h"

#include "metol/error.h"
#include "metol/profile.h"
#include "pipe/plan.h"
#include "pipe/worker.h"

/* The input of the module being edited is held up to this size, at which holding it takes less
 * time than computing a few modules again. */
#define MOST_FOCUSED_PIXELS 9e6

static void clear_planned_entry(void *data)
{
    mt_planned_entry *entry = data;
    g_clear_pointer(&entry->settings, g_bytes_unref);
    g_clear_error(&entry->error);
}

void mt_incremental_free(mt_incremental *incremental)
{
    g_array_unref(incremental->entries);
    g_clear_pointer(&incremental->dependencies, g_bytes_unref);
    g_free(incremental);
}

static const mt_planned_entry *planned(const mt_pipe *pipe, guint index)
{
    return &g_array_index(pipe->incremental->entries, mt_planned_entry, index);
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
    const mt_recipe_entry *entry = mt_recipe_at(recipe, index);
    const gintptr header[] = {(gintptr)entry->plugin, entry->instance, entry->shows_mask};
    GByteArray *bytes = g_byte_array_new();
    APPEND(bytes, header);
    APPEND(bytes, entry->blend);
    g_byte_array_append(bytes, entry->params, entry->plugin->iop->info.params_size);
    append_shape(bytes, recipe->shapes, entry->blend.mask_id);
    return g_byte_array_free_to_bytes(bytes);
}

void mt_incremental_note(mt_pipe *pipe, const mt_recipe *recipe, guint index, int from,
                         const GError *error)
{
    const mt_planned_entry entry = {settings_of(recipe, index), from, mt_pipe_end(pipe),
                                    error ? g_error_copy(error) : NULL};
    g_array_set_size(pipe->incremental->entries, index);
    g_array_append_val(pipe->incremental->entries, entry);
}

static gboolean reshapes_or_reprofiles(const mt_pipe *pipe, const mt_planned_entry *entry)
{
    const mt_piece *piece =
        entry->to > entry->from ? &mt_pipe_node(pipe, entry->to - 1)->piece : NULL;
    return piece &&
           (piece->footprint == MT_FOOTPRINT_WARP || piece->in.profile != piece->out.profile);
}

static GBytes *dependencies_of(const mt_pipe *pipe, const mt_recipe *recipe)
{
    GByteArray *bytes = g_byte_array_new();
    gboolean needs_details = FALSE;
    for (guint i = 0; i < recipe->entries->len; i++) {
        const mt_blend_params *blend = &mt_recipe_at(recipe, i)->blend;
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
    const mt_incremental *state = pipe->incremental;
    guint count = 0;
    for (; count < MIN(state->entries->len, recipe->entries->len); count++) {
        g_autoptr(GBytes) settings = settings_of(recipe, count);
        if (planned(pipe, count)->to > pipe->interrupted ||
            !g_bytes_equal(settings, planned(pipe, count)->settings))
            break;
    }
    return count;
}

/* ---- Replanning ---- */

static void cut_at(mt_pipe *pipe, int stage)
{
    g_clear_pointer(&pipe->device_worker, mt_worker_free);
    mt_pipe_go_back(pipe, stage);
    g_ptr_array_set_size(pipe->nodes, stage);
    pipe->interrupted = G_MAXINT;
}

static void forget_plan(mt_pipe *pipe)
{
    cut_at(pipe, 0);
    g_array_set_size(pipe->incremental->entries, 0);
    g_clear_pointer(&pipe->incremental->dependencies, g_bytes_unref);
    g_clear_pointer(&pipe->alpha, mt_pipe_free);
    pipe->width = pipe->height = 0;
}

/* Keeps the unchanged beginning of the chain and plans the rest. On FALSE the caller plans the
 * whole chain, which also reports any error. */
static gboolean plan_end(mt_pipe *pipe, const mt_recipe *recipe, const mt_view *view)
{
    mt_incremental *state = pipe->incremental;
    const guint kept = count_unchanged(pipe, recipe);
    if (!state->dependencies || !is_same_view(&state->view, view) || kept < state->first_scaled ||
        state->entries->len == state->first_scaled || pipe->is_bare || pipe->alpha ||
        pipe->interrupted < planned(pipe, state->first_scaled)->from)
        return FALSE;
    cut_at(pipe,
           kept < state->entries->len ? planned(pipe, kept)->from : planned(pipe, kept - 1)->to);
    g_array_set_size(state->entries, kept);
    for (guint i = 0; i < kept; i++)
        if (planned(pipe, i)->error)
            mt_pipe_leave_out(pipe, g_error_copy(planned(pipe, i)->error), NULL);
    if (!mt_pipe_plan_rest(pipe, recipe, kept, NULL))
        return FALSE;
    g_autoptr(GBytes) dependencies = dependencies_of(pipe, recipe);
    return g_bytes_equal(dependencies, state->dependencies);
}

static gboolean plan_all(mt_pipe *pipe, const mt_recipe *recipe, const mt_view *view,
                         GError **error)
{
    forget_plan(pipe);
    if (!mt_pipe_plan(pipe, recipe, &view->scaling, error))
        return FALSE;
    pipe->incremental->view = (mt_view){view->scaling, NULL, view->kind};
    pipe->incremental->dependencies = dependencies_of(pipe, recipe);
    return TRUE;
}

/* Asks for a stage to be held. If tiles now start past it and it was not kept, they go back to
 * an earlier held stage, so that it is computed again. */
static void want_input(mt_pipe *pipe, int stage)
{
    const mt_signal *in = mt_pipe_signal(pipe, stage);
    if (stage == mt_pipe_end(pipe) || (double)in->width * in->height > MOST_FOCUSED_PIXELS)
        return;
    mt_pipe_node(pipe, stage)->wants_input = TRUE;
    if (stage > 0 && stage < pipe->start && !mt_pipe_node(pipe, stage)->earlier.data)
        mt_pipe_go_back(pipe, stage);
}

/* The scaled picture is held too, for when the focus moves to an earlier module. */
static void want_inputs(mt_pipe *pipe, int focus)
{
    const mt_incremental *state = pipe->incremental;
    for (int i = 0; i < mt_pipe_end(pipe); i++)
        mt_pipe_node(pipe, i)->wants_input = FALSE;
    for (guint i = state->first_scaled; i < state->entries->len; i++)
        if (i == state->first_scaled || (int)i == focus)
            want_input(pipe, planned(pipe, i)->from);
}

/* Removes the entries from `from` on, except those that move pixels or may demosaic. */
static void keep_geometry(mt_recipe *recipe, guint from)
{
    for (guint i = recipe->entries->len; i-- > from;) {
        mt_recipe_entry *entry = mt_recipe_at(recipe, i);
        entry->blend = (mt_blend_params){0};
        if (!entry->plugin->iop->trace && entry->plugin->iop->input != MT_INPUT_ANY)
            mt_recipe_remove(recipe, i);
    }
}

static gboolean update(mt_pipe *pipe, const mt_edit *edit, const mt_view *view, GError **error)
{
    g_auto(mt_recipe) recipe = {0};
    if (!mt_recipe_init(&recipe, edit, error))
        return FALSE;
    const int focus = view->focus ? mt_recipe_find(&recipe, edit, view->focus) : -1;
    if (view->kind == MT_VIEW_GEOMETRY)
        keep_geometry(&recipe, 0);
    if (view->kind == MT_VIEW_MASK) {
        if (focus < 0 || mt_recipe_at(&recipe, focus)->blend.mask_mode <= MT_MASK_UNIFORM)
            return mt_fail(error, MT_ERROR_USAGE, "no module with a mask has the focus");
        mt_recipe_at(&recipe, focus)->shows_mask = TRUE;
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
    g_return_val_if_fail(pipe->incremental && edit->photo == pipe->photo, FALSE);
    if (update(pipe, edit, view, error))
        return TRUE;
    forget_plan(pipe);
    return FALSE;
}

mt_pipe *mt_pipe_new_following(mt_context *context, const mt_photo *photo)
{
    mt_pipe *pipe = mt_pipe_new_empty(context, photo);
    pipe->incremental = g_new(mt_incremental, 1);
    *pipe->incremental = (mt_incremental){g_array_new(FALSE, TRUE, sizeof(mt_planned_entry))};
    g_array_set_clear_func(pipe->incremental->entries, clear_planned_entry);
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
