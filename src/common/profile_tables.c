#include "metol/profile_tables.h"

#include <lcms2.h>

#include "kernels/profile.h"
#include "metol/error.h"
#include "metol/piece.h"

/* The power law that continues a curve past 1, fitted to its last stretch. */
static float continuing_exponent(const cmsToneCurve *curve)
{
    const double top = cmsEvalToneCurveFloat(curve, 1);
    double sum = 0;
    int count = 0;
    for (int tenths = 7; tenths <= 9; tenths++) {
        const double x = tenths / 10.0, share = cmsEvalToneCurveFloat(curve, (float)x) / top;
        if (share > 0) {
            sum += log(share) / log(x);
            count++;
        }
    }
    return count ? (float)(sum / count) : 1.0f;
}

static void sample_curve(const cmsToneCurve *curve, mt_image table, int plane)
{
    for (int i = 0; i <= MT_CURVE_STEPS; i++)
        mt_set(table, plane, i, 0,
               cmsEvalToneCurveFloat(curve, mt_square((float)i / MT_CURVE_STEPS)));
    mt_set(table, plane, MT_CURVE_EXPONENT, 0, continuing_exponent(curve));
}

mt_image mt_profile_curves(mt_piece *piece, const mt_profile *profile, mt_direction direction)
{
    static const cmsTagSignature tags[3] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    const mt_image table = mt_piece_table(piece, (mt_rect){0, 0, MT_CURVE_EXPONENT + 1, 1}, 3);
    for (int c = 0; c < 3; c++) {
        const cmsToneCurve *decoding = cmsReadTag(profile->handle, tags[c]);
        cmsToneCurve *curve = direction == MT_DECODE ? cmsDupToneCurve(decoding)
                                                     : cmsReverseToneCurveEx(32768, decoding);
        sample_curve(curve, table, c);
        cmsFreeToneCurve(curve);
    }
    return table;
}

static mt_rgb cube_node(int r, int g, int b)
{
    const mt_rgb root = mt_scale(mt_rgb_of((float)r, (float)g, (float)b), 1.0f / MT_CUBE_STEPS);
    return mt_rgb_of(mt_square(root.r), mt_square(root.g), mt_square(root.b));
}

static void sample_cube(cmsHTRANSFORM transform, mt_matrix before, mt_matrix after, mt_image cube)
{
    const mt_mat3 first = mt_matrix_to_float(before), last = mt_matrix_to_float(after);
    MT_FOR_EACH_ROW (cube.rect, y) {
        mt_rgb nodes[MT_CUBE_NODES], converted[MT_CUBE_NODES];
        for (int x = 0; x < MT_CUBE_NODES; x++)
            nodes[x] = mt_apply(&first, cube_node(x, y % MT_CUBE_NODES, y / MT_CUBE_NODES));
        cmsDoTransform(transform, nodes, converted, MT_CUBE_NODES);
        for (int x = 0; x < MT_CUBE_NODES; x++)
            mt_rgb_set(cube, x, y, mt_apply(&last, converted[x]));
    }
}

gboolean mt_profile_cube(mt_piece *piece, const mt_profile *profile, mt_direction direction,
                         mt_matrix linear_to_xyz, int intent, mt_image *cube, GError **error)
{
    cmsHPROFILE xyz = cmsCreateXYZProfile();
    cmsHTRANSFORM transform =
        direction == MT_DECODE
            ? cmsCreateTransform(profile->handle, TYPE_RGB_FLT, xyz, TYPE_XYZ_FLT, intent, 0)
            : cmsCreateTransform(xyz, TYPE_XYZ_FLT, profile->handle, TYPE_RGB_FLT, intent, 0);
    cmsCloseProfile(xyz);
    if (!transform)
        return mt_fail(error, MT_ERROR_INPUT, "the ICC profile has no tables for %s",
                       direction == MT_DECODE ? "input" : "output");

    *cube = mt_piece_table(piece, (mt_rect){0, 0, MT_CUBE_NODES, MT_CUBE_NODES * MT_CUBE_NODES}, 3);
    if (direction == MT_DECODE)
        sample_cube(transform, MT_IDENTITY, mt_matrix_inverse(linear_to_xyz), *cube);
    else
        sample_cube(transform, linear_to_xyz, MT_IDENTITY, *cube);
    cmsDeleteTransform(transform);
    return TRUE;
}
