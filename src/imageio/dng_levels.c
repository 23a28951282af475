/* A DNG's black level is a repeating pattern plus a term for each row and each column, and each
 * channel has a white level. darktable has four black levels and one white. They get the means, and
 * what is left becomes corrections. */
#include "imageio/dng_reading.h"
#include "metol/pixels.h"

enum {
    MOST_REPEAT = 8 /* the side of the largest pattern that Adobe's reader takes */
};

/* A term of the black level along the active area's rows or columns. */
typedef struct {
    double *values;
    int count;
    double means[2]; /* at even and odd places on the sensor */
} deltas;

typedef struct {
    int rows, columns, channels;
    double pattern[MOST_REPEAT * MOST_REPEAT * 3];
    deltas down, across;
    double means[4]; /* of the pattern, for each of darktable's four levels */
    double whites[3];
} levels;

static double number_or(double value, double otherwise)
{
    return fabs(value) < 0x1p32 ? value : otherwise;
}

static deltas read_deltas(const dng_reading *dng, const char *tag, int first, int count)
{
    deltas d = {0};
    if (mt_exif_numbers(dng->exif, RAW_TAG(dng, tag), NULL, 0) < count)
        return d;
    d = (deltas){.values = g_new(double, count), .count = count};
    mt_exif_numbers(dng->exif, RAW_TAG(dng, tag), d.values, count);
    const int step = dng->raw->is_mosaic && count > 1 ? 2 : 1;
    for (int parity = 0; parity < 2; parity++) {
        int terms = 0;
        for (int i = (first + parity) % step; i < count; i += step, terms++)
            d.means[parity] += d.values[i] = number_or(d.values[i], 0);
        d.means[parity] /= MAX(terms, 1);
    }
    return d;
}

static void read_pattern(const dng_reading *dng, levels *l)
{
    double size[2] = {1, 1};
    mt_exif_numbers(dng->exif, RAW_TAG(dng, "BlackLevelRepeatDim"), size, 2);
    l->rows = (int)CLAMP(number_or(size[0], 1), 1, MOST_REPEAT);
    l->columns = (int)CLAMP(number_or(size[1], 1), 1, MOST_REPEAT);
    const int wanted = l->rows * l->columns * l->channels;
    const int count = mt_exif_numbers(dng->exif, RAW_TAG(dng, "BlackLevel"), l->pattern, wanted);
    for (int i = 0; i < wanted; i++)
        l->pattern[i] = number_or(l->pattern[i < count ? i : 0], 0);
}

/* From the active area's corner. */
static double pattern_at(const levels *l, int x, int y, int channel)
{
    return l->pattern[(y % l->rows * l->columns + x % l->columns) * l->channels + channel];
}

/* Which of darktable's four levels a sample has: its site's, or without a mosaic its channel's. */
static int level_index(const dng_reading *dng, int x, int y, int channel)
{
    return dng->raw->is_mosaic ? 2 * ((y + dng->active.y) & 1) + ((x + dng->active.x) & 1)
                               : channel;
}

static void average_pattern(const dng_reading *dng, levels *l)
{
    int counts[4] = {0};
    for (int y = 0; y < 2 * l->rows; y++)
        for (int x = 0; x < 2 * l->columns; x++)
            for (int c = 0; c < l->channels; c++) {
                l->means[level_index(dng, x, y, c)] += pattern_at(l, x, y, c);
                counts[level_index(dng, x, y, c)]++;
            }
    for (int i = 0; i < 4; i++)
        l->means[i] = counts[i] ? l->means[i] / counts[i] : l->means[0];
}

/* darktable's merges once stored the bits of 1.0 as their white. */
static void read_whites(const dng_reading *dng, levels *l)
{
    const gboolean is_float = dng->raw->pixels.type == MT_SAMPLE_FLOAT;
    const double bits = mt_exif_number(dng->exif, RAW_TAG(dng, "BitsPerSample"), 16);
    const double usual = is_float ? 1 : exp2(CLAMP(bits, 1, 16)) - 1;
    const int count = mt_exif_numbers(dng->exif, RAW_TAG(dng, "WhiteLevel"), l->whites, 3);
    for (int c = 0; c < 3; c++) {
        const double white = count ? number_or(l->whites[c < count ? c : 0], usual) : usual;
        l->whites[c] = is_float && white == mt_float_bits(1) ? 1 : MAX(white, 1);
    }
}

