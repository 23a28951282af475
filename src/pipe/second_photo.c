/* A second photo, developed for a module that lays it over the picture. */
#include "edit/order.h"
#include "imageio/metadata.h"
#include "imageio/photo.h"
#include "metol/error.h"
#include "metol/picture.h"
#include "pipe/chain.h"

enum {
    DEEPEST = 3 /* photos within photos */
};

static gboolean is_among(const char *const *names, const char *name)
{
    return names && g_strv_contains(names, name);
}

/* As in darktable, a module is left out with all its instances if any would come later. */
static GPtrArray *list_later_modules(const mt_node *node, const mt_edit *other,
                                     const char *const *kept)
{
    g_autoptr(GArray) order = mt_order_copy(node->pipe->committed_edit->order);
    mt_order_place(order, other->context, node->iop->info.name, node->instance);
    for (guint i = 0; i < other->items->len; i++) {
        const mt_history_item *item = other->items->pdata[i];
        if (item->enabled)
            mt_order_place(order, other->context, item->operation, 0);
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = mt_order_find(order, node->iop->info.name, node->instance) + 1; i < order->len;
         i++) {
        const char *name = g_array_index(order, mt_slot, i).operation;
        if (!is_among(kept, name))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_add(names, NULL);
    return names;
}

static void switch_off(mt_edit *edit, const char *const *names)
{
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        item->enabled = item->enabled && !is_among(names, item->operation);
    }
}

static mt_edit *load_edit(mt_context *context, const mt_photo *photo, const char *path,
                          GError **error)
{
    g_autofree char *sidecar = mt_sidecar_find(path);
    return sidecar ? mt_edit_load(context, photo, sidecar, error)
                   : mt_edit_new(context, photo, error);
}

static gboolean render(const mt_pipe *outer, const mt_edit *edit, const mt_second_photo *wanted,
                       mt_pixels *pixels, GError **error)
{
    const mt_scaling scaling = {
        .max_width = wanted->width, .max_height = wanted->height, .upscale = TRUE};
    g_auto(mt_recipe) recipe = {0};
    g_autoptr(mt_pipe) pipe = mt_pipe_new_empty(outer->context, edit->photo, FALSE);
    pipe->depth = outer->depth + 1;
    if (!mt_recipe_init(&recipe, edit, error) || !mt_pipe_build(pipe, &recipe, &scaling, error))
        return FALSE;
    int width, height, channels;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    if (!mt_pixels_allocate(pixels, (mt_rect){0, 0, width, height}, channels, MT_SAMPLE_U8, error))
        return FALSE;
    if (mt_pipe_render(pipe, pixels, error))
        return TRUE;
    g_free(pixels->data);
    return FALSE;
}

static gboolean develop(const mt_node *node, const mt_second_photo *wanted, gboolean is_same,
                        mt_pixels *pixels, GError **error)
{
    const mt_pipe *pipe = node->pipe;
    const gboolean is_at_hand = is_same && !mt_photo_is_used_up(pipe->photo);
    g_autoptr(mt_photo) photo =
        is_at_hand ? NULL : mt_photo_open(pipe->context, wanted->path, error);
    if (!is_at_hand && !photo)
        return FALSE;
    g_autoptr(mt_edit) edit = is_same ? mt_edit_copy(pipe->committed_edit, pipe->context)
                                      : load_edit(pipe->context, photo, wanted->path, error);
    if (!edit)
        return FALSE;
    edit->photo = photo ? photo : pipe->photo;
    g_clear_pointer(&edit->overrides, g_strfreev); /* they would switch their modules on again */
    g_autoptr(GPtrArray) later = list_later_modules(node, edit, wanted->kept);
    switch_off(edit, (const char *const *)later->pdata);
    switch_off(edit, is_same ? wanted->dropped_from_same : NULL);
    return render(pipe, edit, wanted, pixels, error);
}

/* All that another photo's picture depends on, but for its files' contents. */
static char *describe(const mt_node *node, const mt_second_photo *wanted)
{
    g_autofree char *order = mt_order_describe(node->pipe->committed_edit->order, NULL);
    return g_strdup_printf("%s %d x %d %s %s", node->name, wanted->width, wanted->height, order,
                           wanted->path);
}

/* A relative path starts beside the photo, or failing that in the current folder. */
static char *locate(const mt_photo *photo, const char *name)
{
    const char *own = photo->metadata ? photo->metadata->path : NULL;
    g_autofree char *folder = own && g_path_is_absolute(own) ? g_path_get_dirname(own) : NULL;
    g_autofree char *beside = g_canonicalize_filename(name, folder);
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? g_steal_pointer(&beside)
                                                   : g_canonicalize_filename(name, NULL);
}

GBytes *mt_piece_develop(mt_piece *piece, const mt_second_photo *named, mt_pixels *pixels,
                         GError **error)
{
    const mt_node *node = mt_node_of(piece);
    mt_pipe *pipe = node->pipe;
    if (pipe->depth == DEEPEST) {
        mt_set_error(error, MT_ERROR_LIMIT,
                     "photos lie at most %d deep within each other; does '%s' lead back to itself?",
                     DEEPEST, named->path);
        return NULL;
    }
    g_autofree char *path = locate(piece->photo, named->path);
    mt_second_photo located = *named;
    located.path = path;
    const mt_second_photo *wanted = &located;
    const gboolean is_same =
        piece->photo->metadata && g_strcmp0(path, piece->photo->metadata->path) == 0;
    g_autofree char *key = describe(node, wanted);
    if (g_strcmp0(key, pipe->second.key) == 0) {
        *pixels = pipe->second.pixels;
        return g_bytes_ref(pipe->second.samples);
    }
    if (!is_same && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "there is no file '%s'", named->path);
        return NULL;
    }
    if (!develop(node, wanted, is_same, pixels, error))
        return NULL;
    GBytes *samples = g_bytes_new_take(pixels->data, pixels->stride * pixels->height);
    if (pipe->can_update && !is_same) {
        g_free(pipe->second.key);
        g_bytes_unref(pipe->second.samples);
        pipe->second = (mt_kept_photo){g_steal_pointer(&key), g_bytes_ref(samples), *pixels};
    }
    return samples;
}
