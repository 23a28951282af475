/* The opcodes that change each sample by itself: gains, offsets and curves. */
#include "imageio/dng_opcode.h"
#include "metol/rect.h"

/* The samples that an opcode changes. An empty area stands for all. */
static mt_dng_rule read_scope(const dng_reading *dng, opcode_reader *r)
{
    mt_dng_rule rule = {.area = read_rect(r)};
    if (mt_rect_is_empty(rule.area))
        rule.area = (mt_rect){0, 0, dng->frame.width, dng->frame.height};
    rule.area.x += dng->frame.x;
    rule.area.y += dng->frame.y;
    rule.first_plane = read_int(r);
    rule.planes = read_int(r);
    rule.row_pitch = read_int(r);
    rule.column_pitch = read_int(r);
    return rule;
}

static gboolean has_room(const opcode_reader *r, double count, gsize size)
{
    return count >= 1 && count * (double)size <= (double)r->left;
}

/* The header of a GainMap, after its scope. */
static mt_gain_map read_grid(opcode_reader *r, int *depth)
{
    mt_gain_map grid = {.rows = read_int(r)};
    grid.columns = read_int(r);
    grid.spacing_y = read_double(r);
    grid.spacing_x = read_double(r);
    grid.origin_y = read_double(r);
    grid.origin_x = read_double(r);
    *depth = read_int(r);
    return grid;
}

static opcode_result read_floats(const dng_reading *dng, mt_dng_correction c, opcode_reader *r)
{
    if (!has_room(r, (double)c.columns * c.rows * c.depth, sizeof(float)))
        return DAMAGED;
    float *table = mt_dng_add(dng->photo->dng, c);
    for (gsize i = 0; i < (gsize)c.columns * c.rows * c.depth; i++)
        table[i] = read_float(r);
    return APPLIED;
}

/* A map's positions are shares of the frame, in which a pixel lies at its centre. */
static void place_map(mt_dng_rule *rule, mt_rect frame, const mt_gain_map *grid)
{
    const double step_x = grid->spacing_x * frame.width, step_y = grid->spacing_y * frame.height;
    rule->map_scale = mt_vec2_of(step_x > 1e-6 ? (float)(1 / step_x) : 0,
                                 step_y > 1e-6 ? (float)(1 / step_y) : 0);
    rule->map_origin = mt_vec2_of((float)(frame.x + grid->origin_x * frame.width - 0.5),
                                  (float)(frame.y + grid->origin_y * frame.height - 0.5));
}

static opcode_result read_gain_map(const dng_reading *dng, mt_dng_correction c, opcode_reader *r)
{
    const mt_gain_map grid = read_grid(r, &c.depth);
    c.rule.kind = MT_DNG_GAINS;
    c.columns = grid.columns;
    c.rows = grid.rows;
    place_map(&c.rule, dng->frame, &grid);
    return read_floats(dng, c, r);
}

/* One value for each row or column in the scope makes a map that is one point wide. */
static opcode_result read_lines(const dng_reading *dng, mt_dng_correction c, opcode *op)
{
    const gboolean is_per_row = op->id == DELTA_PER_ROW || op->id == SCALE_PER_ROW;
    c.rule.kind = op->id >= SCALE_PER_ROW ? MT_DNG_GAINS : MT_DNG_OFFSETS;
    *(is_per_row ? &c.rows : &c.columns) = read_int(&op->parameters);
    c.rule.map_scale = mt_vec2_of(1 / (float)c.rule.column_pitch, 1 / (float)c.rule.row_pitch);
    c.rule.map_origin = mt_vec2_of((float)c.rule.area.x, (float)c.rule.area.y);
    return read_floats(dng, c, &op->parameters);
}

static opcode_result read_curve(const dng_reading *dng, mt_dng_correction c, opcode *op)
{
    opcode_reader *r = &op->parameters;
    const gboolean is_table = op->id == MAP_TABLE;
    c.rule.kind = is_table ? MT_DNG_TABLE : MT_DNG_POLYNOMIAL;
    c.columns = read_int(r) + !is_table;
    if (!has_room(r, c.columns, is_table ? 2 : 8) ||
        c.columns > (is_table ? 1 << 16 : MT_DNG_TERMS))
        return DAMAGED;
    float *table = mt_dng_add(dng->photo->dng, c);
    for (int i = 0; i < c.columns; i++)
        table[i] = is_table ? (float)read_bytes(r, 2) / G_MAXUINT16 : (float)read_double(r);
    return APPLIED;
}

