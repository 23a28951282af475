/* The elementary functions, against the C library's doubles. */
#include <glib.h>
#include <stdlib.h>

#include "kernels/maths.h"

static double ulps(float value, double truth)
{
    return fabs(value - truth) / ldexp(1, ilogb(truth) - 23);
}

static void test_exp2(void)
{
    for (int i = -125000; i <= 127000; i++) {
        const float x = (float)i * 0.000999f;
        g_assert_cmpfloat(ulps(mt_exp2(x), exp2((double)x)), <=, 2);
    }
    g_assert_cmpfloat(mt_exp2(0), ==, 1);
    g_assert_cmpfloat(mt_exp2(INFINITY), ==, 0x1p127f);
    g_assert_cmpfloat(mt_exp2(NAN), ==, 0x1p-125f);
}

static void test_log2(void)
{
    for (int bits = mt_float_bits(MT_SMALLEST); bits < mt_float_bits(1e38f); bits += 4099) {
        const float x = mt_bits_float(bits);
        g_assert_cmpfloat(ulps(mt_log2(x), log2((double)x)), <=, 3);
    }
    g_assert_cmpfloat(mt_log2(1), ==, 0);
    g_assert_cmpfloat(mt_log2(-1), ==, -126);
    g_assert_cmpfloat(mt_pow(0, 2), ==, 0);
}

/* A network that is right for all zeros and ones is right for all values. */
static void test_median(void)
{
    for (int pattern = 0; pattern < 512; pattern++) {
        float values[9];
        for (int i = 0; i < 9; i++)
            values[i] = (float)((pattern >> i) & 1);
        g_assert_cmpfloat(mt_median9(values), ==, __builtin_popcount(pattern) > 4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/maths/exp2", test_exp2);
    g_test_add_func("/maths/log2", test_log2);
    g_test_add_func("/maths/median", test_median);
    return g_test_run();
}
