/* A raw decoder is a plugin in lib/metol/decoders, so that a file loads only the one it needs. */
#pragma once

#include "imageio/budget.h"
#include "metol/types.h"

G_BEGIN_DECLS

/* A raw file's samples, and what the decoder knows about them. What it does not know stays 0. */
typedef struct {
    mt_pixels pixels; /* the whole sensor, masked margins included */
    void *storage;
    GDestroyNotify free_storage;

    int left, top, width, height; /* the part that holds the picture */
    double pixel_aspect;
    int diagonal_corner; /* as in mt_photo */
    int orientation;     /* Exif's number */

    gboolean is_mosaic;
    int period;                /* 2 or 6, if the pattern repeats after that many pixels both ways */
    guint8 pattern[6][6];      /* from the sensor's corner, in the numbers of the matrix's rows */
    int black[4], white;       /* as in mt_photo */
    float balance[4];          /* as shot, at any scale */
    gboolean may_lack_balance; /* it is known that the file need not record one */
    double xyz_to_camera[4][3];

    char make[64], model[64];
    int iso;

    /* For a DNG. The host sets the first before decoding. */
    gboolean is_dng;
    gboolean is_linearised;
    gboolean has_applied_opcodes;  /* those of the first list, and of a lossy file's second */
    gboolean has_rejected_opcodes; /* it has left out one of those lists after all */
} mt_raw;

typedef struct {
    const char *name; /* with its version */
    /* MT_ERROR_UNSUPPORTED leaves the file to the next decoder. The message continues a sentence
     * that begins with the file's name. Unless it fails, `raw` then owns its storage. */
    gboolean (*decode)(mt_raw *raw, const char *path, mt_budget *budget, GError **error);
    /* Optional: the width of the mosaic in a file, without decoding it, or 0. */
    int (*mosaic_width)(const char *path);
    gboolean is_outdated; /* it is older than darktable's, and misreads recent cameras */
} mt_decoder;

/* What a plugin of decoders/ defines. */
__attribute__((visibility("default"))) extern const mt_decoder mt_raw_decoder;

G_END_DECLS
