/* What a DNG asks to be done to its stored samples, where the decoder has not done it. */
#include <string.h>

#include "imageio/dng_reading.h"
#include "metol/pixels.h"

/* ---- Interleaving: all of every nth row or column come first, then their neighbours, and so on.
 */

/* Where a row or column is stored. */
static int stored_place(int place, int count, int fields)
{
    const int field = place % fields;
    return field * (count / fields) + MIN(field, count % fields) + place / fields;
}

static int fields_of(const dng_reading *dng, const char *tag, int count)
{
    const double fields = mt_exif_number(dng->exif, RAW_TAG(dng, tag), 1);
    return (int)CLAMP(fields, 1, count);
}

static void deinterleave_columns(const mt_pixels *pixels, int fields)
{
    const gsize size = pixels->channels * mt_sample_size(pixels->type);
#pragma omp parallel for
    for (int y = 0; y < pixels->height; y++) {
        char *row = mt_pixels_at(pixels, 0, y);
        g_autofree char *copy = g_memdup2(row, mt_pixels_row_size(pixels));
        const char *next = copy;
        for (int field = 0; field < fields; field++)
            for (int x = field; x < pixels->width; x += fields, next += size)
                if (size == sizeof(guint16))
                    memcpy(row + x * sizeof(guint16), next, sizeof(guint16));
                else
                    memcpy(row + x * size, next, size);
    }
}

/* Follows each cycle of the permutation, so that one spare row is enough. */
static void deinterleave_rows(const mt_pixels *pixels, int fields)
{
    const gsize size = mt_pixels_row_size(pixels);
    g_autofree gboolean *is_placed = g_new0(gboolean, pixels->height);
    g_autofree void *spare = g_malloc(size);
    for (int first = 0; first < pixels->height; first++) {
        if (!is_placed[first])
            memcpy(spare, mt_pixels_at(pixels, 0, first), size);
        for (int y = first; !is_placed[y];) {
            const int from = stored_place(y, pixels->height, fields);
            memcpy(mt_pixels_at(pixels, 0, y),
                   from == first ? spare : mt_pixels_at(pixels, 0, from), size);
            is_placed[y] = TRUE;
            y = from;
        }
    }
}

void mt_dng_deinterleave(const dng_reading *dng)
{
    const mt_pixels *pixels = &dng->raw->pixels;
    const int across = fields_of(dng, "0xcd43", pixels->width); /* ColumnInterleaveFactor */
    const int down = fields_of(dng, "RowInterleaveFactor", pixels->height);
    if (across > 1)
        deinterleave_columns(pixels, across);
    if (down > 1)
        deinterleave_rows(pixels, down);
}

/* ---- Linearisation ---- */

/* For all 65,536 values, or NULL. Those past the file's table take its last entry. */
static guint16 *read_curve(const dng_reading *dng)
{
    enum {
        VALUES = 1 << 16
    };
    g_autofree double *table = g_new(double, VALUES);
    const int count = mt_exif_numbers(dng->exif, RAW_TAG(dng, "LinearizationTable"), table, VALUES);
    if (!count || dng->raw->pixels.type != MT_SAMPLE_U16)
        return NULL;
    guint16 *curve = g_new(guint16, VALUES);
    for (int i = 0; i < VALUES; i++)
        curve[i] = (guint16)mt_clamp((float)table[MIN(i, count - 1)], 0, G_MAXUINT16);
    return curve;
}

void mt_dng_linearise(const dng_reading *dng)
{
    const mt_pixels *pixels = &dng->raw->pixels;
    g_autofree guint16 *curve = read_curve(dng);
    if (!curve)
        return;
#pragma omp parallel for
    for (int y = 0; y < pixels->height; y++) {
        guint16 *row = mt_pixels_at(pixels, 0, y);
        for (int i = 0; i < pixels->width * pixels->channels; i++)
            row[i] = curve[row[i]];
    }
}

int mt_dng_linear_value(const dng_reading *dng, int stored)
{
    g_autofree guint16 *curve = read_curve(dng);
    return curve ? curve[CLAMP(stored, 0, G_MAXUINT16)] : stored;
}

/* ---- Bad pixels ---- */

/* The mean of the nearest good site of its colour in each direction, weighted by nearness. */
static guint16 patched_value(const mt_pixels *mosaic, const guint8 *is_bad, int x, int y)
{
    enum {
        REACH = 16
    };
    static const int steps[4][2] = {{2, 0}, {-2, 0}, {0, 2}, {0, -2}};
    double sum = 0, weights = 0;
    for (int direction = 0; direction < 4; direction++)
        for (int n = 1; n <= REACH; n++) {
            const int u = x + n * steps[direction][0], v = y + n * steps[direction][1];
            if (u < 0 || v < 0 || u >= mosaic->width || v >= mosaic->height)
                break;
            if (!is_bad[(gsize)v * mosaic->width + u]) {
                sum += *(const guint16 *)mt_pixels_at(mosaic, u, v) / (double)n;
                weights += 1.0 / n;
                break;
            }
        }
    return weights > 0 ? (guint16)lround(sum / weights) : *(guint16 *)mt_pixels_at(mosaic, x, y);
}

void mt_dng_patch(const mt_pixels *mosaic, const guint8 *is_bad)
{
#pragma omp parallel for
    for (int y = 0; y < mosaic->height; y++)
        for (int x = 0; x < mosaic->width; x++)
            if (is_bad[(gsize)y * mosaic->width + x])
                *(guint16 *)mt_pixels_at(mosaic, x, y) = patched_value(mosaic, is_bad, x, y);
}
