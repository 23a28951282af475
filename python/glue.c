/* What the Python package cannot do through ctypes alone. It needs no Python itself. */
#include <math.h>
#include <metol/metol.h>
#include <metol/photo.h>
#include <metol/pixels.h>

/* ---- Progress. A callback in Python would take the GIL for every tile. ---- */

typedef struct {
    int millionths, is_cancelled;
} watch;

static gboolean on_progress(double done, void *data)
{
    watch *w = data;
    g_atomic_int_set(&w->millionths, (int)(1e6 * done));
    return !g_atomic_int_get(&w->is_cancelled);
}

void glue_watch(mt_pipe *pipe, watch *w);
void glue_watch(mt_pipe *pipe, watch *w)
{
    mt_pipe_watch(pipe, on_progress, w);
}

/* ---- Members of the library's larger structs ---- */

gboolean glue_export(mt_pipe *pipe, const char *path, const mt_export_preset *preset,
                     char **written, GError **error);
gboolean glue_export(mt_pipe *pipe, const char *path, const mt_export_preset *preset,
                     char **written, GError **error)
{
    return mt_pipe_export(pipe, path, &preset->options, written, error);
}

const mt_metadata *glue_metadata(const mt_photo *photo);
const mt_metadata *glue_metadata(const mt_photo *photo)
{
    return photo->metadata;
}

typedef struct {
    mt_pixels pixels;
    int visible[4];
    int period, pattern[6][6];
    int black[4], white;
    double balance[3], xyz_to_camera[3][3];
} sensor;

void glue_sensor(const mt_photo *photo, sensor *s);
void glue_sensor(const mt_photo *photo, sensor *s)
{
    const mt_rect r = photo->usable;
    *s = (sensor){photo->pixels, {r.x, r.y, r.width, r.height}, photo->cfa.period};
    for (int y = 0; y < s->period; y++)
        for (int x = 0; x < s->period; x++)
            s->pattern[y][x] = mt_cfa_colour(&photo->cfa, x, y);
    memcpy(s->black, photo->black, sizeof s->black);
    s->white = photo->white;
    for (int c = 0; c < 3; c++)
        s->balance[c] = photo->as_shot[c];
    memcpy(s->xyz_to_camera, photo->xyz_to_camera, sizeof s->xyz_to_camera);
}

/* ---- Masks ---- */

static float sample(const mt_pixels *mask, mt_point at)
{
    const double x = fmin(fmax(at.x - 0.5, 0), mask->width - 1);
    const double y = fmin(fmax(at.y - 0.5, 0), mask->height - 1);
    const int left = (int)x, top = (int)y, right = MIN(left + 1, mask->width - 1);
    const float *above = mt_pixels_at(mask, 0, top);
    const float *below = mt_pixels_at(mask, 0, MIN(top + 1, mask->height - 1));
    const float across = (float)(x - left);
    return mt_mix(mt_mix(above[left], above[right], across),
                  mt_mix(below[left], below[right], across), (float)(y - top));
}

/* Fills `stored`, which spans `frame` of the sensor, from a mask that spans the pipe's picture.
 * Both are one channel of floats. Warps are smooth, so only every few pixels of a row go through
 * them. */
void glue_mask_to_sensor(const mt_pipe *pipe, const mt_pixels *mask, const mt_edges *frame,
                         const mt_pixels *stored);
void glue_mask_to_sensor(const mt_pipe *pipe, const mt_pixels *mask, const mt_edges *frame,
                         const mt_pixels *stored)
{
    enum {
        STEP = 16
    };
    int width, height, channels;
    mt_pipe_get_size(pipe, &width, &height, &channels);
    MT_FOR_EACH_ROW (*stored, y) {
        float *row = mt_pixels_at(stored, 0, y);
        const double down = frame->top + (frame->bottom - frame->top) * (y + 0.5) / stored->height;
        mt_point from = {0};
        for (int end = 0; end < stored->width + STEP; end += STEP) {
            const double across =
                frame->left + (frame->right - frame->left) * (end + 0.5) / stored->width;
            const mt_point shown = mt_pipe_from_sensor(pipe, (mt_point){across, down});
            const mt_point to = {shown.x * mask->width / width, shown.y * mask->height / height};
            for (int x = MAX(end - STEP, 0); x < MIN(end, stored->width); x++) {
                const double share = (double)(x % STEP) / STEP;
                row[x] = sample(mask, (mt_point){from.x + share * (to.x - from.x),
                                                 from.y + share * (to.y - from.y)});
            }
            from = to;
        }
    }
}
