/* What the host promises a plugin from outside the tree, shown with tests/plugins/echo.c. */
#include "edit/edit.h"
#include "edit/params.h"
#include "pictures.h"
#include "rig.h"

typedef struct {
    mt_context *context;
    mt_photo *photo;
    mt_edit *edit;
} fixture;

static void set_up(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    f->context = rig_context_new((mt_settings){.tile_size = 16});
    f->photo = rig_photo_new(RIG_RGB, 45, 30, rng);
    f->edit = mt_edit_new_empty(f->context, f->photo);
}

static void tear_down(fixture *f, const void *unused G_GNUC_UNUSED)
{
    mt_edit_free(f->edit);
    mt_photo_free(f->photo);
    mt_context_free(f->context);
}

static mt_pipe *pipe_of(const fixture *f)
{
    return mt_pipe_new(f->context, f->photo, f->edit, &(mt_scaling){0}, NULL);
}

static void test_place(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const char *const modules[] = {"exposure", "echo", "crop"};
    for (int i = 2; i >= 0; i--)
        g_assert_true(mt_edit_enable(f->edit, modules[i], TRUE, NULL));
    g_autoptr(mt_pipe) pipe = pipe_of(f);
    int found = 0;
    for (int i = 0; i < mt_pipe_end(pipe) && found < 2; i++)
        found += g_str_equal(mt_pipe_node(pipe, i)->name, modules[found]);
    g_assert_cmpint(found, ==, 2);
}

static void test_lifting(fixture *f, const void *unused G_GNUC_UNUSED)
{
    const mt_plugin *plugin = mt_plugins_get(f->context->plugins, "echo", NULL);
    g_autoptr(GBytes) first = g_bytes_new(&(int){25}, sizeof(int));
    g_autofree struct {
        float amount;
        int distance;
    } *lifted = mt_params_lift(plugin->iop, f->photo, 1, first, NULL);
    g_assert_cmpfloat(lifted->amount, ==, 0.25f);
    g_assert_cmpint(lifted->distance, ==, 1);
}

/* The last pixel of a row takes all of the one three to its right. */
static void test_edges(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_assert_true(mt_edit_set(f->edit, "echo", "amount", "1", NULL));
    for (int mirrors = 0; mirrors < 2; mirrors++) {
        g_assert_true(mt_edit_set(f->edit, "echo", "mirrors", mirrors ? "on" : "off", NULL));
        g_autoptr(mt_pipe) pipe = pipe_of(f);
        g_auto(mt_picture) picture = rig_render(pipe, rig_frame(pipe));
        g_assert_cmpfloat_with_epsilon(picture_value(&picture.pixels, 44, 20, 1),
                                       rig_photo_at(f->photo, mirrors ? 41 : 44, 20)[1], 1e-6);
    }
}

static void test_failure(fixture *f, const void *unused G_GNUC_UNUSED)
{
    g_assert_true(mt_edit_set(f->edit, "echo", "fails", "on", NULL));
    g_autoptr(mt_pipe) pipe = pipe_of(f);
    g_autoptr(GError) error = NULL;
    float pixel[3];
    g_assert_false(mt_pipe_render(
        pipe, &(mt_pixels){pixel, MT_SAMPLE_FLOAT, 3, 0, 0, 1, 1, sizeof pixel}, &error));
    g_assert_cmpstr(error->message, ==, "echo: told to fail");
}

static void *develop_in_own_context(void *photo)
{
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.threads = 2, .tile_size = 8});
    g_autoptr(mt_pipe) pipe = rig_pipe_new(context, photo, "echo", NULL, NULL);
    const mt_picture picture = rig_render(pipe, rig_frame(pipe));
    return g_memdup2(&picture, sizeof picture);
}

static void test_two_threads(fixture *f, const void *unused G_GNUC_UNUSED)
{
    GThread *other = g_thread_new(NULL, develop_in_own_context, f->photo);
    g_autofree mt_picture *here = develop_in_own_context(f->photo);
    g_autofree mt_picture *there = g_thread_join(other);
    g_assert_cmpint(picture_count_differences(&here->pixels, &there->pixels), ==, 0);
    mt_picture_clear(here);
    mt_picture_clear(there);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    rig_use_test_plugins();
    g_test_add("/plugins/place", fixture, NULL, set_up, test_place, tear_down);
    g_test_add("/plugins/lifting", fixture, NULL, set_up, test_lifting, tear_down);
    g_test_add("/plugins/edges", fixture, NULL, set_up, test_edges, tear_down);
    g_test_add("/plugins/failure", fixture, NULL, set_up, test_failure, tear_down);
    g_test_add("/plugins/two-threads", fixture, NULL, set_up, test_two_threads, tear_down);
    return g_test_run();
}
