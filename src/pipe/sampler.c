#include "pipe/sampler.h"

#include "metol/error.h"
#include "pipe/trace.h"

enum {
    TAP_SIDE = 1024,
    MESH = 16, /* pixels between the places that are traced; the rest are interpolated */
};

mt_sampler *mt_sampler_new(mt_context *context, const mt_photo *photo)
{
    mt_sampler *sampler = g_new0(mt_sampler, 1);
    sampler->whole = mt_pipe_new_following(context, photo);
    sampler->part = mt_pipe_new_following(context, photo);
    return sampler;
}

void mt_sampler_free(mt_sampler *sampler)
{
    if (!sampler)
        return;
    mt_pipe_free(sampler->whole);
    mt_pipe_free(sampler->part);
    g_free(sampler->tap.pixels);
    g_free(sampler);
}

void mt_sampler_watch(mt_sampler *sampler, mt_progress_func progress, void *user_data)
{
    mt_pipe_watch(sampler->part, progress, user_data);
}

/* ---- The tap ---- */

gboolean mt_edit_switch_on(mt_edit *edit, const char *module, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    if (!info || mt_edit_is_enabled(edit, module))
        return info != NULL;
    return info->traits & MT_TRAIT_TONE_MAPPER ? mt_edit_set_tone_mapper(edit, module, error)
                                               : mt_edit_enable(edit, module, TRUE, error);
}

const mt_node *mt_pipe_update_for(mt_pipe *pipe, const mt_edit *edit, const mt_view *view,
                                  GError **error)
{
    g_autoptr(mt_edit) with = mt_edit_copy(edit, edit->context);
    if (!mt_edit_switch_on(with, view->focus, error) || !mt_pipe_update(pipe, with, view, error))
        return NULL;
    const mt_history_item *item = mt_edit_find_addressed(with, view->focus);
    for (int stage = 0; stage < mt_pipe_end(pipe); stage++) {
        const mt_node *node = mt_pipe_node(pipe, stage), *module = mt_node_module(node);
        if (module->instance == item->instance &&
            g_strcmp0(module->iop->info.name, item->operation) == 0)
            return node;
    }
    mt_set_error(error, MT_ERROR_USAGE, "%s does not run on this photo", item->operation);
    return NULL;
}

static gboolean render_tap(mt_sampler *sampler, GError **error)
{
    mt_tap *tap = &sampler->tap;
    int channels;
    g_clear_pointer(&tap->pixels, g_free);
    mt_pipe_get_size(sampler->part, &tap->width, &tap->height, &channels);
    const gsize count = (gsize)tap->width * tap->height;
    g_autofree float *samples = g_new(float, count *channels);
    const mt_pixels pixels = {.data = samples,
                              .type = MT_SAMPLE_FLOAT,
                              .channels = channels,
                              .width = tap->width,
                              .height = tap->height,
                              .stride = sizeof(float) * channels * tap->width};
    if (!mt_pipe_render(sampler->part, &pixels, error))
        return FALSE;
    tap->pixels = g_new(mt_rgb, count);
    for (gsize i = 0; i < count; i++)
        tap->pixels[i] =
            channels < 3 ? mt_grey(samples[i * channels]) : mt_rgb_from(samples + i * channels);
    return TRUE;
}

gboolean mt_sampler_tap(mt_sampler *sampler, const mt_edit *edit, const char *module,
                        mt_view_kind kind, GError **error)
{
    mt_view view = {.scaling = {TAP_SIDE, TAP_SIDE, .draft = TRUE}, .focus = module};
    sampler->node = mt_pipe_update_for(sampler->whole, edit, &view, error);
    g_autoptr(mt_edit) with = mt_edit_copy(edit, edit->context);
    view.kind = kind;
    if (!sampler->node || !mt_edit_switch_on(with, module, error) ||
        !mt_pipe_update(sampler->part, with, &view, error))
        return FALSE;

    const mt_piece *piece = &sampler->node->piece;
    const mt_profile *camera = piece->in.profile ? NULL : piece->camera_profile;
    sampler->tap.to_xyz =
        camera && camera->is_matrix ? camera->to_xyz : mt_signal_to_xyz(&piece->in);

    const int end = mt_pipe_end(sampler->part);
    const mt_key last = sampler->key;
    sampler->key = end > 0 ? mt_pipe_node(sampler->part, end - 1)->output_key : (mt_key){0};
    return (sampler->tap.pixels && mt_key_equal(last, sampler->key)) || render_tap(sampler, error);
}

