/* What the library does for every client: white balance, workflows, turning, cropping and presets.
 * Each getter gives back what its setter was given. */
#include "fixture.h"
#include "program.h"
#include "rig.h"
#include "sample_raw.h"

static void set_up(fixture *f, const void *unused G_GNUC_UNUSED)
{
    fixture_open_raw(f, (sample_camera){.width = 90, .height = 60}, "bayer");
}

/* It frees `text`. */
static void assert_text(char *text, const char *expected)
{
    g_assert_cmpstr(text, ==, expected);
    g_free(text);
}

static void test_light(fixture *f, const void *unused G_GNUC_UNUSED)
{
    static const char *const modules[][2] = {{"scene-referred (sigmoid)", "channelmixerrgb"},
                                             {"none", "temperature"}};
    for (gsize i = 0; i < G_N_ELEMENTS(modules); i++) {
        mt_light light;
        g_assert_true(mt_edit_set_workflow(f->edit, modules[i][0], NULL));
        g_assert_cmpstr(mt_edit_get_light_module(f->edit, NULL)->name, ==, modules[i][1]);
        g_assert_true(mt_edit_get_light(f->edit, &light, NULL));
        g_assert_cmpfloat_with_epsilon(light.kelvin, mt_photo_get_light(f->photo).kelvin, 5);
        for (int kelvin = 3000; kelvin < 9000; kelvin += 1300) {
            g_assert_true(mt_edit_set_light(f->edit, mt_light_of_kelvin(kelvin, 4), NULL));
            g_assert_true(mt_edit_get_light(f->edit, &light, NULL));
            g_assert_cmpfloat_with_epsilon(light.kelvin, kelvin, 2);
            g_assert_cmpfloat_with_epsilon(light.tint, 4, 0.02);
        }
    }
}

static void test_workflows(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(mt_edit) first = mt_edit_copy(f->edit, f->context);
    g_autofree char *own = mt_edit_get_workflow(f->edit);
    g_auto(GStrv) workflows = mt_context_list_workflows(f->context);
    g_assert_cmpuint(g_strv_length(workflows), ==, 4);
    for (char **workflow = workflows; *workflow; workflow++) {
        g_assert_true(mt_edit_set_workflow(f->edit, *workflow, NULL));
        assert_text(mt_edit_get_workflow(f->edit), *workflow);
    }
    g_assert_true(mt_edit_set_workflow(f->edit, own, NULL));
    g_assert_true(mt_edit_equal(f->edit, first));

    g_assert_true(mt_edit_set_tone_mapper(f->edit, "agx", NULL));
    assert_text(mt_edit_get_tone_mapper(f->edit), "agx");
    g_assert_false(mt_edit_is_enabled(f->edit, "sigmoid"));
    g_assert_false(mt_edit_set_tone_mapper(f->edit, "exposure", NULL));
    g_assert_true(mt_edit_set_tone_mapper(f->edit, NULL, NULL));
    assert_text(mt_edit_get_tone_mapper(f->edit), NULL);
}

/* Where the middle of the picture lies on the sensor. */
static mt_point middle_of(const fixture *f)
{
    g_autoptr(mt_pipe) pipe = mt_pipe_new(f->context, f->photo, f->edit, &(mt_scaling){0}, NULL);
    const mt_rect frame = rig_frame(pipe);
    return mt_pipe_to_sensor(pipe, (mt_point){.x = frame.width / 2.0, .y = frame.height / 2.0});
}

