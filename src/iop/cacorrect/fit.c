#include "fit.h"

#include "metol/linear.h"
#include "metol/rect.h"

#include "cacorrect.h"

#define UNKNOWN_SHIFT 17 /* far enough off to be rejected with the outliers */
#define MOST_SHIFT 3.99

enum {
    MOST_TERMS = 16,
    CELL_SITES = 1 << 2 * (CELL_SHIFT - 1),
};

typedef struct {
    float shifts[FIELDS];
    double weight;
} block;

typedef struct {
    int columns, rows;
    block *blocks;
} grid;

/* darktable's count, which may end in a block that it never measures. */
static int blocks_along(int length)
{
    return (length + 16) / CA_BLOCK + 1;
}

static block measure(fitter *f, mt_image terms, int i, int j)
{
    const int side = CA_BLOCK >> CELL_SHIFT;
    const mt_rect cells = mt_rect_intersect((mt_rect){i * side, j * side, side, side}, terms.rect);
    block b;
    for (int field = 0; field < FIELDS; field++) {
        double sums[3] = {0};
        for (int term = 0; term < 3; term++)
            MT_FOR_EACH_ROW (cells, y)
                for (int x = cells.x; x < cells.x + cells.width; x++)
                    sums[term] += CELL_SITES * (double)mt_at(terms, 3 * field + term, x, y);
        const gboolean is_known = sums[2] > 1e-10;
        const double shift = is_known ? CLAMP(sums[1] / sums[2], -1e9, 1e9) : UNKNOWN_SHIFT;
        b.shifts[field] = (float)shift;
        b.weight = is_known ? sums[2] / (CA_TINY + sums[0]) : 0; /* the last field's counts */
        if (fabs(shift) < 2) {
            f->count[field]++;
            f->sum[field] += shift;
            f->squares[field] += shift * shift;
        }
    }
    return b;
}

static int mirrored(int index, int count)
{
    return CLAMP(index < count ? ABS(index) : count - 2, 0, count - 1);
}

static float median_shift(const grid *g, int field, int i, int j)
{
    float around[9];
    for (int k = 0; k < 9; k++)
        around[k] = g->blocks[mirrored(j + k / 3 - 1, g->rows) * g->columns +
                              mirrored(i + k % 3 - 1, g->columns)]
                        .shifts[field];
    return mt_median9(around);
}

static gboolean is_outlier(const fitter *f, int field, double shift)
{
    const double mean = f->sum[field] / f->count[field];
    return !(shift * shift <= 4 * (f->squares[field] / f->count[field] - mean * mean));
}

/* The products of the powers of a block's row and column, which count from 1. */
static void monomials(int order, int i, int j, double values[MOST_TERMS])
{
    for (int down = 0; down < order; down++)
        for (int across = 0; across < order; across++)
            values[down * order + across] = pow(j + 1, down) * pow(i + 1, across);
}

typedef struct {
    double matrix[MOST_TERMS * MOST_TERMS], vector[MOST_TERMS];
    int blocks;
} equations;

/* Not returned by value: GCC 12 then stores to an array's element as if it were aligned. */
static void add_normal_equations(const fitter *f, const grid *g, int field, int order, equations *e)
{
    const int size = order * order;

    for (int n = 0; n < g->columns * g->rows; n++) {
        const int i = n % g->columns, j = n / g->columns;
        const double shift = median_shift(g, field, i, j);
        if (is_outlier(f, field, shift) ||
            is_outlier(f, field ^ 1, median_shift(g, field ^ 1, i, j)))
            continue;
        double terms[MOST_TERMS] = {0};
        monomials(order, i, j, terms);
        for (int row = 0; row < size; row++) {
            e->vector[row] += g->blocks[n].weight * terms[row] * shift;
            for (int column = 0; column < size; column++)
                e->matrix[row * size + column] += g->blocks[n].weight * terms[row] * terms[column];
        }
        e->blocks++;
    }
}

static void tabulate(const double *coefficients, int order, mt_image shifts, int field)
{
    MT_FOR_EACH_ROW (shifts.rect, j)
        for (int i = 0; i < shifts.rect.width; i++) {
            double terms[MOST_TERMS] = {0}, shift = 0;
            monomials(order, i, j, terms);
            for (int k = 0; k < order * order; k++)
                shift += coefficients[k] * terms[k];
            mt_set(shifts, field, i, j, (float)fmin(fmax(shift, -MOST_SHIFT), MOST_SHIFT));
        }
}

/* The fields are bicubic, or with few blocks bilinear. In the round that finds them few, darktable
 * solves the start of the bicubic equations as if they were the bilinear ones. */
gboolean fit_shifts(fitter *f, const mt_signal *signal, mt_image terms, mt_image shifts)
{
    grid g = {blocks_along(signal->width), blocks_along(signal->height)};
    g_autofree block *blocks = g.blocks = g_new0(block, (gsize)g.columns * g.rows);
    for (int j = 0; j * CA_BLOCK < signal->height + 8; j++)
        for (int i = 0; i * CA_BLOCK < signal->width + 8; i++)
            blocks[j * g.columns + i] = measure(f, terms, i, j);

    equations all[FIELDS] = {0};
    for (int field = 0; field < FIELDS; field++)
        add_normal_equations(f, &g, field, f->is_linear ? 2 : 4, &all[field]);
    const int usable = MIN(all[0].blocks, all[2].blocks);
    f->is_linear |= usable < 32;
    const int order = f->is_linear ? 2 : 4;
    for (int field = 0; field < FIELDS; field++) {
        if (usable < 10 || !mt_solve(order * order, all[field].matrix, all[field].vector))
            return FALSE;
        tabulate(all[field].vector, order, shifts, field);
    }
    return TRUE;
}
