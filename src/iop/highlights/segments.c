/* Segmentation; kernels/segments.h explains it. The tiles are reduced to cells, the
 * host finds the regions among those, and the tiles look the result up. */
#include "metol/analysis.h"

#include "candidates.h"
#include "distance.h"
#include "rebuild.h"
#include "sparse.h"

enum {
    BLOWN = 8,           /* a mask has a bit for each colour, and this one for all three */
    FEWEST_CLIPPED = 20, /* fewer cells are left to inpaint opposed */
};

static const segments_data *data_of(const mt_tile *tile)
{
    return &((const highlights_data *)tile->piece->data)->segments;
}

void segments_process(mt_tile *tile, mt_target target)
{
    const segments_data *d = data_of(tile);
    if (!d->excess.data) {
        opposed_process(tile, target);
        return;
    }
    mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->excess));
    SPARSE_STEP_ON(target, tile, segments_inpaint, io, &d->args, &d->args.opposed, 0);
    io.aux = mt_tile_table(tile, d->light);
    if (d->light.data &&
        (target == MT_ON_DEVICE || any_reaches(io.in, 0, io.out.rect, mt_least(d->args.clip))))
        MT_RUN(target, tile, segments_rebuild, &d->args, io.out.rect, io);
}

/* ---- From tiles to cells ---- */

/* Scratch for the cells whose first pixels lie in the tile. */
static mt_image own_cells(mt_tile *tile, int planes)
{
    const mt_rect area = tile->out.rect;
    const int up = SEGMENTS_CELL - 1;
    const int x = (area.x + up) / SEGMENTS_CELL, y = (area.y + up) / SEGMENTS_CELL;
    return mt_tile_scratch(tile,
                           (mt_rect){x, y, (area.x + area.width + up) / SEGMENTS_CELL - x,
                                     (area.y + area.height + up) / SEGMENTS_CELL - y},
                           planes);
}

static mt_image find_roots(mt_tile *tile, mt_target target)
{
    const mt_io io = {mt_tile_scratch(tile, mt_rect_grow(tile->in.rect, -1, -1), 1),
                      own_cells(tile, 3)};
    opposed_inpaint_into(tile, target, io.in);
    MT_RUN(target, tile, segments_roots, &data_of(tile)->args, io.out.rect, io);
    return io.out;
}

static void map_roots(mt_tile *tile)
{
    mt_tile_deposit(tile, find_roots(tile, MT_ON_CPU), data_of(tile)->map);
}

static void map_roots_cl(mt_tile *tile)
{
    mt_tile_deposit(tile, find_roots(tile, MT_ON_DEVICE), data_of(tile)->map);
}

static void find_brightness(mt_tile *tile, mt_target target)
{
    const segments_data *d = data_of(tile);
    const mt_io patch = {tile->in, find_roots(tile, target), mt_tile_table(tile, d->excess)};
    const mt_io weigh = {patch.out, own_cells(tile, 1)};
    if (target == MT_ON_DEVICE || any_reaches(tile->in, 0, tile->in.rect, mt_least(d->args.clip)))
        MT_RUN(target, tile, segments_patch, &d->args, patch.out.rect, patch);
    MT_RUN(target, tile, segments_brightness, &d->args, weigh.out.rect, weigh);
    mt_tile_deposit(tile, weigh.out, d->map);
}

static void map_brightness(mt_tile *tile)
{
    find_brightness(tile, MT_ON_CPU);
}

static void map_brightness_cl(mt_tile *tile)
{
    find_brightness(tile, MT_ON_DEVICE);
}

static gboolean fill_map(mt_piece *piece, void (*process)(mt_tile *tile),
                         void (*process_cl)(mt_tile *tile), mt_image map, GError **error)
{
    const mt_survey survey = {
        .halo = SEGMENTS_CELL + 1,
        .process = process,
        .process_cl = process_cl,
        .area = {0, 0, SEGMENTS_CELL * map.rect.width, SEGMENTS_CELL * map.rect.height}};
    ((highlights_data *)piece->data)->segments.map = map;
    return mt_piece_survey(piece, &survey, NULL, error);
}

/* ---- Among the cells ---- */

/* The size and the limit are darktable's. */
static cell_grid grid_of(const mt_piece *piece)
{
    const mt_rect frame = {0, 0, (piece->in.width / SEGMENTS_CELL + 1) & ~1,
                           (piece->in.height / SEGMENTS_CELL + 1) & ~1};
    const int stride = frame.width + 2 * CELL_MARGIN;
    const mt_pixels *sensor = &piece->photo->pixels;
    return (cell_grid){frame, mt_rect_grow(frame, -1, -1), stride,
                       stride * (frame.height + 2 * CELL_MARGIN),
                       CLAMP(sensor->width * sensor->height / 4000, 256, 262142) - 4};
}

