/* A pipe as programs see it. One for an export has a single chain. An editor's gets a new chain
 * with each update, and keeps more in its cache for that. */
#include "pipe/pipe.h"

#include "metol/error.h"
#include "metol/profile.h"
#include "metol/tools.h"
#include "pipe/chain.h"
#include "pipe/worker.h"

/* What an editor's pipe may keep of pictures before the latest, in bytes. */
#define EDITORS_SPARE_BYTES 640e6
/* The input of the module being edited is held up to this size, at which holding it takes less
 * time than computing a few modules again. */
#define MOST_FOCUSED_PIXELS 9e6

static mt_signal signal_of(const mt_photo *photo)
{
    const mt_pixels *pixels = &photo->pixels;
    return (mt_signal){
        .width = pixels->width,
        .height = pixels->height,
        .planes = pixels->channels,
        .scale = 1,
        .full_width = pixels->width,
        .full_height = pixels->height,
        .cfa = photo->cfa,
        .white = {1, 1, 1},
        .balance = {1, 1, 1},
        .late_balance = {1, 1, 1},
    };
}

mt_cache *mt_pipe_new_cache(const mt_pipe *pipe)
{
    return mt_cache_new(pipe->can_update && !pipe->context->memory ? EDITORS_SPARE_BYTES : 0);
}

mt_pipe *mt_pipe_new_empty(mt_context *context, const mt_photo *photo, gboolean can_update)
{
    mt_pipe *pipe = g_new(mt_pipe, 1);
    *pipe = (mt_pipe){.context = context,
                      .photo = photo,
                      .can_update = can_update,
                      .source = signal_of(photo),
                      .nodes = g_ptr_array_new(),
                      .mirrors = mt_mirrors_new(can_update)};
    pipe->cache = mt_pipe_new_cache(pipe);
    return pipe;
}

mt_pipe *mt_pipe_new(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                     const mt_scaling *scaling, GError **error)
{
    g_auto(mt_recipe) recipe = {0};
    g_autoptr(mt_pipe) pipe = mt_pipe_new_empty(context, photo, FALSE);
    pipe->edit = mt_edit_copy(edit, context);
    pipe->is_bare = edit->is_bare;
    return mt_recipe_init(&recipe, edit, error) && mt_pipe_build(pipe, &recipe, scaling, error)
               ? g_steal_pointer(&pipe)
               : NULL;
}

mt_pipe *mt_pipe_new_following(mt_context *context, const mt_photo *photo)
{
    return mt_pipe_new_empty(context, photo, TRUE);
}

void mt_pipe_free(mt_pipe *pipe)
{
    if (!pipe)
        return;
    mt_pipe_free(pipe->alpha);
    mt_profile_free(pipe->camera_profile);
    mt_edit_free(pipe->edit);
    mt_worker_free(pipe->device_worker);
    mt_cache_free(pipe->cache);
    g_clear_pointer(&pipe->lost_cache, mt_cache_free);
    mt_mirrors_free(pipe->mirrors);
    mt_recipe_clear(&pipe->recipe);
    mt_edit_free(pipe->committed_edit);
    g_ptr_array_unref(pipe->nodes);
    g_clear_pointer(&pipe->shapes, g_hash_table_unref);
    g_free(pipe->second.key);
    g_bytes_unref(pipe->second.samples);
    g_free(pipe);
}

/* ---- Updates ---- */

/* Removes the entries from `from` on, except `focus` and those that move pixels or may demosaic. */
static void keep_geometry(mt_recipe *recipe, guint from, int focus)
{
    for (guint i = recipe->entries->len; i-- > from;) {
        mt_recipe_at(recipe, i)->blend = (mt_blend_params){0};
        if ((int)i != focus && !mt_entry_shapes_picture(mt_recipe_at(recipe, i)))
            mt_recipe_remove(recipe, i);
    }
}

/* A mosaic still goes on to be demosaiced. */
static gboolean end_at_focus(mt_recipe *recipe, int focus, mt_view_kind kind, GError **error)
{
    if (focus < 0)
        return mt_fail(error, MT_ERROR_USAGE, "no module that is on has the focus");
    mt_recipe_entry *entry = mt_recipe_at(recipe, focus);
    const mt_graph_role *graph = entry->plugin->iop->info.roles.graph;
    if (kind == MT_VIEW_GUIDE && !(graph && graph->show_guide))
        return mt_fail(error, MT_ERROR_USAGE, "the focused module has no guide");
    if (kind == MT_VIEW_GUIDE)
        graph->show_guide(entry->params);
    entry->blend.mask_mode = MT_MASK_OFF;
    for (guint i = recipe->entries->len; i-- > (guint)focus + (kind != MT_VIEW_INPUT);)
        if (!(mt_recipe_at(recipe, i)->plugin->iop->info.traits & MT_TRAIT_DEMOSAICS))
            mt_recipe_remove(recipe, i);
    return TRUE;
}

