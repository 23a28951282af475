/* The model for a photo that carries its own corrections: curves about the picture's middle, and a
 * zoom that fills the frame. */
#include "metol/piece.h"

#include "curves.h"
#include "model.h"

typedef struct {
    lens_curves curves;
    mt_point centre;
    double reach; /* from there to a corner */
    /* The picture is enlarged by the first after it is corrected, and by the second before. */
    double zoom, first_zoom;
} radial_model;

static void locate(const void *state, mt_point place, mt_point sources[3])
{
    const radial_model *m = state;
    const double x = (place.x - m->centre.x) / m->zoom, y = (place.y - m->centre.y) / m->zoom;
    const double radius = sqrt(x * x + y * y) / m->reach;
    for (int c = 0; c < 3; c++) {
        const double stretch = radial_curve_at(&m->curves.stretch[c], radius) / m->first_zoom;
        sources[c] = (mt_point){m->centre.x + stretch * x, m->centre.y + stretch * y};
    }
}

static double gain(const void *state, mt_point place)
{
    const radial_model *m = state;
    const double x = place.x - m->centre.x, y = place.y - m->centre.y;
    return 1 / fmax(radial_curve_at(&m->curves.brightness, sqrt(x * x + y * y) / m->reach), 1e-4);
}

/* The most that any colour is stretched, from a radius out to a corner. It is sampled as in
 * darktable, since a thousandth of it moves a corner by pixels. */
static double fitting_zoom(const lens_curves *curves, double from)
{
    enum {
        STEPS = 199
    };
    double most = 0.01;
    for (int c = 0; c < 3; c++)
        for (int i = 0; i <= STEPS; i++) {
            const double stretch =
                radial_curve_at(&curves->stretch[c], from + (1 - from) * i / STEPS);
            most = MAX(stretch, most); /* on fmax() here, GCC 12 for aarch64 crashes */
        }
    return most;
}

/* A stored value outside its slider asks for the one that fills the frame. */
static double first_zoom_of(const mt_photo *photo, const params *p, const lens_curves *curves)
{
    if (curves->stretch[1].count > 0 && p->scale_md_v1 >= 0.9f && p->scale_md_v1 <= 1.1f)
        return p->scale_md_v1;
    return has_opcodes(photo) ? 1 : fitting_zoom(curves, 0.5);
}

static gboolean differ(const radial_curve *a, const radial_curve *b)
{
    gboolean any = FALSE;
    for (int i = 0; i < a->count; i++)
        any |= a->values[i] != b->values[i];
    return any;
}

lens_model embedded_model(mt_piece *piece, const params *p)
{
    radial_model *m = mt_piece_own(piece, g_new(radial_model, 1), g_free);
    *m = (radial_model){.curves = lens_curves_of(piece->photo, p),
                        .centre = {piece->in.full_width * piece->in.scale / 2,
                                   piece->in.full_height * piece->in.scale / 2},
                        .zoom = p->scale_md >= 0.1f && p->scale_md <= 2 ? p->scale_md : 1,
                        .first_zoom = 1};
    const radial_curve *stretch = m->curves.stretch;
    if (!p->modify_flags || stretch[1].count + m->curves.brightness.count == 0)
        return (lens_model){0};
    m->reach = hypot(m->centre.x, m->centre.y);
    if (p->md_version == FIRST_ALGORITHM)
        m->first_zoom = first_zoom_of(piece->photo, p, &m->curves);
    else
        m->zoom *= fitting_zoom(&m->curves, MIN(m->centre.x, m->centre.y) / m->reach);
    return (lens_model){.state = m,
                        .locate = locate,
                        .gain = gain,
                        .splits_colours =
                            differ(&stretch[0], &stretch[1]) || differ(&stretch[2], &stretch[1])};
}