/* ---- From the finished picture to the tap ---- */

/* With the weights of a cubic B-spline. */
static mt_rgb smoothed_at(const mt_tap *tap, int x, int y)
{
    static const float weights[] = {1 / 16.0f, 4 / 16.0f, 6 / 16.0f, 4 / 16.0f, 1 / 16.0f};
    mt_rgb sum = mt_grey(0);
    for (int j = 0; j < 5; j++) {
        const mt_rgb *row = tap->pixels + (gsize)CLAMP(y + j - 2, 0, tap->height - 1) * tap->width;
        for (int i = 0; i < 5; i++)
            sum = mt_rgb_add(
                sum, mt_scale(row[CLAMP(x + i - 2, 0, tap->width - 1)], weights[i] * weights[j]));
    }
    return sum;
}

static mt_point mix(mt_point a, mt_point b, double share)
{
    return (mt_point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

/* For a part of the finished picture at a size of `width` by `height`: the index of each pixel in
 * the tap, or -1. Free with g_free. */
static int *trace_part(const mt_sampler *sampler, int width, int height, mt_rect part)
{
    const mt_pipe *pipe = sampler->whole;
    const mt_tap *tap = &sampler->tap;
    const int columns = part.width / MESH + 2, rows = part.height / MESH + 2;
    g_autofree mt_point *mesh = g_new(mt_point, (gsize)columns * rows);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            mesh[row * columns + column] =
                (mt_point){(part.x + column * MESH + 0.5) * pipe->width / width,
                           (part.y + row * MESH + 0.5) * pipe->height / height};
    mt_pipe_trace_to(pipe, sampler->node->stage, mesh, (gsize)columns * rows);

    const mt_signal *in = &sampler->node->piece.in;
    int *indices = g_new0(int, (gsize)part.width *part.height), *index = indices;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++) {
            const mt_point *above = &mesh[y / MESH * columns + x / MESH], *below = above + columns;
            const double across = x % MESH / (double)MESH, down = y % MESH / (double)MESH;
            const mt_point at =
                mix(mix(above[0], above[1], across), mix(below[0], below[1], across), down);
            const double u = at.x / in->width, v = at.y / in->height;
            *index++ = u >= 0 && u < 1 && v >= 0 && v < 1
                           ? (int)(v * tap->height) * tap->width + (int)(u * tap->width)
                           : -1;
        }
    return indices;
}

/* At least one pixel. */
static void span_of(double first, double last, int size, int *start, int *length)
{
    *start = (int)fmin(round(first * size), size - 1);
    *length = MAX((int)round(last * size) - *start, 1);
}

GArray *mt_sampler_gather(const mt_sampler *sampler, mt_edges area, gboolean smooths,
                          GError **error)
{
    const mt_pipe *pipe = sampler->whole;
    const mt_tap *tap = &sampler->tap;
    mt_rect part;
    span_of(area.left, area.right, pipe->width, &part.x, &part.width);
    span_of(area.top, area.bottom, pipe->height, &part.y, &part.height);
    g_autofree int *indices = trace_part(sampler, pipe->width, pipe->height, part);
    g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(mt_rgb));
    for (int i = 0; i < part.width * part.height; i++) {
        const int index = indices[i];
        if (index < 0)
            continue;
        const mt_rgb colour =
            smooths ? smoothed_at(tap, index % tap->width, index / tap->width) : tap->pixels[index];
        g_array_append_val(pixels, colour);
    }
    if (pixels->len > 0)
        return g_steal_pointer(&pixels);
    mt_set_error(error, MT_ERROR_USAGE, "that area lies outside the photo");
    return NULL;
}

