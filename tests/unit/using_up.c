/* An export that is the last use of its photo frees the samples, and writes the same file. */
#include "fixture.h"
#include "imageio/photo.h"
#include "program.h"

typedef struct {
    const char *name, *file;
    mt_export_options options;
    gboolean frees_samples;
    gboolean lies_over_itself;
} example;

static const example examples[] = {
    {"plain", "out.png", .frees_samples = TRUE},
    {"overlay", "out.png", .frees_samples = TRUE, .lies_over_itself = TRUE},
    {"gain-map", "out.jpg", {.hdr = TRUE}},
    {"hdr", "out.png", {.hdr = TRUE}},
    {"masks", "out.tif", {.masks = TRUE}},
    {"grey", "out.png", {.grey = MT_GREY_IF_NEUTRAL}},
};

static void set_up(fixture *f, const void *data)
{
    fixture_open_raw(f, (sample_camera){.width = 600, .height = 400}, "bayer");
    g_assert_true(mt_edit_enable(f->edit, "denoiseprofile", TRUE, NULL));
    g_autofree char *own = g_build_filename(g_get_user_config_dir(), "sample.dng", NULL);
    if (((const example *)data)->lies_over_itself)
        g_assert_true(mt_edit_set(f->edit, "overlay", "filename", own, NULL));
}

static GBytes *export(const fixture *f, const example *e, gboolean uses_up)
{
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), e->file, NULL);
    g_autoptr(mt_pipe) pipe = mt_pipe_new(f->context, f->photo, f->edit, &(mt_scaling){0}, NULL);
    mt_export_options options = e->options;
    options.overwrite = TRUE;
    options.omit = MT_OMIT_ALL; /* it has the time */
    if (uses_up)
        mt_pipe_use_up_photo(pipe, f->photo);
    char *contents = NULL;
    gsize size = 0;
    g_assert_true(mt_pipe_export(pipe, path, &options, NULL, NULL) &&
                  g_file_get_contents(path, &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

static void test_export(fixture *f, const void *data)
{
    const example *e = data;
    g_autoptr(GBytes) expected = export(f, e, FALSE);
    g_assert_false(mt_photo_is_used_up(f->photo));
    g_autoptr(GBytes) found = export(f, e, TRUE);
    g_assert_true(g_bytes_equal(found, expected));
    g_assert_cmpint(mt_photo_is_used_up(f->photo), ==, e->frees_samples);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strconcat("/using-up/", examples[i].name, NULL);
        g_test_add(path, fixture, &examples[i], set_up, test_export, fixture_clear);
    }
    return run_tests_in_own_home();
}
