/* Reading ordinary pictures, as against raws. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "imageio/budget.h"
#include "metol/cicp.h"
#include "metol/error.h"
#include "metol/picture.h"
#include "metol/pixels.h"

G_BEGIN_DECLS

/* As stored: grey or RGB, perhaps with alpha as a further channel. */
typedef struct {
    mt_pixels pixels;
    GBytes *icc;             /* or NULL */
    gboolean is_icc_made;    /* from what the file says in other ways */
    int orientation;         /* Exif's number, if the format itself holds one */
    gboolean overrides_exif; /* that number counts also where Exif has another */
    gboolean has_more_pages;
    gboolean has_own_matrix; /* darktable calls its colour space an embedded matrix */
    /* What a plugin may leave to the host. */
    mt_cicp cicp;
    gboolean is_premultiplied;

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

/* For a format whose metadata is not Exiv2's to read; FALSE for any other. Both start as NULL, and
 * may stay so. */
gboolean mt_picture_read_metadata(const char *path, GBytes **exif, GBytes **xmp);

/* ---- For the readers. Their errors give only the cause. ---- */

static inline gboolean mt_picture_allocate(mt_picture *picture, double width, double height,
                                           int channels, mt_sample_type type, GError **error)
{
    if (width < 1 || height < 1 || channels < 1 || channels > 4)
        return mt_fail(error, MT_ERROR_INPUT, "%.0f x %.0f with %d channels is not a picture",
                       width, height, channels);
    if (!mt_check_size(width, height, error))
        return FALSE;
    const mt_rect rect = {0, 0, (int)width, (int)height};
    return mt_pixels_allocate(&picture->pixels, rect, channels, type, error);
}

/* Whether the budget has room for the allocated pixels and `more` bytes. If not, the reader skips
 * the decoding, and succeeds; see budget.h. */
static inline gboolean mt_picture_is_admitted(const mt_picture *picture, double more)
{
    const mt_pixels *pixels = &picture->pixels;
    const double size = (double)pixels->stride * pixels->height;
    const double alpha =
        pixels->channels % 2 ? 0 : size / pixels->channels; /* is copied out later */
    return mt_budget_admits(picture->budget, size + MAX(more, alpha));
}

gboolean mt_read_jpeg(FILE *file, mt_picture *picture, GError **error);
gboolean mt_read_png(FILE *file, mt_picture *picture, GError **error);
gboolean mt_read_tiff(FILE *file, mt_picture *picture, GError **error);
gboolean mt_read_pfm(FILE *file, mt_picture *picture, GError **error);

G_END_DECLS
