#include "exported.h"

#include "metol/rect.h"

static gboolean has_source(const spot *s)
{
    return s->form.algorithm == CLONE || s->form.algorithm == HEAL;
}

/* Also if they only touch. */
static gboolean meet(mt_rect a, mt_rect b)
{
    return !mt_rect_is_empty(mt_rect_intersect(mt_rect_grow(a, 1, 1), b));
}

static mt_rect moved(mt_rect box, mt_point by, int sign)
{
    return (mt_rect){(int)CLAMP(box.x + sign * by.x, -MT_MAX_SIDE, MT_MAX_SIDE),
                     (int)CLAMP(box.y + sign * by.y, -MT_MAX_SIDE, MT_MAX_SIDE), box.width,
                     box.height};
}

static mt_rect with_spot(mt_rect all, const spot *s, double scale)
{
    const mt_rect box = s->outline.box;
    if (s->form.algorithm == BLUR) {
        const int reach = (int)fmin(ceil(4 * scale * s->form.blur_radius), MT_MAX_SIDE);
        return mt_rect_intersect(mt_rect_hull(all, box), mt_rect_grow(all, reach, reach));
    }
    if (s->form.algorithm == HEAL)
        all = mt_rect_hull(all, box);
    return has_source(s) ? mt_rect_hull(all, moved(box, s->outline.shift, -1)) : all;
}

/* A source may itself have been retouched, by an earlier spot. */
static mt_rect with_earlier_spots(mt_rect all, const spot *spots, const spot *later)
{
    for (const spot *s = spots; s < later; s++) {
        const mt_rect source = s->outline.source_box, goal = moved(source, s->outline.shift, 1);
        if (has_source(s) && meet(goal, later->outline.source_box))
            all = mt_rect_hull(all, mt_rect_hull(source, goal));
    }
    return all;
}

mt_rect spots_exported(const spot *spots, guint count, double scale, mt_rect out)
{
    mt_rect all = out, before = {0};
    for (const spot *s = spots; s < spots + count; s++)
        if (!mt_rect_is_empty(mt_rect_intersect(out, s->outline.box)))
            all = with_spot(all, s, scale);
    while (all.width != before.width || all.height != before.height) {
        before = all;
        for (const spot *s = spots; s < spots + count; s++)
            if (has_source(s) && meet(all, s->outline.source_box))
                all = with_earlier_spots(all, spots, s);
    }
    return all;
}
