/* darktable's preferences, a few of which change its pictures. */
#pragma once

#include "metol/conf.h"
#include "metol/metol.h"

/* The values in the user's darktablerc, and over them those of the settings. */
GHashTable *mt_conf_new(const mt_settings *settings, GError **error);
/* Leaves `interpolator` as it is if the key has no value. */
gboolean mt_conf_interpolator(GHashTable *conf, const char *key, mt_interpolator *interpolator,
                              GError **error);
