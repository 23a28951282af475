/* Reading ordinary pictures: JPEG, PNG, TIFF and PFM. */
#pragma once

#include <stdio.h>

#include "imageio/budget.h"
#include "metol/picture.h"

/* As stored: grey or RGB, perhaps with alpha as a further channel. */
typedef struct {
    mt_pixels pixels;
    GBytes *icc;          /* or NULL */
    gboolean is_icc_made; /* from what the file says in other ways */
    int orientation;      /* Exif's number, if the format itself holds one */
    gboolean has_more_pages;
    const char *path;  /* only during the reading, for a reader that opens the file again */
    mt_budget *budget; /* optional, and set before the reading */
} mt_picture;

typedef gboolean (*mt_picture_reader)(FILE *file, mt_picture *picture, GError **error);

/* The reader that a file's first bytes call for, or NULL. */
mt_picture_reader mt_picture_reader_for(const char *path);

/* Clear `picture` afterwards, also on failure. */
gboolean mt_picture_read(const char *path, mt_picture *picture, GError **error);
void mt_picture_clear(mt_picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_picture, mt_picture_clear)

/* The part of an XMP packet that a JPEG holds beyond 64 kB, or NULL. */
GBytes *mt_read_xmp_extension(const char *path);

/* For the readers. Their errors give only the cause. */
gboolean mt_picture_allocate(mt_picture *picture, double width, double height, int channels,
                             mt_sample_type type, GError **error);
/* Whether the budget has room for the allocated pixels and `more` bytes. If not, the reader skips
 * the decoding, and succeeds; see budget.h. */
gboolean mt_picture_is_admitted(const mt_picture *picture, double more);
gboolean mt_read_jpeg(FILE *file, mt_picture *picture, GError **error);
gboolean mt_read_png(FILE *file, mt_picture *picture, GError **error);
gboolean mt_read_tiff(FILE *file, mt_picture *picture, GError **error);
gboolean mt_read_pfm(FILE *file, mt_picture *picture, GError **error);