/* Returns the number of clipped colours, over all cells. */
static gint64 mark_clipped(const cell_grid *grid, mt_image roots, mt_rgb clip, guint8 *masks)
{
    gint64 count = 0;
    const mt_rect frame = grid->frame;
    MT_FOR_EACH_ROW (frame, j) {
        guint8 *row = &masks[cell_index(grid, 0, j)];
        int in_row = 0;
        for (int i = 0; i < frame.width; i++) {
            const mt_rgb root = mt_rgb_at(roots, i, j);
            const int red = root.r > clip.r, green = root.g > clip.g, blue = root.b > clip.b;
            row[i] = (guint8)(red | green << 1 | blue << 2 | (red & green & blue ? BLOWN : 0));
            in_row += red + green + blue;
        }
        count += in_row;
    }
    return count;
}

static void find_excess(mt_piece *piece, const cell_grid *grid, mt_image roots, mt_rgb clip,
                        const guint8 *clipped)
{
    segments_data *d = &((highlights_data *)piece->data)->segments;
    g_autofree guint8 *masks = g_memdup2(clipped, grid->count);
    regions_combine(grid, masks, MAX(d->combine, 1));
    /* The picture's last columns and rows may lie past the frame. */
    d->excess = mt_piece_table(piece, mt_rect_grow(grid->frame, 1, 1), 3);
    for (int colour = 0; colour < 3; colour++) {
        g_auto(regions) found = regions_find(grid, masks, 1 << colour);
        const int usable = candidates_apply(grid, &found, roots, colour, mt_channel(clip, colour),
                                            1 - d->candidating, d->excess);
        mt_piece_log(piece, MT_LOG_PIPE, "%u segments of colour %d, %d with a candidate",
                     found.list->len, colour, usable);
    }
}

static gboolean is_deep(const cell_grid *grid, const float *distances)
{
    for (int cell = 0; cell < grid->count; cell++)
        if (distances[cell] > 3)
            return TRUE;
    return FALSE;
}

/* Uses up the roots and the masks. */
static gboolean find_light(mt_piece *piece, const cell_grid *grid, mt_image roots, guint8 *masks,
                           GError **error)
{
    segments_data *d = &((highlights_data *)piece->data)->segments;
    regions_combine(grid, masks, MAX(rebuild_joining(d->rebuild.mode), 1));
    g_autofree float *distances = distances_inside(grid, masks, BLOWN);
    if (!is_deep(grid, distances))
        return TRUE;

    /* Along the picture's edges darktable starts from the mean of red and green, not a slope. */
    float *brightness = roots.data, *slopes = roots.data + grid->count;
    for (int cell = 0; cell < grid->count; cell++)
        slopes[cell] = 0.5f * (roots.data[cell] + slopes[cell]);
    if (!fill_map(piece, map_brightness, map_brightness_cl, cell_image(grid, brightness, 1), error))
        return FALSE;

    g_auto(regions) blown = regions_find(grid, masks, BLOWN);
    d->light = mt_piece_table(piece, d->excess.rect, 1);
    rebuild_light(grid, &d->rebuild, (rebuild_input){&blown, distances, brightness, slopes},
                  d->light);
    mt_piece_log(piece, MT_LOG_PIPE, "%u segments rebuilt", blown.list->len);
    return TRUE;
}

gboolean segments_analyse(mt_piece *piece, GError **error)
{
    highlights_data *data = piece->data;
    segments_data *d = &data->segments;
    if (!opposed_analyse(piece, error))
        return FALSE;
    d->args.opposed = data->args;
    const cell_grid grid = grid_of(piece);
    if (mt_rect_is_empty(grid.inner))
        return TRUE;

    g_autofree float *samples = g_new0(float, (gsize)3 * grid.count);
    const mt_image roots = cell_image(&grid, samples, 3);
    if (!fill_map(piece, map_roots, map_roots_cl, roots, error))
        return FALSE;
    const mt_rgb clip =
        mt_rgb_of(mt_cbrt(d->args.clip.r), mt_cbrt(d->args.clip.g), mt_cbrt(d->args.clip.b));
    g_autofree guint8 *masks = g_malloc0(grid.count);
    if (mark_clipped(&grid, roots, clip, masks) < FEWEST_CLIPPED)
        return TRUE;
    find_excess(piece, &grid, roots, clip, masks);
    return d->rebuild.mode == REBUILD_OFF || d->rebuild.strength == 0 ||
           find_light(piece, &grid, roots, masks, error);
}
