/* What darktable calls a camera. Its tables of noise, balances and matrices go by these names. */
#pragma once

#include "imageio/exif.h"

/* `model` is the same in all markets, and `alias` is the one on this camera. A camera that
 * darktable does not list keeps the names given, or if those are empty or NULL, its own from Exif.
 * No result is NULL; free them with g_free. */
void mt_camera_names_of(const mt_exif *exif, const char *given_make, const char *given_model,
                        char **make, char **model, char **alias);
/* Both for a message, without the maker twice. Free with g_free. */
char *mt_camera_label(const char *make, const char *model);
