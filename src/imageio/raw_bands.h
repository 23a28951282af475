/* LibRaw decodes most formats on one thread. Where a file's rows can be found without decoding
 * those before them, this runs its decoder on bands of rows, with OpenMP's threads. */
#pragma once

#include <glib.h>
#include <libraw.h>

G_BEGIN_DECLS

/* In place of libraw_init(). NULL if there is no memory. */
libraw_data_t *mt_raw_bands_new(void);
/* In place of libraw_open_file() and libraw_unpack(), for one of those. */
int mt_raw_bands_open(libraw_data_t *raw, const char *path);
int mt_raw_bands_unpack(libraw_data_t *raw);

G_END_DECLS
