/* CIEDE2000, and the figures derived from it. */
#include <math.h>

#include "delta_e.h"

/* The test data of Sharma, Wu and Dalal, "The CIEDE2000 color-difference formula", 2005. */
static const struct {
    lab_colour first, second;
    double difference;
} pairs[] = {
    {{50, 2.6772, -79.7751}, {50, 0, -82.7485}, 2.0425},
    {{50, 3.1571, -77.2803}, {50, 0, -82.7485}, 2.8615},
    {{50, 2.8361, -74.0200}, {50, 0, -82.7485}, 3.4412},
    {{50, -1.3802, -84.2814}, {50, 0, -82.7485}, 1.0000},
    {{50, -1.1848, -84.8006}, {50, 0, -82.7485}, 1.0000},
    {{50, -0.9009, -85.5211}, {50, 0, -82.7485}, 1.0000},
    {{50, 0, 0}, {50, -1, 2}, 2.3669},
    {{50, -1, 2}, {50, 0, 0}, 2.3669},
    {{50, 2.49, -0.0010}, {50, -2.49, 0.0009}, 7.1792},
    {{50, 2.49, -0.0010}, {50, -2.49, 0.0010}, 7.1792},
    {{50, 2.49, -0.0010}, {50, -2.49, 0.0011}, 7.2195},
    {{50, 2.49, -0.0010}, {50, -2.49, 0.0012}, 7.2195},
    {{50, -0.0010, 2.49}, {50, 0.0009, -2.49}, 4.8045},
    {{50, -0.0010, 2.49}, {50, 0.0010, -2.49}, 4.8045},
    {{50, -0.0010, 2.49}, {50, 0.0011, -2.49}, 4.7461},
    {{50, 2.5, 0}, {50, 0, -2.5}, 4.3065},
    {{50, 2.5, 0}, {73, 25, -18}, 27.1492},
    {{50, 2.5, 0}, {61, -5, 29}, 22.8977},
    {{50, 2.5, 0}, {56, -27, -3}, 31.9030},
    {{50, 2.5, 0}, {58, 24, 15}, 19.4535},
    {{50, 2.5, 0}, {50, 3.1736, 0.5854}, 1.0000},
    {{50, 2.5, 0}, {50, 3.2972, 0}, 1.0000},
    {{50, 2.5, 0}, {50, 1.8634, 0.5757}, 1.0000},
    {{50, 2.5, 0}, {50, 3.2592, 0.3350}, 1.0000},
    {{60.2574, -34.0099, 36.2677}, {60.4626, -34.1751, 39.4387}, 1.2644},
    {{63.0109, -31.0961, -5.8663}, {62.8187, -29.7946, -4.0864}, 1.2630},
    {{61.2901, 3.7196, -5.3901}, {61.4292, 2.2480, -4.9620}, 1.8731},
    {{35.0831, -44.1164, 3.7933}, {35.0232, -40.0716, 1.5901}, 1.8645},
    {{22.7233, 20.0904, -46.6940}, {23.0331, 14.9730, -42.5619}, 2.0373},
    {{36.4612, 47.8580, 18.3852}, {36.2715, 50.5065, 21.2231}, 1.4146},
    {{90.8027, -2.0831, 1.4410}, {91.1528, -1.6435, 0.0447}, 1.4441},
    {{90.9257, -0.5406, -0.9208}, {88.6381, -0.8985, -0.7239}, 1.5381},
    {{6.7747, -0.2908, -2.4247}, {5.8714, -0.0985, -2.2286}, 0.6377},
    {{2.0776, 0.0795, -1.1350}, {0.9033, -0.0636, -0.5514}, 0.9082},
};

static void test_published_pairs(void)
{
    g_assert_cmpuint(G_N_ELEMENTS(pairs), ==, 34);
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_assert_cmpfloat_with_epsilon(ciede2000(pairs[i].first, pairs[i].second),
                                       pairs[i].difference, 5e-5);
        g_assert_cmpfloat_with_epsilon(ciede2000(pairs[i].second, pairs[i].first),
                                       pairs[i].difference, 5e-5);
    }
}

static void test_srgb_to_lab(void)
{
    const lab_colour red = lab_from_srgb((double[]){1, 0, 0}),
                     white = lab_from_srgb((double[]){1, 1, 1});
    g_assert_cmpfloat(hypot(red.l - 53.24, hypot(red.a - 80.09, red.b - 67.20)), <, 0.02);
    g_assert_cmpfloat(hypot(white.l - 100, hypot(white.a, white.b)), <, 1e-9);
}

static void test_summary(void)
{
    float values[] = {9, 9, 9, 9, 9, 0, 0, 9, 9, 0, 4, 9, 9, 9, 9, 9};
    const difference_report report = difference_summarise(&(difference_map){4, 4, values}, 1);
    g_assert_cmpfloat(report.max, ==, 4);
    g_assert_cmpfloat(report.mean, ==, 1);
    g_assert_cmpfloat_with_epsilon(report.deviation, sqrt(3), 1e-12);
    g_assert_cmpfloat(report.below[1], ==, 75);
    g_assert_cmpfloat(report.below[2], ==, 100);
    g_assert_cmpfloat(report.above_tolerance, ==, 25);
    g_assert_cmpfloat(report.frame_mean, ==, 9);
}

static void test_blocks_average_noise_away(void)
{
    guint8 chequered[] = {0, 200, 200, 0}, flat[] = {100, 100, 100, 100};
    const mt_pixels a = {chequered, MT_SAMPLE_U8, 1, 0, 0, 2, 2, 2},
                    b = {flat, MT_SAMPLE_U8, 1, 0, 0, 2, 2, 2};
    for (int block = 1; block <= 2; block++) {
        g_auto(difference_map) map = {0};
        g_assert_true(difference_map_init(&map, &a, &b, block, NULL));
        g_assert_true(block == 1 ? map.values[0] > 20 : map.values[0] < 1e-6);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/published-pairs", test_published_pairs);
    g_test_add_func("/srgb-to-lab", test_srgb_to_lab);
    g_test_add_func("/summary", test_summary);
    g_test_add_func("/blocks", test_blocks_average_noise_away);
    return g_test_run();
}
