/* The opcodes that go to the lens module. Like darktable's, it puts their centre in the middle of
 * the frame and has no tangential terms, so this also judges whether that is near enough. */
#include "imageio/dng_opcode.h"

#define MOST_SHIFT 0.005 /* as a share of the way to a corner */
#define MOST_GAIN_ERROR 0.05

/* How far the centre lies from the frame's middle, as a share of the way to a corner. */
static double read_eccentricity(const dng_reading *dng, opcode_reader *r)
{
    const double width = dng->frame.width, height = dng->frame.height;
    const double across = (read_double(r) - 0.5) * width, down = (read_double(r) - 0.5) * height;
    return 2 * hypot(across, down) / hypot(width, height);
}

/* The greatest |slope - base| of terms[0] r^first + terms[1] r^(first + 2) + ..., for r up to 1. */
static double steepest(const double *terms, int count, int first, double base)
{
    double greatest = 0;
    for (int tenths = 1; tenths <= 10; tenths++) {
        double slope = 0;
        for (int i = 0; i < count; i++)
            slope += terms[i] * (first + 2 * i) * pow(tenths / 10.0, first + 2 * i - 1);
        greatest = MAX(greatest, fabs(slope - base));
    }
    return greatest;
}

static opcode_result read_warp(const dng_reading *dng, opcode_reader *r, gboolean *changes)
{
    mt_lens_info *lens = &dng->photo->lens;
    const gboolean is_first = lens->warp_planes == 0;
    const guint32 planes = read_word(r);
    if (planes != 1 && planes != 3)
        return UNSUPPORTED;
    lens->warp_planes = (int)planes;
    double stretch = 0, tangential = 0;
    for (guint32 plane = 0; plane < planes; plane++) {
        for (int i = 0; i < 4; i++)
            lens->warp[plane][i] = read_double(r);
        const double first = read_double(r), second = read_double(r);
        tangential = MAX(tangential, 3 * hypot(first, second));
        stretch = MAX(stretch, steepest(lens->warp[plane], 4, 1, 1));
    }
    *changes = stretch > 0;
    const double error = read_eccentricity(dng, r) * stretch + tangential;
    return is_first && error <= MOST_SHIFT ? APPLIED : UNSUPPORTED;
}

static opcode_result read_vignette(const dng_reading *dng, opcode_reader *r, gboolean *changes)
{
    mt_lens_info *lens = &dng->photo->lens;
    const gboolean is_first = !lens->has_vignette;
    lens->has_vignette = TRUE;
    double in_corner = 1;
    for (int i = 0; i < 5; i++)
        in_corner += lens->vignette[i] = read_double(r);
    const double slope = steepest(lens->vignette, 5, 2, 0);
    *changes = slope > 0;
    const double error = read_eccentricity(dng, r) * slope / MAX(in_corner, 1);
    return is_first && error <= MOST_GAIN_ERROR ? APPLIED : UNSUPPORTED;
}

/* Adobe's converter writes a warp also for a lens that needs none. */
opcode_result mt_dng_read_lens(const dng_reading *dng, opcode *op)
{
    gboolean changes = FALSE;
    const opcode_result result =
        (op->id == WARP_RECTILINEAR ? read_warp : read_vignette)(dng, &op->parameters, &changes);
    dng->photo->dng->needs_lens |= changes && !op->is_optional;
    return result;
}
