/* Programs and plugins that are already built rely on the sizes of these structs. A new member
 * takes the place of a reserved one; any other change needs a new soname and MT_IOP_ABI. */
#include "metol/forecast.h"
#include "metol/iop.h"
#include "metol/metol.h"

static void test_sizes(void)
{
    if (sizeof(void *) != 8) {
        g_test_skip("the sizes are those of 64-bit systems");
        return;
    }
    g_assert_cmpuint(MT_IOP_ABI, ==, 2);
    g_assert_cmpuint(sizeof(mt_settings), ==, 136);
    g_assert_cmpuint(sizeof(mt_scaling), ==, 40);
    g_assert_cmpuint(sizeof(mt_export_options), ==, 88);
    g_assert_cmpuint(sizeof(mt_view), ==, 88);
    g_assert_cmpuint(sizeof(mt_pixels), ==, 40);
    g_assert_cmpuint(sizeof(mt_param), ==, 152);
    g_assert_cmpuint(sizeof(mt_choice), ==, 32);
    g_assert_cmpuint(sizeof(mt_control), ==, 128);
    g_assert_cmpuint(sizeof(mt_preset), ==, 32);
    g_assert_cmpuint(sizeof(mt_roles), ==, 128);
    g_assert_cmpuint(sizeof(mt_module_info), ==, 272);
    g_assert_cmpuint(sizeof(mt_description), ==, 328);
    g_assert_cmpuint(sizeof(mt_iop), ==, 552);
    g_assert_cmpuint(sizeof(mt_legacy_step), ==, 24);
    g_assert_cmpuint(sizeof(mt_pass_cost), ==, 16);
    g_assert_cmpuint(sizeof(mt_signal), ==, 152);
    g_assert_cmpuint(sizeof(mt_survey), ==, 96);
    g_assert_cmpuint(sizeof(mt_forecast), ==, 32);
    g_assert_cmpuint(sizeof(mt_image), ==, 48);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/abi/sizes", test_sizes);
    return g_test_run();
}
