/* As in darktable, the polynomials are joined by straight lines between 16 radii, about the
 * picture's middle, and their tangential terms are left out. */
#include "metol/piece.h"

#include "model.h"

enum {
    KNOTS = 16
};

typedef struct {
    mt_point centre;
    double reach;     /* from there to a corner */
    double zoom, fit; /* the user's, and the one that fills the frame */
    double stretch[3][KNOTS], falloff[KNOTS];
} radial_model;

static double interpolate(const double knots[KNOTS], double radius)
{
    const double place = fmin(radius, 1) * (KNOTS - 1);
    const int before = MIN((int)place, KNOTS - 2);
    return knots[before] + (place - before) * (knots[before + 1] - knots[before]);
}

/* In r^2. */
static double polynomial(const double *terms, int count, double radius)
{
    return count ? terms[0] + radius * radius * polynomial(terms + 1, count - 1, radius) : 0;
}

static void locate(const void *state, mt_point place, mt_point sources[3])
{
    const radial_model *m = state;
    const double scale = 1 / (m->zoom * m->fit);
    const double x = (place.x - m->centre.x) * scale, y = (place.y - m->centre.y) * scale;
    for (int c = 0; c < 3; c++) {
        const double stretch = interpolate(m->stretch[c], hypot(x, y) / m->reach);
        sources[c] = (mt_point){m->centre.x + stretch * x, m->centre.y + stretch * y};
    }
}

static double gain(const void *state, mt_point place)
{
    const radial_model *m = state;
    const double radius = hypot(place.x - m->centre.x, place.y - m->centre.y) / m->reach;
    return 1 / fmax(interpolate(m->falloff, radius), 1e-4);
}

/* The most that the frame's edge is stretched, from the middle of a long side to a corner. */
static double fitting_zoom(const radial_model *m)
{
    const double nearest = MIN(m->centre.x, m->centre.y) / m->reach;
    double most = 0.01;
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < KNOTS; i++) {
            const double stretch = interpolate(m->stretch[c], MAX(i / (KNOTS - 1.0), nearest));
            most = MAX(stretch, most); /* on fmax() here, GCC 12 for aarch64 crashes */
        }
    return most;
}

lens_model opcodes_model(mt_piece *piece, const params *p)
{
    const mt_lens_info *lens = &piece->photo->lens;
    const gboolean warps = lens->warp_planes && (p->modify_flags & (FIX_DISTORTION | FIX_TCA));
    const gboolean is_first = p->md_version == FIRST_ALGORITHM;
    const double first_zoom = is_first && fabsf(p->scale_md_v1 - 1) <= 0.1001f ? p->scale_md_v1 : 1;
    radial_model *m = mt_piece_own(piece, g_new(radial_model, 1), g_free);
    m->centre = (mt_point){piece->in.full_width * piece->in.scale / 2,
                           piece->in.full_height * piece->in.scale / 2};
    m->reach = hypot(m->centre.x, m->centre.y);
    for (int i = 0; i < KNOTS; i++) {
        const double r = i / (KNOTS - 1.0);
        for (int c = 0; c < 3; c++) {
            const double stretch = warps ? polynomial(lens->warp[c % lens->warp_planes], 4, r) : 1;
            m->stretch[c][i] = (1 + p->cor_dist_ft * (stretch - 1)) / first_zoom;
        }
        m->falloff[i] = 1 / (1 + p->cor_vig_ft * r * r * polynomial(lens->vignette, 5, r));
    }
    m->zoom = p->scale_md >= 0.1f && p->scale_md <= 2 ? p->scale_md : 1;
    m->fit = is_first ? 1 : fitting_zoom(m);
    return (lens_model){m, p->modify_flags ? locate : NULL,
                        lens->has_vignette && (p->modify_flags & FIX_VIGNETTING) ? gain : NULL,
                        .splits_colours = warps && lens->warp_planes == 3};
}