/* The gain is 1 + k0 r^2 + ... + k4 r^10, where r is 1 in the corner farthest from the centre. */
static opcode_result read_vignette(const dng_reading *dng, opcode_reader *r)
{
    enum {
        TERMS = 5,
        POINTS = 129
    };
    double terms[TERMS];
    for (int i = 0; i < TERMS; i++)
        terms[i] = read_double(r);
    const double width = dng->frame.width, height = dng->frame.height;
    const double centre_x = read_double(r) * width, centre_y = read_double(r) * height;
    const double far = hypot(MAX(centre_x, width - centre_x), MAX(centre_y, height - centre_y));

    mt_dng_correction c = {
        .rule = {.kind = MT_DNG_GAINS,
                 .area = dng->frame,
                 .row_pitch = 1,
                 .column_pitch = 1,
                 .planes = 3},
        .columns = POINTS,
        .rows = POINTS,
        .depth = 1,
    };
    const mt_gain_map grid = {.spacing_x = 1.0 / (POINTS - 1), .spacing_y = 1.0 / (POINTS - 1)};
    place_map(&c.rule, dng->frame, &grid);
    float *gain = mt_dng_add(dng->photo->dng, c);
    for (int j = 0; j < POINTS; j++)
        for (int i = 0; i < POINTS; i++) {
            const double dx = (i * grid.spacing_x * width - centre_x) / far;
            const double dy = (j * grid.spacing_y * height - centre_y) / far;
            double sum = 0;
            for (int k = TERMS - 1; k >= 0; k--)
                sum = (sum + terms[k]) * (dx * dx + dy * dy);
            *gain++ = (float)(1 + sum);
        }
    return APPLIED;
}

opcode_result mt_dng_read_correction(const dng_reading *dng, opcode *op, gboolean is_demosaiced)
{
    if (op->id == FIX_VIGNETTE_RADIAL)
        return read_vignette(dng, &op->parameters);
    if (op->id < MAP_TABLE || op->id > SCALE_PER_COLUMN)
        return UNSUPPORTED;
    mt_dng_correction c = {
        .rule = read_scope(dng, &op->parameters), .columns = 1, .rows = 1, .depth = 1};
    c.rule.is_by_colour = is_demosaiced && dng->raw->is_mosaic;
    if (c.rule.row_pitch < 1 || c.rule.column_pitch < 1)
        return DAMAGED;
    if (op->id == GAIN_MAP)
        return read_gain_map(dng, c, &op->parameters);
    return op->id < GAIN_MAP ? read_curve(dng, c, op) : read_lines(dng, c, op);
}

/* ---- The flat field that darktable applies ---- */

static gboolean share_a_grid(const mt_gain_map *a, const mt_gain_map *b)
{
    return a->columns == b->columns && a->rows == b->rows && a->origin_x == b->origin_x &&
           a->origin_y == b->origin_y && a->spacing_x == b->spacing_x &&
           a->spacing_y == b->spacing_y;
}

/* The Bayer site that a map covers all over the sensor, or -1. It leaves `r` at the gains. */
static int read_site_map(const dng_reading *dng, opcode_reader *r, mt_gain_map *grid)
{
    const mt_rect area = read_rect(r);
    const guint32 plane = read_word(r), planes = read_word(r);
    const guint32 row_pitch = read_word(r), column_pitch = read_word(r);
    int depth;
    *grid = read_grid(r, &depth);
    const gboolean covers_site = area.x <= 1 && area.y <= 1 && plane == 0 && planes == 1 &&
                                 row_pitch == 2 && column_pitch == 2 &&
                                 area.x + area.width == dng->raw->pixels.width &&
                                 area.y + area.height == dng->raw->pixels.height;
    const gboolean is_grid = depth == 1 && grid->rows >= 2 && grid->columns >= 2 &&
                             has_room(r, (double)grid->rows * grid->columns, sizeof(float)) &&
                             grid->spacing_x > 1e-9 && grid->spacing_y > 1e-9;
    return covers_site && is_grid ? 2 * area.y + area.x : -1;
}

gboolean mt_dng_read_flat_field(const dng_reading *dng, const GArray *opcodes)
{
    mt_gain_map maps[4] = {0};
    opcode_reader gains[4];
    for (guint i = 0; i < opcodes->len; i++) {
        opcode op = g_array_index(opcodes, opcode, i);
        if (op.id != GAIN_MAP)
            continue;
        mt_gain_map grid;
        const int site = read_site_map(dng, &op.parameters, &grid);
        if (site < 0 || maps[site].rows)
            return FALSE;
        maps[site] = grid;
        gains[site] = op.parameters;
    }
    for (int site = 0; site < 4; site++)
        if (!dng->raw->is_mosaic || !maps[site].rows || !share_a_grid(&maps[0], &maps[site]))
            return FALSE;
    for (int site = 0; site < 4; site++) {
        const gsize count = (gsize)maps[site].rows * maps[site].columns;
        maps[site].gains = g_new(float, count);
        for (gsize i = 0; i < count; i++)
            maps[site].gains[i] = mt_clamp(read_float(&gains[site]), 0, 1000);
        dng->photo->gain_maps[site] = maps[site];
    }
    return TRUE;
}
