/* Connected regions of clipped cells. */
#pragma once

#include "metol/rect.h"

enum {
    CELL_MARGIN = 8, /* around the picture's cells: the widest neighbourhood that is read */
};

/* Every plane of cells has this shape, so one index finds a cell in all of them. */
typedef struct {
    mt_rect frame; /* the picture's cells */
    mt_rect inner; /* those that may belong to a region */
    int stride, count;
    int most_regions;
} cell_grid;

static inline int cell_index(const cell_grid *grid, int i, int j)
{
    return (j + CELL_MARGIN) * grid->stride + i + CELL_MARGIN;
}

static inline mt_rect cell_rect(const cell_grid *grid, int cell)
{
    return (mt_rect){cell % grid->stride - CELL_MARGIN, cell / grid->stride - CELL_MARGIN, 1, 1};
}

static inline gboolean cell_is_in(const cell_grid *grid, int cell, mt_rect rect)
{
    return !mt_rect_is_empty(mt_rect_intersect(cell_rect(grid, cell), rect));
}

/* A view of planes of that shape. */
static inline mt_image cell_image(const cell_grid *grid, float *samples, int planes)
{
    return (mt_image){
        samples, {-CELL_MARGIN, -CELL_MARGIN, grid->stride, grid->count, planes}, grid->frame};
}

typedef struct {
    mt_rect bounds;  /* of its rim and its first cell */
    int first, size; /* its part of regions.cells */
} region;

typedef struct {
    int *labels;   /* by cell: n in region n - 1, -n on its rim, and otherwise 0 */
    GArray *list;  /* of region, in the order of their first cells */
    GArray *cells; /* the indices of the cells, region by region, without the rims */
} regions;

/* Joins neighbours in up to eight masks, one in each bit: grows them by `radius` cells, which is 1
 * to 8, and shrinks them again by what exceeds 3. */
void regions_combine(const cell_grid *grid, guint8 *masks, int radius);
/* The regions of more than three cells in the mask `bit`. */
regions regions_find(const cell_grid *grid, const guint8 *masks, guint8 bit);
void regions_clear(regions *r);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(regions, regions_clear)
