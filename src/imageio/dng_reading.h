/* What the files that read a DNG share. */
#pragma once

#include "imageio/decoder.h"
#include "imageio/dng_corrections.h"
#include "imageio/exif.h"

typedef struct {
    const mt_exif *exif;
    const char *directory; /* Exiv2's name for the one with the raw data */
    mt_photo *photo;
    mt_raw *raw;
    gboolean has_samples;
    mt_rect active;     /* the sensor without its masked margins */
    mt_rect frame;      /* what the opcodes so far have left of that */
    int plane_order[4]; /* for each of Metol's colours, the file's */
} dng_reading;

typedef struct {
    char text[64];
} dng_key;

static inline dng_key dng_key_in(const char *directory, const char *name)
{
    dng_key key;
    g_snprintf(key.text, sizeof key.text, "Exif.%s.%s", directory, name);
    return key;
}

/* Exiv2's key for a tag of the raw data. */
#define RAW_TAG(dng, name) (dng_key_in((dng)->directory, name).text)

/* Narrows `rect` to a part given in its own coordinates, if that part lies inside. */
static inline void dng_narrow(mt_rect *rect, double x, double y, double width, double height)
{
    if (x >= 0 && y >= 0 && width >= 1 && height >= 1 && x + width <= rect->width &&
        y + height <= rect->height)
        *rect = (mt_rect){rect->x + (int)x, rect->y + (int)y, (int)width, (int)height};
}

/* Whether the decoder has scaled the samples to 16 bits, to apply a lossy file's second list. */
static inline gboolean dng_is_scaled(const dng_reading *dng)
{
    return dng->raw->has_applied_opcodes &&
           mt_exif_number(dng->exif, RAW_TAG(dng, "Compression"), 1) == 34892 &&
           mt_exif_numbers(dng->exif, RAW_TAG(dng, "OpcodeList2"), NULL, 0);
}

/* dng_colour.c: the pattern, the matrix and the white balance. */
void mt_dng_read_colour(dng_reading *dng);
/* dng_levels.c: black and white, and corrections for what four levels and one cannot express. */
void mt_dng_read_levels(dng_reading *dng);
/* dng_opcodes.c: `list` is 1, 2 or 3. False if it is damaged. */
gboolean mt_dng_read_opcodes(dng_reading *dng, int list);

/* dng_samples.c */
void mt_dng_deinterleave(const dng_reading *dng);
void mt_dng_linearise(const dng_reading *dng);
/* A stored value, after that. */
int mt_dng_linear_value(const dng_reading *dng, int stored);
/* Gives each site of a Bayer mosaic whose byte in `is_bad` is set a value from its neighbours. */
void mt_dng_patch(const mt_pixels *mosaic, const guint8 *is_bad);
