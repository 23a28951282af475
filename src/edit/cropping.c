/* The crop, and the edges that keep its aspect ratio. */
#include <math.h>

#include "edit/roles.h"
#include "metol/error.h"

gboolean mt_edit_get_crop(const mt_edit *edit, mt_crop *crop, GError **error)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_CROP, error);
    g_autofree void *params = iop ? mt_edit_get_params(edit, iop->info.name, error) : NULL;
    if (!params)
        return FALSE;
    *crop = mt_edit_is_enabled(edit, iop->info.name)
                ? iop->info.roles.crop->get(params)
                : (mt_crop){.edges = {.right = 1, .bottom = 1}};
    return TRUE;
}

gboolean mt_edit_set_crop(mt_edit *edit, const mt_crop *crop, GError **error)
{
    const mt_edges e = crop->edges;
    if (!(0 <= e.left && e.left <= 1 && 0 <= e.right && e.right <= 1 && 0 <= e.top && e.top <= 1 &&
          0 <= e.bottom && e.bottom <= 1))
        return mt_fail(error, MT_ERROR_USAGE, "the edges of a crop lie between 0 and 1");
    if (crop->aspect.long_side < 0 || crop->aspect.short_side < 0)
        return mt_fail(error, MT_ERROR_USAGE, "the sides of an aspect ratio are not negative");
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_CROP, error);
    g_autofree void *params = iop ? mt_edit_get_params(edit, iop->info.name, error) : NULL;
    if (!params)
        return FALSE;
    iop->info.roles.crop->set(params, crop);
    return mt_edit_set_params(edit, iop->info.name, params, error);
}

/* The crop's width over its height, both in shares of the picture's; 0 if it may be any. */
static double wanted_shape(mt_aspect aspect, double picture_aspect)
{
    if (aspect.long_side == 0)
        return 0;
    const double ratio =
        aspect.short_side ? (double)aspect.long_side / aspect.short_side : picture_aspect;
    const double longer = fmax(ratio, 1 / ratio);
    const gboolean is_wide = (picture_aspect >= 1) == !aspect.is_swapped;
    return (is_wide ? longer : 1 / longer) / picture_aspect;
}

static double room_for(mt_crop_span span)
{
    return span.direction > 0 ? 1 - span.anchor : span.direction < 0 ? span.anchor : 1;
}

static void place_span(mt_crop_span span, double *first, double *last)
{
    const double length = fmin(span.length, room_for(span));
    const double start = span.direction > 0   ? span.anchor
                         : span.direction < 0 ? span.anchor - length
                                              : CLAMP(span.anchor - length / 2, 0, 1 - length);
    *first = CLAMP(start, 0, 1);
    *last = CLAMP(start + length, 0, 1);
}

void mt_crop_place(mt_crop *crop, double picture_aspect, mt_crop_span across, mt_crop_span down)
{
    const double shape = wanted_shape(crop->aspect, picture_aspect);
    if (shape > 0) {
        const double wanted = !across.direction ? down.length * shape
                              : !down.direction ? across.length
                                                : fmax(across.length, down.length * shape);
        across.length = fmin(wanted, fmin(room_for(across), room_for(down) * shape));
        down.length = across.length / shape;
    }
    place_span(across, &crop->edges.left, &crop->edges.right);
    place_span(down, &crop->edges.top, &crop->edges.bottom);
}

void mt_crop_fit(mt_crop *crop, double picture_aspect)
{
    const mt_edges e = crop->edges;
    const double width = e.right - e.left, height = e.bottom - e.top;
    const double shape = wanted_shape(crop->aspect, picture_aspect);
    const gboolean is_largest = fmax(width, height) > 0.999;
    if (shape > 0)
        mt_crop_place(crop, picture_aspect, (mt_crop_span){.anchor = e.left + width / 2},
                      (mt_crop_span){.anchor = e.top + height / 2,
                                     .length = is_largest ? 1 : sqrt(width * height / shape)});
}