static mt_dng_correction over_active_area(const dng_reading *dng, int kind, int columns, int rows,
                                          int depth)
{
    return (mt_dng_correction){
        .rule = {.kind = kind,
                 .area = dng->active,
                 .row_pitch = 1,
                 .column_pitch = 1,
                 .planes = 3,
                 .map_scale = {1, 1},
                 .map_origin = {(float)dng->active.x, (float)dng->active.y}},
        .is_level = TRUE,
        .columns = columns,
        .rows = rows,
        .depth = depth,
    };
}

static double range_of(const mt_raw *raw, int index)
{
    return MAX(raw->white - raw->black[index], 1);
}

/* Keeps the correction that was added last only if it moves a sample by a whole count. */
static void keep_if_felt(const dng_reading *dng, gsize entries)
{
    GArray *corrections = dng->photo->dng->corrections;
    const float *table = g_array_index(corrections, mt_dng_correction, corrections->len - 1).table;
    const double count = dng->raw->pixels.type == MT_SAMPLE_FLOAT ? 1.0 / G_MAXUINT16
                                                                  : 0.999 / range_of(dng->raw, 0);
    for (gsize i = 0; i < entries; i++)
        if (fabsf(table[i]) >= count)
            return;
    g_array_set_size(corrections, corrections->len - 1);
}

static double mean_deltas(const levels *l, int index)
{
    return l->down.means[index >> 1] + l->across.means[index & 1];
}

static void correct_pattern(const dng_reading *dng, const levels *l)
{
    const int columns = 2 * l->columns, rows = 2 * l->rows;
    float *offset = mt_dng_add(dng->photo->dng,
                               over_active_area(dng, MT_DNG_PATTERN, columns, rows, l->channels));
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            for (int c = 0; c < l->channels; c++) {
                const int i = level_index(dng, x, y, c);
                const double black = pattern_at(l, x, y, c) + mean_deltas(l, i);
                *offset++ = (float)((dng->raw->black[i] - black) / range_of(dng->raw, i));
            }
    keep_if_felt(dng, (gsize)columns * rows * l->channels);
}

static void correct_deltas(const dng_reading *dng, const deltas *d, gboolean is_down)
{
    if (!d->count)
        return;
    float *offsets =
        mt_dng_add(dng->photo->dng, over_active_area(dng, MT_DNG_OFFSETS, is_down ? 1 : d->count,
                                                     is_down ? d->count : 1, 1));
    const int first = is_down ? dng->active.y : dng->active.x;
    for (int i = 0; i < d->count; i++)
        offsets[i] = (float)((d->means[(first + i) & 1] - d->values[i]) / range_of(dng->raw, 0));
    keep_if_felt(dng, d->count);
}

static void correct_whites(const dng_reading *dng, const levels *l)
{
    const mt_raw *raw = dng->raw;
    gboolean differs = FALSE;
    for (int c = 0; c < l->channels; c++)
        differs = differs || floor(l->whites[c]) != raw->white;
    if (!differs)
        return;
    float *gains =
        mt_dng_add(dng->photo->dng, over_active_area(dng, MT_DNG_GAINS, 1, 1, l->channels));
    for (int c = 0; c < l->channels; c++)
        gains[c] = (float)(range_of(raw, c) / MAX(l->whites[c] - raw->black[c], 1));
}

/* RawSpeed measures black in the masked areas of a file that names them, and scales a lossy file
 * that has opcodes. */
static gboolean has_decoders_levels(const dng_reading *dng)
{
    return dng->raw->has_applied_opcodes &&
           (dng_is_scaled(dng) ||
            (dng->raw->is_mosaic && dng->raw->pixels.type == MT_SAMPLE_U16 &&
             mt_exif_numbers(dng->exif, RAW_TAG(dng, "MaskedAreas"), NULL, 0)));
}

void mt_dng_read_levels(dng_reading *dng)
{
    mt_raw *raw = dng->raw;
    if (has_decoders_levels(dng))
        return;
    levels l = {
        .channels = raw->pixels.channels == 3 ? 3 : 1,
        .down = read_deltas(dng, "BlackLevelDeltaV", dng->active.y, dng->active.height),
        .across = read_deltas(dng, "BlackLevelDeltaH", dng->active.x, dng->active.width),
    };
    read_pattern(dng, &l);
    average_pattern(dng, &l);
    read_whites(dng, &l);
    raw->white = (int)MIN(l.whites[0], G_MAXUINT16);
    for (int i = 0; i < 4; i++)
        raw->black[i] = (int)CLAMP(l.means[i] + mean_deltas(&l, i) + 1e-6, 0, G_MAXUINT16);

    correct_pattern(dng, &l);
    correct_deltas(dng, &l.down, TRUE);
    correct_deltas(dng, &l.across, FALSE);
    correct_whites(dng, &l);
    g_free(l.down.values);
    g_free(l.across.values);
}
