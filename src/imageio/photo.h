#pragma once

#include "metol/metol.h"

/* mt_photo_open() for a file that its user knows by another name. */
mt_photo *mt_photo_open_as(mt_context *context, const char *path, const char *name, GError **error);

/* The photo is then used up. Its description stays. */
void mt_photo_free_samples(mt_photo *photo);
gboolean mt_photo_is_used_up(const mt_photo *photo);
