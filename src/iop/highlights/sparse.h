/* Most of a picture has nothing clipped, and the CPU skips it. */
#pragma once

#include "metol/rect.h"

#include "method.h"

enum {
    SPARSE_WIDTH = 64,
    SPARSE_HEIGHT = 4
};

static inline gboolean any_reaches(mt_image image, int plane, mt_rect area, float level)
{
    int found = 0;
    MT_FOR_EACH_ROW (area, y) {
#pragma omp simd reduction(| : found)
        for (int x = area.x; x < area.x + area.width; x++)
            found |= mt_at(image, plane, x, y) >= level;
        if (found)
            return TRUE;
    }
    return FALSE;
}

/* Past the end of a row of patches, it is the first of the next. */
static inline mt_rect patch_at(mt_rect area, int columns, int x, int y)
{
    const gboolean wraps = x == area.x + area.width;
    return mt_rect_intersect(
        area, (mt_rect){wraps ? area.x : x, wraps ? y + SPARSE_HEIGHT : y, columns, SPARSE_HEIGHT});
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `patch`
#define FOR_EACH_PATCH(area, columns, patch)                                                    \
    for (mt_rect patch = patch_at(area, columns, (area).x, (area).y); !mt_rect_is_empty(patch); \
         patch = patch_at(area, columns, patch.x + patch.width, patch.y))
// NOLINTEND(bugprone-macro-parentheses)

/* Copies a patch, unless something within `reach` of it is clipped. */
static inline gboolean keep_if_unclipped(mt_io io, const highlights_args *args, mt_rect patch,
                                         int reach)
{
    if (any_reaches(io.in, 0, mt_rect_grow(patch, reach, reach), mt_least(args->clip)))
        return FALSE;
    MT_RUN_STEP(highlights_keep, patch, io, args);
    return TRUE;
}

/* For a step that does what highlights_keep() does, except within `reach` of a clipped site. */
#define SPARSE_STEP_ON(target, tile, step, io, args, levels, reach)          \
    do {                                                                     \
        if ((target) == MT_ON_DEVICE)                                        \
            MT_RUN(MT_ON_DEVICE, tile, step, args, (io).out.rect, io);       \
        else                                                                 \
            FOR_EACH_PATCH ((io).out.rect, (io).out.rect.width, strip_)      \
                if (!keep_if_unclipped(io, levels, strip_, reach))           \
                    FOR_EACH_PATCH (strip_, SPARSE_WIDTH, patch_)            \
                        if (!keep_if_unclipped(io, levels, patch_, reach))   \
                            MT_RUN(MT_ON_CPU, tile, step, args, patch_, io); \
    } while (0)
