#include "metol/gamut.h"

#include "kernels/jzazbz.h"
#include "kernels/ucs.h"
#include "metol/piece.h"

enum {
    HUES = 512
};

/* CAT16 between darktable's two whites. */
mt_matrix mt_matrix_for_d65(mt_matrix to_xyz)
{
    static const mt_matrix adaptation = {{{0.989466254, -0.0400304626, 0.0440530317},
                                          {-0.00540518733, 1.00666069, -0.00175551955},
                                          {-0.000403920992, 0.015076803, 1.30210211}}};
    return mt_matrix_product(adaptation, to_xyz);
}

mt_matrix mt_matrix_for_grading(mt_matrix to_xyz)
{
    static const mt_matrix xyz_to_cones = {{{0.257085, 0.859943, -0.031061},
                                            {-0.394427, 1.1758, 0.106423},
                                            {0.064856, -0.07625, 0.559067}}};
    static const mt_matrix grading_to_cones = {{{0.95, 0.38, 0}, {0.05, 0.62, 0.03}, {0, 0, 0.97}}};
    return mt_matrix_product(mt_matrix_inverse(grading_to_cones),
                             mt_matrix_product(xyz_to_cones, mt_matrix_for_d65(to_xyz)));
}

/* darktable counts from half a turn, and fills 511 steps to the turn but reads 512. */
static int bin_of(float x, float y)
{
    return ((int)(mt_angle(-x, -y) * (HUES - 1) + 0.5f) + HUES / 2) % HUES;
}

static mt_image hue_table(mt_piece *piece)
{
    return mt_piece_table(piece, (mt_rect){0, 0, HUES + 1, 1}, 1);
}

/* Walks round the triangle of the primaries. */
mt_image mt_gamut_in_ucs(mt_piece *piece, mt_matrix to_xyz)
{
    const int steps = 4096;
    const mt_mat3 to_d65 = mt_matrix_to_float(mt_matrix_for_d65(to_xyz));
    mt_rgb corners[3];
    for (int c = 0; c < 3; c++) {
        const mt_rgb xyz = mt_rgb_max(
            mt_rgb_of(mt_channel(to_d65.r, c), mt_channel(to_d65.g, c), mt_channel(to_d65.b, c)),
            0);
        corners[c] = mt_scale(xyz, 1 / mt_sum(xyz));
    }
    const mt_image table = hue_table(piece);
    float counts[HUES] = {0};
    for (int side = 0; side < 3; side++)
        for (int i = 0; i < steps; i++) {
            const mt_vec2 uv = mt_ucs_uv(
                mt_rgb_mix(corners[side], corners[(side + 1) % 3], (float)i / (float)steps));
            const int bin = bin_of(uv.x, uv.y);
            table.data[bin] += (uv.x * uv.x + uv.y * uv.y - table.data[bin]) / ++counts[bin];
        }
    table.data[HUES] = table.data[0];
    return table;
}

/* Samples the three dark faces of the RGB cube on darktable's grid, and smooths the result. */
mt_image mt_gamut_in_jzazbz(mt_piece *piece, mt_matrix to_xyz)
{
    const int side = 92;
    const mt_mat3 to_d65 = mt_matrix_to_float(mt_matrix_for_d65(to_xyz));
    float greatest[HUES] = {0};
    for (int face = 0; face < 3; face++)
        for (int i = 1; i < side * side; i++) {
            float rgb[3] = {0};
            const int row = i / side, column = i % side;
            rgb[face] = (float)row / (float)(side - 1);
            rgb[(face + 1) % 3] = (float)column / (float)(side - 1);
            const mt_rgb jab = mt_xyz_to_jzazbz(mt_apply(&to_d65, mt_rgb_from(rgb)));
            float *bin = &greatest[bin_of(jab.g, jab.b)];
            *bin = mt_max(jab.r > 0 ? mt_hypot(jab.g, jab.b) / jab.r : 0, *bin);
        }
    const mt_image table = hue_table(piece);
    for (int bin = 0; bin <= HUES; bin++)
        for (int near = bin - 2; near <= bin + 2; near++)
            table.data[bin] += greatest[mt_wrap(near, HUES)] / 5;
    return table;
}
