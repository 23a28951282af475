/* A photo with its edit, for g_test_add(). */
#pragma once

#include "sample_raw.h"

#include "metol/metol.h"

typedef struct {
    mt_context *context;
    mt_photo *photo;
    mt_edit *edit;
} fixture;

/* A generated raw with the default edit. Its file lies in the user's folder, so this goes with
 * run_tests_in_own_home(). */
void fixture_open_raw(fixture *f, sample_camera camera, const char *sensor);
void fixture_clear(fixture *f, const void *unused);
