#include "metol/colour.h"

#include "kernels/image.h"
#include "metol/types.h"

#include <string.h>

const mt_matrix mt_bradford = {
    {{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};

const mt_matrix mt_cat16 = {{{0.401288, 0.650173, -0.051461},
                             {-0.250268, 1.204414, 0.045854},
                             {-0.002079, 0.048952, 0.953127}}};

mt_matrix mt_matrix_of(const double rows[3][3])
{
    mt_matrix matrix;
    memcpy(matrix.m, rows, sizeof matrix.m);
    return matrix;
}

mt_matrix mt_matrix_diagonal(mt_vector diagonal)
{
    return (mt_matrix){{{diagonal.v[0], 0, 0}, {0, diagonal.v[1], 0}, {0, 0, diagonal.v[2]}}};
}

mt_matrix mt_matrix_product(mt_matrix second, mt_matrix first)
{
    mt_matrix product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int k = 0; k < 3; k++)
                product.m[row][column] += second.m[row][k] * first.m[k][column];
    return product;
}

mt_vector mt_matrix_apply(mt_matrix matrix, mt_vector vector)
{
    mt_vector result = {0};
    for (int row = 0; row < 3; row++)
        for (int k = 0; k < 3; k++)
            result.v[row] += matrix.m[row][k] * vector.v[k];
    return result;
}

static double cofactor(const mt_matrix *matrix, int row, int column)
{
    const double *upper = matrix->m[(row + 1) % 3], *lower = matrix->m[(row + 2) % 3];
    const int left = (column + 1) % 3, right = (column + 2) % 3;
    return upper[left] * lower[right] - upper[right] * lower[left];
}

static double determinant(const mt_matrix *matrix)
{
    double sum = 0;
    for (int column = 0; column < 3; column++)
        sum += matrix->m[0][column] * cofactor(matrix, 0, column);
    return sum;
}

gboolean mt_matrix_is_invertible(mt_matrix matrix)
{
    const double volume = fabs(determinant(&matrix));
    return isfinite(volume) && volume > 1e-12;
}

mt_matrix mt_matrix_inverse(mt_matrix matrix)
{
    if (!mt_matrix_is_invertible(matrix))
        return MT_IDENTITY;
    const double volume = determinant(&matrix);
    mt_matrix inverse;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.m[j][i] = cofactor(&matrix, i, j) / volume;
    return inverse;
}

static mt_rgb row_to_float(const double row[3])
{
    return mt_rgb_of((float)row[0], (float)row[1], (float)row[2]);
}

mt_mat3 mt_matrix_to_float(mt_matrix matrix)
{
    return (mt_mat3){row_to_float(matrix.m[0]), row_to_float(matrix.m[1]),
                     row_to_float(matrix.m[2])};
}

mt_matrix mt_matrix_for_lab(mt_matrix to_xyz)
{
    return mt_matrix_product(mt_matrix_inverse(mt_matrix_diagonal(MT_D50_XYZ)), to_xyz);
}

mt_xy mt_xyz_to_xy(mt_vector xyz)
{
    const double sum = xyz.v[0] + xyz.v[1] + xyz.v[2];
    return (mt_xy){xyz.v[0] / sum, xyz.v[1] / sum};
}

mt_vector mt_xy_to_xyz(mt_xy xy)
{
    return (mt_vector){{xy.x / xy.y, 1, (1 - xy.x - xy.y) / xy.y}};
}

mt_primaries mt_matrix_primaries(mt_matrix to_xyz)
{
    mt_primaries primaries = {.white =
                                  mt_xyz_to_xy(mt_matrix_apply(to_xyz, (mt_vector){{1, 1, 1}}))};
    for (int c = 0; c < 3; c++)
        primaries.rgb[c] =
            mt_xyz_to_xy((mt_vector){{to_xyz.m[0][c], to_xyz.m[1][c], to_xyz.m[2][c]}});
    return primaries;
}

mt_primaries mt_matrix_clipped_primaries(mt_matrix to_xyz)
{
    const mt_primaries exact = mt_matrix_primaries(to_xyz);
    for (int i = 0; i < 9; i++)
        to_xyz.m[i / 3][i % 3] = MAX(to_xyz.m[i / 3][i % 3], 0);
    mt_primaries clipped = mt_matrix_primaries(to_xyz);
    clipped.white = exact.white;
    return clipped;
}

mt_matrix mt_primaries_to_xyz(mt_primaries primaries)
{
    mt_matrix directions;
    for (int c = 0; c < 3; c++) {
        directions.m[0][c] = primaries.rgb[c].x;
        directions.m[1][c] = primaries.rgb[c].y;
        directions.m[2][c] = 1 - primaries.rgb[c].x - primaries.rgb[c].y;
    }
    const mt_vector lengths =
        mt_matrix_apply(mt_matrix_inverse(directions), mt_xy_to_xyz(primaries.white));
    return mt_matrix_product(directions, mt_matrix_diagonal(lengths));
}

mt_matrix mt_adaptation(mt_matrix cones, mt_vector from, mt_vector to)
{
    const mt_vector source = mt_matrix_apply(cones, from);
    mt_vector gains = mt_matrix_apply(cones, to);
    for (int c = 0; c < 3; c++)
        gains.v[c] /= source.v[c];
    return mt_matrix_product(mt_matrix_inverse(cones),
                             mt_matrix_product(mt_matrix_diagonal(gains), cones));
}

static mt_xy difference(mt_xy a, mt_xy b)
{
    return (mt_xy){a.x - b.x, a.y - b.y};
}

static double cross(mt_xy a, mt_xy b)
{
    return a.x * b.y - a.y * b.x;
}

/* How far a ray from the white runs before it leaves the gamut's triangle. */
static double distance_to_edge(const mt_primaries *primaries, mt_xy direction)
{
    double nearest = G_MAXFLOAT;
    for (int i = 0; i < 3; i++) {
        const mt_xy edge = difference(primaries->rgb[(i + 1) % 3], primaries->rgb[i]);
        const double distance =
            cross(difference(primaries->rgb[i], primaries->white), edge) / cross(direction, edge);
        if (distance >= 0 && distance < nearest)
            nearest = distance;
    }
    return nearest;
}

mt_xy mt_primary_moved(mt_primaries primaries, int index, double purity, double rotation)
{
    const mt_xy ray = difference(primaries.rgb[index], primaries.white);
    const double angle = atan2(ray.y, ray.x) + rotation;
    const mt_xy direction = {cos(angle), sin(angle)};
    const double reach = purity * distance_to_edge(&primaries, direction);
    return (mt_xy){primaries.white.x + reach * direction.x,
                   primaries.white.y + reach * direction.y};
}

mt_primaries mt_primaries_moved(mt_primaries primaries, mt_vector purities, mt_vector rotations)
{
    mt_primaries moved = primaries;
    for (int c = 0; c < 3; c++)
        moved.rgb[c] = mt_primary_moved(primaries, c, purities.v[c], rotations.v[c]);
    return moved;
}
