/* One opcode of a DNG, and the reading of its parameters. */
#pragma once

#include <string.h>

#include "imageio/dng_reading.h"

enum {
    WARP_RECTILINEAR = 1,
    WARP_FISHEYE,
    FIX_VIGNETTE_RADIAL,
    FIX_BAD_PIXELS_CONSTANT,
    FIX_BAD_PIXELS_LIST,
    TRIM_BOUNDS,
    MAP_TABLE,
    MAP_POLYNOMIAL,
    GAIN_MAP,
    DELTA_PER_ROW,
    DELTA_PER_COLUMN,
    SCALE_PER_ROW,
    SCALE_PER_COLUMN,
    WARP_RECTILINEAR_2,
};

/* Big-endian values. Past the end, all are zero. */
typedef struct {
    const guint8 *next;
    gsize left;
    gboolean has_run_out;
} opcode_reader;

typedef struct {
    guint32 id;
    gboolean is_optional;
    opcode_reader parameters;
} opcode;

typedef enum {
    APPLIED,
    UNSUPPORTED,
    DAMAGED,
} opcode_result;

static inline guint64 read_bytes(opcode_reader *r, gsize size)
{
    guint64 value = 0;
    r->has_run_out |= size > r->left;
    for (gsize i = 0; i < size && !r->has_run_out; i++, r->left--)
        value = value << 8 | *r->next++;
    return value;
}

static inline guint32 read_word(opcode_reader *r)
{
    return (guint32)read_bytes(r, 4);
}

/* Held low enough that sums of a few cannot overflow. */
static inline int read_int(opcode_reader *r)
{
    const guint32 word = read_word(r);
    return (int)MIN(word, 1 << 24);
}

/* What is not a finite number of a sensible size counts as 0. */
static inline double tamed(double value)
{
    return fabs(value) < 1e12 ? value : 0;
}

static inline float read_float(opcode_reader *r)
{
    return (float)tamed(mt_bits_float((int)read_word(r)));
}

static inline double read_double(opcode_reader *r)
{
    const guint64 bits = read_bytes(r, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return tamed(value);
}

static inline mt_rect read_rect(opcode_reader *r)
{
    const int top = read_int(r), left = read_int(r), bottom = read_int(r), right = read_int(r);
    return (mt_rect){left, top, right - left, bottom - top};
}

/* dng_maps.c: an opcode that changes each sample by itself becomes a correction. */
opcode_result mt_dng_read_correction(const dng_reading *dng, opcode *op, gboolean is_demosaiced);
/* Takes the gain maps of an array of opcode for the photo's own, if they are the four that
 * darktable applies: one for each Bayer site, on one grid. */
gboolean mt_dng_read_flat_field(const dng_reading *dng, const GArray *opcodes);
/* dng_lens.c: a WarpRectilinear or a FixVignetteRadial goes to the lens module. */
opcode_result mt_dng_read_lens(const dng_reading *dng, opcode *op);
