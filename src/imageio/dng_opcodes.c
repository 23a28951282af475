#include "imageio/dng_opcodes.h"

#include <string.h>

enum {
    WARP_RECTILINEAR = 1,
    FIX_VIGNETTE_RADIAL = 3,
    GAIN_MAP = 9
};

/* Big-endian values. Past the end, all are zero. */
typedef struct {
    const guint8 *next;
    gsize left;
} reader;

static guint32 read_word(reader *r)
{
    guint32 word = 0;
    const gsize size = MIN(r->left, sizeof word);
    memcpy(&word, r->next, size);
    r->next += size;
    r->left -= size;
    return GUINT32_FROM_BE(word);
}

static double read_double(reader *r)
{
    const guint64 high = read_word(r), bits = high << 32 | read_word(r);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static reader read_block(reader *r)
{
    const gsize size = read_word(r);
    const reader block = {r->next, MIN(size, r->left)};
    r->next += block.left;
    r->left -= block.left;
    return block;
}

static void read_gain_map(mt_photo *photo, reader r)
{
    enum {
        TOP,
        LEFT,
        BOTTOM,
        RIGHT,
        PLANE,
        PLANES,
        ROW_PITCH,
        COLUMN_PITCH,
        ROWS,
        COLUMNS,
        WORDS
    };
    guint32 header[WORDS];
    for (int i = 0; i < WORDS; i++)
        header[i] = read_word(&r);
    mt_gain_map map = {.columns = (int)header[COLUMNS], .rows = (int)header[ROWS]};
    map.spacing_y = read_double(&r);
    map.spacing_x = read_double(&r);
    map.origin_y = read_double(&r);
    map.origin_x = read_double(&r);
    const guint32 map_planes = read_word(&r);
    const guint64 count = (guint64)header[ROWS] * header[COLUMNS];

    const gboolean covers_one_site = header[TOP] <= 1 && header[LEFT] <= 1 &&
                                     header[ROW_PITCH] == 2 && header[COLUMN_PITCH] == 2 &&
                                     header[BOTTOM] == (guint32)photo->pixels.height &&
                                     header[RIGHT] == (guint32)photo->pixels.width;
    const gboolean is_a_grid = map_planes == 1 && map.rows >= 2 && map.columns >= 2 &&
                               count <= r.left / sizeof(float) && map.spacing_x > 0 &&
                               map.spacing_y > 0 && isfinite(map.origin_x + map.origin_y);
    if (!covers_one_site || !is_a_grid)
        return;

    map.gains = g_new(float, count);
    for (guint64 i = 0; i < count; i++)
        map.gains[i] = mt_clamp(mt_bits_float((int)read_word(&r)), 0, 1000);
    mt_gain_map *slot = &photo->gain_maps[2 * header[TOP] + header[LEFT]];
    g_free(slot->gains);
    *slot = map;
}

static gboolean share_a_grid(const mt_gain_map *a, const mt_gain_map *b)
{
    return a->gains && b->gains && a->columns == b->columns && a->rows == b->rows &&
           a->origin_x == b->origin_x && a->origin_y == b->origin_y &&
           a->spacing_x == b->spacing_x && a->spacing_y == b->spacing_y;
}

static void read_warp(mt_lens_info *lens, reader r)
{
    enum {
        TERMS = 6 /* four radial and two tangential */
    };
    const guint32 planes = read_word(&r);
    if ((planes != 1 && planes != 3) || r.left < sizeof(double) * TERMS * planes)
        return;
    lens->warp_planes = (int)planes;
    for (guint32 i = 0; i < TERMS * planes; i++) {
        const double term = read_double(&r);
        if (i % TERMS < G_N_ELEMENTS(lens->warp[0]))
            lens->warp[i / TERMS][i % TERMS] = term;
    }
}

static void read_vignette(mt_lens_info *lens, reader r)
{
    lens->has_vignette = r.left >= sizeof lens->vignette;
    for (gsize i = 0; i < G_N_ELEMENTS(lens->vignette); i++)
        lens->vignette[i] = read_double(&r);
}

void mt_dng_read_opcodes(mt_photo *photo, GBytes *opcodes, gboolean are_for_mosaic)
{
    reader r = {g_bytes_get_data(opcodes, NULL), g_bytes_get_size(opcodes)};
    for (guint32 count = read_word(&r); count > 0 && r.left > 0; count--) {
        const guint32 opcode = read_word(&r);
        read_word(&r); /* version */
        read_word(&r); /* flags */
        const reader block = read_block(&r);
        if (are_for_mosaic && opcode == GAIN_MAP)
            read_gain_map(photo, block);
        else if (!are_for_mosaic && opcode == WARP_RECTILINEAR)
            read_warp(&photo->lens, block);
        else if (!are_for_mosaic && opcode == FIX_VIGNETTE_RADIAL)
            read_vignette(&photo->lens, block);
    }

    mt_gain_map *maps = photo->gain_maps;
    if (!share_a_grid(&maps[0], &maps[1]) || !share_a_grid(&maps[0], &maps[2]) ||
        !share_a_grid(&maps[0], &maps[3]))
        for (int site = 0; site < 4; site++)
            g_clear_pointer(&maps[site].gains, g_free);
}
