#include "fixture.h"

#include "rig.h"

void fixture_open_raw(fixture *f, sample_camera camera, const char *sensor)
{
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "sample.dng", NULL);
    g_assert_true(sample_camera_parse(&camera, sensor, NULL) &&
                  sample_raw_write(&camera, path, NULL));
    f->context = rig_context_new((mt_settings){.device = "cpu"});
    f->photo = mt_photo_open(f->context, path, NULL);
    f->edit = mt_edit_new(f->context, f->photo, NULL);
}

void fixture_clear(fixture *f, const void *unused G_GNUC_UNUSED)
{
    mt_edit_free(f->edit);
    mt_photo_free(f->photo);
    mt_context_free(f->context);
}
