/* Each mask has a pipe of its own, which shows it in the picture's place. */
#include "pipe/export_masks.h"

#include "imageio/samples.h"

struct mt_mask_layers {
    GPtrArray *names, *pipes;
};

static gboolean render(const mt_writer *writer, int index, const mt_pixels *pixels, GError **error)
{
    mt_pipe *pipe = ((mt_mask_layers *)writer->layers.data)->pipes->pdata[index];
    const int planes = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes;
    const mt_rect rect = mt_pixels_rect(pixels);
    mt_pixels shown = {0}, spread = {0};
    const gboolean done =
        mt_pixels_allocate(&shown, rect, planes, MT_SAMPLE_FLOAT, error) &&
        mt_pixels_allocate(&spread, rect, pixels->channels, MT_SAMPLE_FLOAT, error) &&
        mt_pipe_render_part(pipe, &shown, error);
    const gsize count = (gsize)rect.width * rect.height, channels = pixels->channels;
    for (gsize i = 0; i < count * channels && done; i++)
        ((float *)spread.data)[i] =
            mt_clamp(((const float *)shown.data)[i / channels * planes], 0, 1);
    if (done)
        mt_convert_samples(&(mt_conversion){.to_half = writer->is_half}, &spread, pixels);
    g_free(shown.data);
    g_free(spread.data);
    return done;
}

static char *unused_name(GPtrArray *names, const mt_instance *instance)
{
    g_autofree char *first =
        g_strjoin(" ", instance->info->label,
                  instance->label && *instance->label ? instance->label : NULL, NULL);
    char *name = g_strdup(first);
    for (int number = 2; g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", first, number);
    }
    return name;
}

static gboolean add_layer(mt_mask_layers *layers, const mt_pipe *pipe, const mt_instance *instance,
                          GError **error)
{
    mt_blend_params blend;
    if (!instance->enabled || !instance->can_blend ||
        !mt_edit_get_blend(pipe->committed_edit, instance->address, &blend, NULL) ||
        !(blend.mask_mode & MT_MASK_UNIFORM) || blend.mask_mode == MT_MASK_UNIFORM)
        return TRUE;
    mt_pipe *own = mt_pipe_new_following(pipe->context, pipe->photo);
    g_ptr_array_add(layers->pipes, own);
    g_ptr_array_add(layers->names, unused_name(layers->names, instance));
    const mt_view view = {pipe->scaling, instance->address, MT_VIEW_MASK};
    return mt_pipe_update(own, pipe->committed_edit, &view, error);
}

mt_mask_layers *mt_mask_layers_new(const mt_pipe *pipe, mt_writer *writer, GError **error)
{
    g_autoptr(mt_mask_layers) layers = g_new(mt_mask_layers, 1);
    *layers = (mt_mask_layers){g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func((GDestroyNotify)mt_pipe_free)};
    g_autoptr(GPtrArray) instances = mt_edit_list_pastable(pipe->committed_edit);
    for (guint i = 0; i < instances->len; i++)
        if (!add_layer(layers, pipe, instances->pdata[i], error))
            return NULL;
    writer->layers = (mt_layers){(int)layers->names->len, (const char *const *)layers->names->pdata,
                                 render, layers};
    return g_steal_pointer(&layers);
}

void mt_mask_layers_free(mt_mask_layers *layers)
{
    g_ptr_array_unref(layers->names);
    g_ptr_array_unref(layers->pipes);
    g_free(layers);
}
