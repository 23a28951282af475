/* darktable's preferences, a few of which change its pictures. */
#pragma once

#include "common/log.h"

#define MT_CONF_SCALING "plugins/lighttable/export/pixel_interpolator"
#define MT_CONF_WARPING "plugins/lighttable/export/pixel_interpolator_warp"
#define MT_CONF_LUT_FOLDER "plugins/darkroom/lut3d/def_path"

/* Those keys' values, from the user's darktablerc and then from `overrides`, each "KEY=VALUE". */
GHashTable *mt_conf_new(const char *const *overrides, const mt_logger *logger, GError **error);
/* Leaves `interpolator` as it is if the key has no value. */
gboolean mt_conf_interpolator(GHashTable *conf, const char *key, mt_interpolator *interpolator,
                              GError **error);