mt_reading mt_sampler_read(const mt_sampler *sampler, GArray *pixels, gboolean as_lab)
{
    const mt_mat3 for_lab =
        mt_matrix_to_float(mt_matrix_for_lab(mt_signal_to_xyz(&sampler->node->piece.in)));
    double sum[3] = {0};
    float least[] = {INFINITY, INFINITY, INFINITY}, most[] = {-INFINITY, -INFINITY, -INFINITY};
    mt_rgb *colours = (mt_rgb *)pixels->data;
    for (guint i = 0; i < pixels->len; i++) {
        if (as_lab)
            colours[i] = mt_rgb_to_lab(colours[i], &for_lab);
        for (int c = 0; c < 3; c++) {
            const float value = mt_channel(colours[i], c);
            sum[c] += value / (double)pixels->len;
            least[c] = MIN(least[c], value);
            most[c] = MAX(most[c], value);
        }
    }
    return (mt_reading){.photo = sampler->whole->photo,
                        .pixels = colours,
                        .count = pixels->len,
                        .mean = {(float)sum[0], (float)sum[1], (float)sum[2]},
                        .least = mt_rgb_from(least),
                        .most = mt_rgb_from(most),
                        .to_xyz = sampler->tap.to_xyz};
}

/* ---- Maps ---- */

static void place_by_stops(const void *params G_GNUC_UNUSED, const mt_reading *reading,
                           float *places)
{
    for (gsize i = 0; i < reading->count; i++) {
        const float luminance = fmaxf(mt_reading_luminance(reading, reading->pixels[i]), 1e-9f);
        places[i] = (log2f(luminance / MT_RESPONSE_GREY) - MT_RESPONSE_DARKEST) /
                    (MT_RESPONSE_BRIGHTEST - MT_RESPONSE_DARKEST);
    }
}

mt_map *mt_sampler_map(mt_sampler *sampler, const mt_edit *edit, const char *module, int curve,
                       int side, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    g_autofree void *params = info ? mt_edit_get_params(edit, module, error) : NULL;
    const mt_graph_role *role = params ? info->roles.graph : NULL;
    const mt_view_kind kind = role && role->show_guide ? MT_VIEW_GUIDE : MT_VIEW_INPUT;
    if (!params || !mt_sampler_tap(sampler, edit, module, kind, error))
        return NULL;

    const mt_pipe *pipe = sampler->whole;
    const double scale = fmin((double)side / MAX(pipe->width, pipe->height), 1);
    const mt_rect all = {0, 0, MAX((int)(scale * pipe->width), 1),
                         MAX((int)(scale * pipe->height), 1)};
    const guint count = all.width * all.height;
    g_autofree int *indices = trace_part(sampler, all.width, all.height, all);
    g_autoptr(GArray) pixels = g_array_sized_new(FALSE, FALSE, sizeof(mt_rgb), count);
    for (guint i = 0; i < count; i++)
        g_array_append_val(pixels, sampler->tap.pixels[MAX(indices[i], 0)]);
    const gboolean takes_lab = mt_node_module(sampler->node)->iop->input == MT_INPUT_LAB;
    mt_reading reading = mt_sampler_read(sampler, pixels, role && takes_lab);
    reading.curve = curve;

    mt_map *map = g_malloc(sizeof *map + count * sizeof(float));
    *map = (mt_map){all.width, all.height, (float *)(map + 1)};
    (role ? role->place : place_by_stops)(params, &reading, map->places);
    for (guint i = 0; i < count; i++)
        map->places[i] = indices[i] < 0 ? NAN : map->places[i];
    return map;
}
