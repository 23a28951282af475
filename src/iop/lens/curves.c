#include "curves.h"

enum {
    SAMPLES = MT_MOST_LENS_KNOTS /* at which darktable takes a formula */
};

/* How much of each correction is wanted. */
typedef struct {
    double distortion, red, blue, vignetting;
} strengths;

double radial_curve_at(const radial_curve *curve, double radius)
{
    if (curve->count == 0)
        return 1;
    int after = 0;
    while (after < curve->count && curve->radii[after] < radius)
        after++;
    if (after == 0 || after == curve->count)
        return curve->values[MAX(after - 1, 0)];
    const double *radii = curve->radii + after - 1, *values = curve->values + after - 1;
    return values[0] + (radius - radii[0]) * (values[1] - values[0]) / (radii[1] - radii[0]);
}

static void add_knot(radial_curve *curve, double radius, double value)
{
    curve->radii[curve->count] = radius;
    curve->values[curve->count++] = value;
}

/* `red` and `blue` are shares of green's stretch. */
static void add_stretch(lens_curves *curves, double radius, double green, double red, double blue)
{
    add_knot(&curves->stretch[0], radius, green * (1 + red));
    add_knot(&curves->stretch[1], radius, green);
    add_knot(&curves->stretch[2], radius, green * (1 + blue));
}

/* In r^2. */
static double polynomial(const double *terms, int count, double radius)
{
    return count ? terms[0] + radius * radius * polynomial(terms + 1, count - 1, radius) : 0;
}

/* As in darktable, a DNG's polynomials lie about the picture's middle, and their tangential terms
 * are left out. Its warp is one for distortion and fringes, so either switch applies all of it. */
static lens_curves from_opcodes(const mt_lens_info *lens, const params *p, strengths s)
{
    const gboolean warps = lens->warp_planes && (p->modify_flags & (FIX_DISTORTION | FIX_TCA));
    lens_curves curves = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double r = i / (SAMPLES - 1.0);
        for (int c = 0; c < 3 && warps; c++)
            add_knot(&curves.stretch[c], r,
                     1 + p->cor_dist_ft *
                             (polynomial(lens->warp[c % lens->warp_planes], 4, r) - 1));
        add_knot(&curves.brightness, r,
                 1 / (1 + s.vignetting * r * r * polynomial(lens->vignette, 5, r)));
    }
    return curves;
}

/* The notes' knots as they are. */
static lens_curves from_knots(const mt_lens_notes *notes, strengths s)
{
    lens_curves curves = {0};
    for (int i = 0; i < notes->count; i++) {
        const double loss = s.vignetting * notes->vignetting[i];
        add_stretch(&curves, notes->radii[i], 1 + s.distortion * notes->distortion[i],
                    s.red * notes->red[i], s.blue * notes->blue[i]);
        add_knot(&curves.brightness, notes->radii[i],
                 notes->kind == MT_SONY_LENS_NOTES ? exp2(0.5 - exp2(loss - 1)) : 1 - loss);
    }
    return curves;
}

/* The first algorithm corrects vignetting twice over, and has no strengths for the fringes. */
static lens_curves from_knots_at_first(const mt_lens_notes *notes, const params *p, strengths s)
{
    s.red = s.blue = (p->modify_flags & FIX_TCA) != 0;
    lens_curves curves = from_knots(notes, s);
    for (int i = 0; i < curves.brightness.count; i++)
        curves.brightness.values[i] *= curves.brightness.values[i];
    return curves;
}

/* 1 + strength * value, at Fujifilm's radii, and 1 in the middle. */
static radial_curve from_middle(const mt_lens_notes *notes, const double *values, double strength)
{
    radial_curve curve = {0};
    if (notes->radii[0] > 0)
        add_knot(&curve, 0, 1);
    for (int i = 0; i < notes->count; i++)
        add_knot(&curve, notes->radii[i], 1 + strength * values[i]);
    return curve;
}

/* Fujifilm's radii are those in the photo, so its distortion is inverted. darktable does that to
 * the radii even where it corrects only the fringes. */
static lens_curves from_fujifilm(const mt_lens_notes *notes, const params *p, strengths s)
{
    const radial_curve green = from_middle(notes, notes->distortion, p->cor_dist_ft),
                       red = from_middle(notes, notes->red, s.red),
                       blue = from_middle(notes, notes->blue, s.blue);
    lens_curves curves = {.brightness = from_middle(notes, notes->vignetting, -s.vignetting)};
    for (int i = 0; i < SAMPLES; i++) {
        const double r = i / (SAMPLES - 1.0), stretch = radial_curve_at(&green, r);
        add_stretch(&curves, r / stretch, s.distortion != 0 ? stretch : 1,
                    radial_curve_at(&red, r) - 1, radial_curve_at(&blue, r) - 1);
    }
    return curves;
}

/* Its fringes go by green's radius in the photo. darktable leaves them out in the very middle. */
static lens_curves from_olympus(const mt_lens_notes *notes, strengths s)
{
    const double zoom = notes->distortion[3];
    lens_curves curves = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double r = i / (SAMPLES - 1.0), u = zoom * r;
        const double full = zoom * (1 + u * u * polynomial(notes->distortion, 3, u));
        const double green = 1 + s.distortion * (full - 1);
        add_stretch(&curves, r, green, i ? s.red * polynomial(notes->red, 3, green * r) : 0,
                    i ? s.blue * polynomial(notes->blue, 3, green * r) : 0);
    }
    return curves;
}

lens_curves lens_curves_of(const mt_photo *photo, const params *p)
{
    const mt_lens_notes *notes = &photo->lens_notes;
    const strengths s = {p->modify_flags & FIX_DISTORTION ? p->cor_dist_ft : 0,
                         p->modify_flags & FIX_TCA ? p->cor_ca_r_ft : 0,
                         p->modify_flags & FIX_TCA ? p->cor_ca_b_ft : 0,
                         p->modify_flags & FIX_VIGNETTING ? p->cor_vig_ft : 0};
    if (has_opcodes(photo))
        return from_opcodes(&photo->lens, p, s);
    if (p->md_version == FIRST_ALGORITHM) /* which knows nothing of Olympus */
        return from_knots_at_first(notes, p, s);
    if (notes->kind == MT_FUJIFILM_LENS_NOTES)
        return from_fujifilm(notes, p, s);
    return notes->kind == MT_OLYMPUS_LENS_NOTES ? from_olympus(notes, s) : from_knots(notes, s);
}
