/* A second photo over the picture. As in darktable, it has 8 bits for each colour, wherever in the
 * pipe it comes. */
#include "metol/filters/planes.h"
#include "metol/iop.h"
#include "metol/picture.h"
#include "metol/pixels.h"

#include "costs.h"
#include "overlay.h"
#include "params.h"

#define WIDEST_SQUARE 16.0

typedef struct {
    mt_image photo;
    mt_rect area; /* that it covers */
    overlay_tap tap;
    overlay_mixing mixing;
} data;

static void pack(const mt_pixels *pixels, mt_image words)
{
    const gsize channels = pixels->channels, next = channels < 3 ? 0 : 1;
    MT_FOR_EACH_ROW (words.rect, y) {
        const guint8 *from = mt_pixels_at(pixels, 0, y);
        guint32 *to = (guint32 *)mt_sample(words, 0, 0, y);
        for (int x = 0; x < words.rect.width; x++, from += channels)
            to[x] = (guint32)from[0] << 16 | (guint32)from[next] << 8 | from[2 * next];
    }
}

/* Down to three quarters of its size, Cairo only interpolates a picture, and then rounds down. */
static void commit_sampling(data *d, const mt_pose *pose, float opacity)
{
    const double width = pose->zoom > 0.75 ? 1 : MIN(1 / pose->zoom, WIDEST_SQUARE);
    const double c = cos(pose->angle) / pose->zoom, s = sin(pose->angle) / pose->zoom;
    const double x = 0.5 - pose->corner.x, y = 0.5 - pose->corner.y;
    d->tap = (overlay_tap){.origin = {(float)(c * x + s * y - 0.5), (float)(c * y - s * x - 0.5)},
                           .across = {(float)c, (float)-s},
                           .down = {(float)s, (float)c},
                           .width = (float)width};
    d->mixing = (overlay_mixing){.gain = (float)(1 / (width * width)),
                                 .rounding = width > 1 ? 0.5f : 0,
                                 .opacity = opacity / 100};
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    piece->footprint = MT_FOOTPRINT_NONE;
    if (!*p->filename)
        return TRUE;
    const mt_second_photo wanted = {.path = p->filename,
                                    .width = piece->photo->pixels.width,
                                    .height = piece->photo->pixels.height,
                                    .kept = MT_LIST("crop", "ashift"),
                                    .dropped_from_same = MT_LIST("overlay", "enlargecanvas")};
    mt_pixels pixels;
    g_autoptr(GBytes) samples = mt_piece_develop(piece, &wanted, &pixels, error);
    if (!samples)
        return FALSE;
    const mt_pose pose = mt_placement_pose(&p->placement, &piece->in, pixels.width, pixels.height);
    d->area =
        mt_pose_cover(&pose, &piece->in, (mt_bounds){-1, -1, pixels.width + 1, pixels.height + 1});
    if (mt_rect_is_empty(d->area))
        return TRUE;
    d->photo = mt_piece_table(piece, mt_pixels_rect(&pixels), 1);
    pack(&pixels, d->photo);
    commit_sampling(d, &pose, p->placement.opacity);
    piece->footprint = MT_FOOTPRINT_POINT;
    return TRUE;
}

static void lay_over(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = mt_rect_intersect(tile->out.rect, d->area);
    if (mt_rect_is_empty(area))
        return;
    const mt_image sums = mt_tile_scratch(tile, area, 4);
    const mt_io adding = {.out = sums, .aux = mt_tile_table(tile, d->photo)};
    const int taps = (int)ceilf(d->tap.width + 1);
    mt_fill(tile, target, sums, 0);
    for (overlay_tap tap = d->tap; tap.row < taps; tap.row++)
        for (tap.column = 0; tap.column < taps; tap.column++)
            MT_RUN(target, tile, overlay_add, &tap, area, adding);
    MT_RUN(target, tile, overlay_mix, &d->mixing, area, (mt_io){sums, tile->out});
}

MT_DEFINE_HOOKS(process, lay_over)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "overlay.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
