/* A file's Exif tags, by Exiv2's keys ("Exif.Image.Make"). A tag whose name depends on Exiv2's
 * version is found by its number ("Exif.Image.0x010f"). No file has the key NULL. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct mt_exif mt_exif;

/* Never fails: a file without readable metadata has no tags, and neither has NULL. */
mt_exif *mt_exif_read(const char *path);
/* The same from a TIFF structure. */
mt_exif *mt_exif_parse(GBytes *block);
void mt_exif_free(mt_exif *exif);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_exif, mt_exif_free)

/* Stores up to `most` of a tag's values, and returns how many it has. */
int mt_exif_numbers(const mt_exif *exif, const char *key, double *values, int most);
/* A tag's first value, or `otherwise`. */
double mt_exif_number(const mt_exif *exif, const char *key, double otherwise);
/* A number such as "FNumber", from Exif's own directory or from where a TIFF has it; or 0. */
double mt_exif_setting(const mt_exif *exif, const char *name);
/* Valid UTF-8 without padding, or NULL. Free with g_free. */
char *mt_exif_text(const mt_exif *exif, const char *key);
/* The same as Exiv2 puts it in words, such as a lens's name for its number. */
char *mt_exif_meaning(const mt_exif *exif, const char *key);
/* The first of some keys, which end with NULL, that the file has a value for; or NULL. */
const char *mt_exif_first(const mt_exif *exif, const char *const *keys);
#define MT_EXIF_FIRST(exif, ...) mt_exif_first(exif, (const char *const[]){__VA_ARGS__, NULL})
/* The key of the tag that holds the ISO speed, or NULL. Free with g_free. */
char *mt_exif_iso_key(const mt_exif *exif);
/* The setting in words, from Exif's own tag or a maker's; or NULL. Free with g_free. */
char *mt_exif_white_balance(const mt_exif *exif);
/* Or NULL. */
GBytes *mt_exif_bytes(const mt_exif *exif, const char *key);

/* The first value of an XMP property: the sidecar's, unless that is NULL or lacks it, or the
 * file's. Or NULL. Free with g_free. */
char *mt_exif_xmp_text(const mt_exif *exif, GBytes *sidecar, const char *key);

/* A picture's XMP packet, which may be empty. NULL for a file that is no picture. */
GBytes *mt_exif_xmp_packet(const char *path);

G_END_DECLS
