#include "regions.h"

#include <string.h>

/* Half the width of each row of darktable's disc, by radius and distance from its centre. */
static const guint8 disc[CELL_MARGIN + 1][CELL_MARGIN + 1] = {
    [1] = {1, 1},
    [2] = {2, 2, 1},
    [3] = {3, 3, 3, 2},
    [4] = {4, 4, 4, 3, 2},
    [5] = {5, 5, 5, 4, 4, 2},
    [6] = {6, 6, 6, 5, 5, 4, 2},
    [7] = {7, 7, 7, 7, 6, 6, 4, 3},
    [8] = {8, 8, 8, 8, 8, 7, 6, 6, 4},
};

/* darktable also leaves the last inner row out of the masks. */
static mt_rect masked_cells(const cell_grid *grid)
{
    return (mt_rect){grid->inner.x, grid->inner.y, grid->inner.width, grid->inner.height - 1};
}

/* Dilates `from ^ flip`, and flips the result back: with all bits set, that erodes. Cells outside
 * the masks count as clear after the first flip, and come out as 0. */
static void dilate(const cell_grid *grid, guint8 *masks, int radius, guint8 flip)
{
    const mt_rect area = masked_cells(grid);
    g_autofree guint8 *from = g_malloc0(grid->count);
    MT_FOR_EACH_PIXEL (area, i, j)
        from[cell_index(grid, i, j)] = masks[cell_index(grid, i, j)] ^ flip;
    memset(masks, 0, grid->count);
    MT_FOR_EACH_ROW (area, j) {
        guint8 *row = &masks[cell_index(grid, 0, j)];
        for (int dj = -radius; dj <= radius; dj++)
            for (int di = -disc[radius][ABS(dj)]; di <= disc[radius][ABS(dj)]; di++) {
                const guint8 *shifted = &from[cell_index(grid, di, j + dj)];
                MT_FOR_EACH_COLUMN (area, i)
                    row[i] |= shifted[i];
            }
        MT_FOR_EACH_COLUMN (area, i)
            row[i] ^= flip;
    }
}

void regions_combine(const cell_grid *grid, guint8 *masks, int radius)
{
    dilate(grid, masks, radius, 0);
    if (radius > 3)
        dilate(grid, masks, radius - 3, 0xff);
}

/* Labels the cells that are connected to `seed`, and appends them to r->cells. */
static void flood(const cell_grid *grid, const guint8 *masks, guint8 bit, regions *r, int seed)
{
    const int label = (int)r->list->len + 1, steps[] = {-1, 1, -grid->stride, grid->stride};
    r->labels[seed] = label;
    g_array_append_val(r->cells, seed);
    for (guint next = r->cells->len - 1; next < r->cells->len; next++)
        for (int k = 0; k < 4; k++) {
            const int cell = g_array_index(r->cells, int, next) + steps[k];
            if ((masks[cell] & bit) && !r->labels[cell]) {
                r->labels[cell] = label;
                g_array_append_val(r->cells, cell);
            }
        }
}

/* A rim does not grow towards an edge of the picture that is within two cells. */
static gboolean has_room(const cell_grid *grid, mt_rect cell, int direction)
{
    const mt_rect room = mt_rect_grow(grid->inner, -2, -2);
    const gboolean fits[] = {cell.x >= room.x, cell.x < room.x + room.width, cell.y >= room.y,
                             cell.y < room.y + room.height};
    return fits[direction];
}

/* Claims the free cells beside the region. */
static void add_rim(const cell_grid *grid, regions *r, region *found)
{
    const int *cells = &g_array_index(r->cells, int, found->first);
    const int steps[] = {-1, 1, -grid->stride, grid->stride};
    found->bounds = cell_rect(grid, cells[0]);
    for (int n = 0; n < found->size; n++)
        for (int k = 0; k < 4; k++) {
            const int cell = cells[n] + steps[k];
            if (r->labels[cell] || !has_room(grid, cell_rect(grid, cell), k))
                continue;
            r->labels[cell] = -r->labels[cells[0]];
            found->bounds = mt_rect_hull(found->bounds, cell_rect(grid, cell));
        }
}

regions regions_find(const cell_grid *grid, const guint8 *masks, guint8 bit)
{
    regions r = {g_new0(int, grid->count), g_array_new(FALSE, FALSE, sizeof(region)),
                 g_array_new(FALSE, FALSE, sizeof(int))};
    for (int cell = 0; cell < grid->count && (int)r.list->len < grid->most_regions; cell++) {
        if (!(masks[cell] & bit) || r.labels[cell])
            continue;
        region found = {.first = (int)r.cells->len};
        flood(grid, masks, bit, &r, cell);
        found.size = (int)r.cells->len - found.first;
        if (found.size > 3) {
            add_rim(grid, &r, &found);
            g_array_append_val(r.list, found);
            continue;
        }
        for (int n = 0; n < found.size; n++)
            r.labels[g_array_index(r.cells, int, found.first + n)] = 0;
        g_array_set_size(r.cells, found.first);
    }
    return r;
}

void regions_clear(regions *r)
{
    g_free(r->labels);
    g_array_unref(r->list);
    g_array_unref(r->cells);
}