static void test_turning(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const mt_crop crop = {.edges = {.left = 0.1, .top = 0.2, .right = 0.5, .bottom = 0.6}};
    g_assert_true(mt_edit_set_crop(f->edit, &crop, NULL));
    const mt_point middle = middle_of(f);
    for (int orientation = 8; orientation >= 1; orientation--) {
        g_assert_true(mt_edit_set_orientation(f->edit, orientation, NULL));
        g_assert_cmpint(mt_edit_get_orientation(f->edit, NULL), ==, orientation);
        g_assert_cmpfloat_with_epsilon(middle_of(f).x, middle.x, 0.025);
        g_assert_cmpfloat_with_epsilon(middle_of(f).y, middle.y, 0.025);
    }
    static const struct {
        mt_turn turn;
        int orientation;
    } steps[] = {{MT_TURN_RIGHT, 6}, {MT_TURN_RIGHT, 3}, {MT_TURN_MIRROR, 4}, {MT_TURN_UPEND, 1},
                 {MT_TURN_LEFT, 8},  {MT_TURN_UPEND, 5}, {MT_TURN_MIRROR, 6}};
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_assert_true(mt_edit_turn(f->edit, steps[i].turn, NULL));
        g_assert_cmpint(mt_edit_get_orientation(f->edit, NULL), ==, steps[i].orientation);
    }
    g_assert_false(mt_edit_set_orientation(f->edit, 9, NULL));
}

static void test_cropping(fixture *f, const void *unused G_GNUC_UNUSED)
{
    mt_crop crop, stored;
    g_assert_true(mt_edit_get_crop(f->edit, &crop, NULL));
    crop.aspect = (mt_aspect){.long_side = 1, .short_side = 1};
    mt_crop_fit(&crop, 1.5);
    g_assert_true(mt_edit_set_crop(f->edit, &crop, NULL) &&
                  mt_edit_get_crop(f->edit, &stored, NULL));
    g_assert_cmpfloat_with_epsilon(stored.edges.left, 1.0 / 6, 1e-6);
    g_assert_cmpfloat_with_epsilon(stored.edges.right, 5.0 / 6, 1e-6);
    g_assert_cmpfloat(stored.edges.bottom - stored.edges.top, ==, 1);
    g_assert_cmpmem(&stored.aspect, sizeof stored.aspect, &crop.aspect, sizeof crop.aspect);
    crop.edges.right = NAN;
    g_assert_false(mt_edit_set_crop(f->edit, &crop, NULL));
}

static void test_presets(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const mt_module_info *sharpen = mt_context_module(f->context, "sharpen", NULL);
    const char *name = "[soft] 100%/2";
    g_assert_true(mt_edit_set(f->edit, "sharpen", "amount", "0.123456", NULL));
    g_assert_true(mt_edit_save_preset(f->edit, "sharpen", name, NULL));
    g_auto(GStrv) names = mt_module_list_user_presets(sharpen, NULL);
    g_assert_cmpstrv(names, MT_LIST(name));
    g_assert_true(mt_edit_apply_preset(f->edit, "sharpen:1", name, NULL));
    assert_text(mt_edit_get(f->edit, "sharpen:1", "amount", NULL), "0.123456");
    g_assert_true(mt_module_delete_user_preset(sharpen, name, NULL));
    g_assert_false(mt_edit_apply_preset(f->edit, "sharpen", name, NULL));
}

static void test_overrides(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_assert_true(mt_edit_override_profile(f->edit, MT_OUTPUT_TYPE, "adobergb", NULL));
    assert_text(mt_edit_get_profile(f->edit, MT_OUTPUT_TYPE, NULL), "adobergb");
    assert_text(mt_edit_get_overridden(f->edit, "colorout", "type", NULL), "adobergb");
    assert_text(mt_edit_get(f->edit, "colorout", "type", NULL), "srgb");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/roles/light", fixture, NULL, set_up, test_light, fixture_clear);
    g_test_add("/roles/workflows", fixture, NULL, set_up, test_workflows, fixture_clear);
    g_test_add("/roles/turning", fixture, NULL, set_up, test_turning, fixture_clear);
    g_test_add("/roles/cropping", fixture, NULL, set_up, test_cropping, fixture_clear);
    g_test_add("/roles/presets", fixture, NULL, set_up, test_presets, fixture_clear);
    g_test_add("/roles/overrides", fixture, NULL, set_up, test_overrides, fixture_clear);
    return run_tests_in_own_home();
}
