/* Angles, splines and colour spaces, against double precision and their own inverses. */
#include "kernels/jzazbz.h"
#include "kernels/ucs.h"
#include "kernels/yrg.h"
#include "metol/gamut.h"
#include "metol/signal.h"
#include "metol/spline.h"

static void test_angles(void)
{
    for (int i = -2000; i <= 2000; i++) {
        const float turns = (float)i / 997;
        const mt_vec2 v = mt_unit_vector(turns);
        g_assert_cmpfloat_with_epsilon(v.x, cos(2 * G_PI * turns), 1e-6);
        g_assert_cmpfloat_with_epsilon(v.y, sin(2 * G_PI * turns), 1e-6);
        g_assert_cmpfloat(fabs(remainder(mt_angle(3 * v.x, 3 * v.y) - (double)turns, 1)), <, 3e-7);
    }
    g_assert_cmpfloat(mt_angle(0, 0), ==, 0);
}

static void test_cube_root(void)
{
    for (int i = -12000; i <= 12000; i++) {
        const float x = exp2f((float)i / 97);
        g_assert_cmpfloat_with_epsilon(mt_cbrt(x) / cbrt((double)x), 1, 3e-7);
    }
    g_assert_cmpfloat(mt_cbrt(-1), ==, 0);
    g_assert_cmpfloat(mt_cbrt(NAN), ==, 0);
}

static const float nodes[] = {0.1f, 0.2f, 0.3f, 0.25f, 0.4f, 0.8f, 0.9f, 0.85f};

static void test_splines_meet_their_nodes(void)
{
    for (int kind = 0; kind < 9; kind++) {
        mt_spline spline;
        g_assert_true(mt_spline_init(&spline, nodes, 4, kind % 3, kind / 3, NULL));
        for (int k = 0; k < 4; k++)
            g_assert_cmpfloat_with_epsilon(mt_spline_at(&spline, nodes[2 * k]), nodes[2 * k + 1],
                                           1e-12);
        g_assert_cmpfloat_with_epsilon(mt_spline_at(&spline, 0),
                                       spline.is_periodic ? mt_spline_at(&spline, 1) : 0.2f, 1e-12);
    }
}

static void test_monotone_spline(void)
{
    mt_spline spline;
    g_assert_true(mt_spline_init(&spline, nodes, 4, MT_SPLINE_MONOTONE, MT_SPLINE_FIRST, NULL));
    for (int i = 0; i < 1000; i++)
        g_assert_cmpfloat(mt_spline_at(&spline, i / 1e3), <=, mt_spline_at(&spline, (i + 1) / 1e3));
}

static void test_unordered_nodes(void)
{
    g_autoptr(GError) error = NULL;
    mt_spline spline;
    g_assert_false(mt_spline_init(&spline, (float[]){0.5f, 0, 0.5f, 1}, 2, MT_SPLINE_NATURAL,
                                  MT_SPLINE_FIRST, &error));
    g_assert_error(error, MT_ERROR, MT_ERROR_INPUT);
}

static void assert_same_colour(mt_rgb a, mt_rgb b)
{
    for (int c = 0; c < 3; c++)
        g_assert_cmpfloat_with_epsilon(mt_channel(a, c), mt_channel(b, c), 5e-4);
}

static void test_round_trips(void)
{
    static const mt_mat3 srgb = {
        {0.4124f, 0.3576f, 0.1805f}, {0.2126f, 0.7152f, 0.0722f}, {0.0193f, 0.1192f, 0.9505f}};
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    for (int i = 0; i < 1000; i++) {
        const float rgb[] = {(float)g_rand_double(rng), (float)g_rand_double(rng),
                             (float)g_rand_double(rng)};
        const mt_rgb xyz = mt_apply(&srgb, mt_rgb_from(rgb));
        assert_same_colour(mt_jzazbz_to_xyz(mt_xyz_to_jzazbz(xyz)), xyz);
        assert_same_colour(mt_ych_to_grading(mt_grading_to_ych(xyz)), xyz);
        assert_same_colour(
            mt_hcb_to_xyz(mt_ucs_to_hcb(mt_ucs_lightness(xyz.g), mt_ucs_uv(xyz), 0.9f), 0.9f), xyz);
    }
}

/* A colour that is too vivid ends on a face of the RGB cube. */
static void test_gamut(void)
{
    static const mt_matrix srgb_d50 = {
        {{0.4361, 0.3851, 0.1431}, {0.2225, 0.7169, 0.0606}, {0.0139, 0.0971, 0.7139}}};
    const mt_mat3 to_rgb = mt_matrix_to_float(mt_matrix_inverse(mt_matrix_for_grading(srgb_d50)));
    for (int hue = 0; hue < 36; hue++)
        for (int level = 1; level <= 10; level++) {
            const mt_ych vivid = {(float)level / 10, 1, mt_unit_vector((float)hue / 36)};
            const mt_rgb p = mt_apply(&to_rgb, mt_ych_to_grading(mt_ych_fit(vivid, &to_rgb, 1)));
            g_assert_cmpfloat_with_epsilon(MIN(mt_least(p), 1 - mt_greatest(p)), 0, 1e-4);
        }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/angles", test_angles);
    g_test_add_func("/cube-root", test_cube_root);
    g_test_add_func("/splines/nodes", test_splines_meet_their_nodes);
    g_test_add_func("/splines/monotone", test_monotone_spline);
    g_test_add_func("/splines/unordered", test_unordered_nodes);
    g_test_add_func("/colour/round-trips", test_round_trips);
    g_test_add_func("/colour/gamut", test_gamut);
    return g_test_run();
}
