#include "diffusion.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

enum {
    LANES = 32
};

/* ---- Blocks. On the CPU, each lane of a vector takes one plane of a block. ---- */

typedef struct {
    int count;
    int plane[LANES], left[LANES], top[LANES];
} batch;

/* What dither_block() does for a row. */
static void diffuse_row(const batch *b, dither_levels levels, int row,
                        float values[DITHER_BLOCK][LANES], float errors[DITHER_BLOCK + 2][LANES])
{
    const mt_rect lanes = {.width = LANES};
    float above_left[LANES];
    MT_FOR_EACH_COLUMN (lanes, k) {
        above_left[k] = errors[0][k];
        errors[0][k] = dither_foreign_error(levels, b->left[k] - 1, b->top[k] + row);
        errors[DITHER_BLOCK + 1][k] =
            dither_foreign_error(levels, b->left[k] + DITHER_BLOCK, b->top[k] + row - 1);
    }
    for (int i = 0; i < DITHER_BLOCK; i++)
        MT_FOR_EACH_COLUMN (lanes, k) {
            const float value = dither_receive(mt_clamp(values[i][k], 0.0f, 1.0f), above_left[k],
                                               errors[i + 1][k], errors[i + 2][k], errors[i][k]);
            values[i][k] = dither_round(value, levels);
            above_left[k] = errors[i + 1][k];
            errors[i + 1][k] = value - values[i][k];
        }
}

static void diffuse_batch(const batch *b, dither_levels levels, mt_image in, mt_image out)
{
    float values[DITHER_BLOCK][LANES] = {0}, errors[DITHER_BLOCK + 2][LANES];
    for (int i = 0; i <= DITHER_BLOCK; i++)
        MT_FOR_EACH_COLUMN (((mt_rect){.width = LANES}), k)
            errors[i][k] = dither_foreign_error(levels, b->left[k] + i - 1, b->top[k] - 1);
    for (int row = 0; row < DITHER_BLOCK; row++) {
        for (int k = 0; k < b->count; k++) {
            const float *samples = mt_sample(in, b->plane[k], b->left[k], b->top[k] + row);
            for (int i = 0; i < DITHER_BLOCK; i++)
                values[i][k] = samples[i];
        }
        diffuse_row(b, levels, row, values, errors);
        for (int k = 0; k < b->count; k++) {
            const mt_rect span = {b->left[k], b->top[k] + row, DITHER_BLOCK, 1};
            const mt_rect wanted = mt_rect_intersect(span, out.rect);
            MT_FOR_EACH_PIXEL (wanted, x, y)
                mt_set(out, b->plane[k], x, y, values[x - span.x][k]);
        }
    }
}

void diffuse_blocks(mt_tile *tile, mt_target target, dither_levels levels)
{
    const mt_rect blocks = mt_rect_cells(tile->out.rect, DITHER_BLOCK);
    if (target == MT_ON_DEVICE) {
        MT_RUN(MT_ON_DEVICE, tile, dither_block, &levels, blocks, mt_tile_io(tile, MT_NO_IMAGE));
        return;
    }
    const int count = blocks.width * blocks.height;
    for (int first = 0; first < 3 * count; first += LANES) {
        batch b = {.count = MIN(3 * count - first, LANES)};
        for (int k = 0; k < b.count; k++) {
            const int block = (first + k) % count;
            b.plane[k] = (first + k) / count;
            b.left[k] = (blocks.x + block % blocks.width) * DITHER_BLOCK;
            b.top[k] = (blocks.y + block / blocks.width) * DITHER_BLOCK;
        }
        diffuse_batch(&b, levels, tile->in, tile->out);
    }
}

/* ---- The whole picture. The size of the patches changes no bit. ---- */

void diffuse_table(mt_tile *tile, mt_target target, dither_levels levels, mt_image table)
{
    const mt_io io = {.out = mt_tile_table(tile, table)};
    const gboolean on_device = target == MT_ON_DEVICE;
    dither_wave_args args = {
        .levels = levels, .width = on_device ? 16 : 512, .height = on_device ? 16 : 32};
    const int bands = (table.rect.height - 1) / args.height + 1;
    const int patches = (table.rect.width + table.rect.height - 2) / args.width + 1;
    for (; args.diagonal < bands + patches - 1; args.diagonal++) {
        const int first = MAX(args.diagonal - patches + 1, 0), end = MIN(args.diagonal + 1, bands);
        if (on_device) {
            MT_RUN(MT_ON_DEVICE, tile, dither_patch, &args, (mt_rect){first, 0, end - first, 1},
                   io);
            continue;
        }
#pragma omp parallel for schedule(dynamic) if (end - first > 1)
        for (int band = first; band < end; band++)
            dither_patch(io, &args, band, 0);
    }
}