/* Where an entry's input lies after the scaling, or 0. */
static int stage_of(const mt_pipe *pipe, const mt_recipe_entry *entry)
{
    for (int stage = pipe->scaled_stage; stage < mt_pipe_end(pipe); stage++) {
        const mt_node *module = mt_node_module(mt_pipe_node(pipe, stage));
        if (module->iop == entry->plugin->iop && module->instance == entry->instance)
            return stage;
    }
    return 0;
}

/* The stage, if it is small enough to hold; or else 0. Tiles start from the latest held picture,
 * so later ones go if this one is still to be computed. */
static int want(mt_pipe *pipe, int stage)
{
    const mt_signal *in = mt_pipe_signal(pipe, stage);
    if (stage == mt_pipe_end(pipe) || (double)in->width * in->height > MOST_FOCUSED_PIXELS)
        return 0;
    if (!mt_cache_holds(pipe->cache, stage))
        mt_cache_drop_pictures_after(pipe->cache, stage);
    return stage;
}

/* A mask before the input profile weighs colours by the camera's matrix. Where the mask is shown,
 * that profile is left out, so the modules that every edit has are planned apart to find it. */
static void find_camera_profile(mt_pipe *pipe, const mt_recipe *recipe)
{
    g_auto(mt_recipe) least = mt_recipe_copy(recipe, recipe->edit);
    for (guint i = least.entries->len; i-- > 0;)
        if (!mt_module_is_listed(pipe->context, "default edit", "fixed",
                                 mt_recipe_at(&least, i)->plugin->iop->info.name))
            mt_recipe_remove(&least, i);
    g_autoptr(mt_pipe) apart = mt_pipe_new_empty(pipe->context, pipe->photo, FALSE);
    const mt_profile *found = mt_pipe_build(apart, &least, &(mt_scaling){0}, NULL)
                                  ? mt_pipe_signal(apart, mt_pipe_end(apart))->camera_profile
                                  : NULL;
    mt_profile_free(pipe->camera_profile);
    pipe->camera_profile = found && found->is_matrix ? mt_profile_new_matrix(found->to_xyz) : NULL;
}

static gboolean update(mt_pipe *pipe, const mt_edit *edit, const mt_view *view, GError **error)
{
    g_auto(mt_recipe) recipe = {0};
    if (!mt_recipe_init(&recipe, edit, error))
        return FALSE;
    const int focus = view->focus ? mt_recipe_find(&recipe, edit, view->focus) : -1;
    if (view->kind == MT_VIEW_GEOMETRY)
        keep_geometry(&recipe, 0, focus);
    if (view->kind >= MT_VIEW_INPUT && !end_at_focus(&recipe, focus, view->kind, error))
        return FALSE;
    if (view->kind == MT_VIEW_MASK) {
        if (focus < 0 || mt_recipe_at(&recipe, focus)->blend.mask_mode <= MT_MASK_UNIFORM)
            return mt_fail(error, MT_ERROR_USAGE, "no module with a mask has the focus");
        find_camera_profile(pipe, &recipe);
        mt_recipe_at(&recipe, focus)->shows_mask = TRUE;
        keep_geometry(&recipe, focus + 1, focus);
    }
    pipe->is_bare = edit->is_bare;
    if (!mt_pipe_build(pipe, &recipe, &view->scaling, error))
        return FALSE;
    /* The scaled picture is held too, for when the focus moves to an earlier module. */
    pipe->wanted[0] = want(pipe, pipe->scaled_stage);
    pipe->wanted[1] = focus < 0 || view->kind > MT_VIEW_MASK
                          ? 0
                          : want(pipe, stage_of(pipe, mt_recipe_at(&recipe, focus)));
    return TRUE;
}

gboolean mt_pipe_update(mt_pipe *pipe, const mt_edit *edit, const mt_view *view, GError **error)
{
    g_return_val_if_fail(pipe->can_update && edit->photo == pipe->photo, FALSE);
    if (update(pipe, edit, view, error))
        return TRUE;
    g_clear_pointer(&pipe->alpha, mt_pipe_free);
    g_ptr_array_set_size(pipe->nodes, 0);
    mt_cache_drop_from(pipe->cache, 0);
    pipe->width = pipe->height = 0;
    return FALSE;
}

/* ---- What it will give ---- */

void mt_pipe_get_size(const mt_pipe *pipe, int *width, int *height, int *channels)
{
    *width = pipe->width;
    *height = pipe->height;
    *channels = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes + (pipe->alpha != NULL);
}

mt_extent mt_pipe_get_extent(const mt_pipe *pipe)
{
    const mt_signal *last = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    return (mt_extent){.full_width = last->full_width,
                       .full_height = last->full_height,
                       .sensor_width = pipe->source.width,
                       .sensor_height = pipe->source.height};
}

GBytes *mt_pipe_get_profile(const mt_pipe *pipe)
{
    const mt_profile *profile = mt_pipe_signal(pipe, mt_pipe_end(pipe))->profile;
    return profile ? profile->icc : NULL;
}
