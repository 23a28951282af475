/* Canon's CR3, which is a series of boxes as in ISO 14496-12. */
#pragma once

#include <glib.h>

gboolean mt_is_cr3(const char *path);
/* Its levels and white balance lie after the picture, and LibRaw goes on without them. */
gboolean mt_cr3_is_cut_short(const char *path);
