/* darktable's preferences, a few of which change its pictures. */
#pragma once

#include "metol/metol.h"

#define MT_CONF_SCALING "plugins/lighttable/export/pixel_interpolator"
#define MT_CONF_WARPING "plugins/lighttable/export/pixel_interpolator_warp"
#define MT_CONF_LUT_FOLDER "plugins/darkroom/lut3d/def_path"
/* Not one of darktable's: the folder that holds its darktablerc. It is always set. */
#define MT_CONF_FOLDER "configdir"

/* The values in the user's darktablerc, and over them those of the settings. */
GHashTable *mt_conf_new(const mt_settings *settings, GError **error);
/* Leaves `interpolator` as it is if the key has no value. */
gboolean mt_conf_interpolator(GHashTable *conf, const char *key, mt_interpolator *interpolator,
                              GError **error);
