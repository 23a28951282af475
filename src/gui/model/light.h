/* White balance as one thing, although two modules share it: the light that the edit shows as
 * white. */
#pragma once

#include "model/editor.h"

mt_light light_get(Editor *editor);
mt_light light_as_shot(Editor *editor);
/* Through colour calibration where that adapts, and else through the white balance's gains. */
void light_set(Editor *editor, mt_light light, const char *key);
/* The light under which a place on the sensor would be grey. False if it is black or blown. */
gboolean light_sample(Editor *editor, mt_point on_sensor, mt_light *light);
