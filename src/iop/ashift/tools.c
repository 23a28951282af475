/* Rotate and perspective: the settings that make lines upright or level.
 *
 * Most lines in a photo are neither, so the fit is a vote: each line gives its length to settings
 * under which it is nearly right. A search on a grid finds the winner, and Gauss-Newton steps with
 * a narrowing tolerance refine it. */
#include "metol/linear.h"
#include "metol/reading.h"

#include "params.h"

enum {
    ROTATION,
    SHIFT_V,
    SHIFT_H,
    SHEAR,
    UNKNOWNS,
};

enum {
    ONLY_ROTATES = 1,
    GRID = 40, /* steps to each side */
    STEPS = 24,
};

typedef enum {
    COLUMNS = 1, /* lines that run down the input */
    ROWS = 2,
} family;

#define DEGREE (G_PI / 180)
#define WIDE_TOLERANCE (1.0 * DEGREE)
#define NARROW_TOLERANCE (0.3 * DEGREE)

static const double reaches[UNKNOWNS] = {20, 1, 1, 0.2};

typedef struct {
    const mt_reading *reading;
    params p;
    family families; /* whose lines count */
} fitting;

static float *unknown_of(params *p, int which)
{
    float *const fields[] = {&p->rotation, &p->lensshift_v, &p->lensshift_h, &p->shear};
    return fields[which];
}

static family family_of(const mt_point line[2])
{
    return fabs(line[1].y - line[0].y) > fabs(line[1].x - line[0].x) ? COLUMNS : ROWS;
}

static mt_matrix matrix_of(const fitting *problem, const params *p)
{
    return correction(p, problem->reading->size.x, problem->reading->size.y);
}

/* The tangent of the angle by which the corrected line is off. */
static double slant_of(const mt_matrix *matrix, const mt_point line[2])
{
    const mt_vector a = mt_matrix_apply(*matrix, (mt_vector){{line[0].x, line[0].y, 1}});
    const mt_vector b = mt_matrix_apply(*matrix, (mt_vector){{line[1].x, line[1].y, 1}});
    const double across = b.v[0] * a.v[2] - a.v[0] * b.v[2],
                 down = b.v[1] * a.v[2] - a.v[1] * b.v[2];
    return family_of(line) == COLUMNS ? across / down : down / across;
}

static double vote_of(const fitting *problem, const mt_point line[2], double slant,
                      double tolerance)
{
    const double miss = slant / tolerance;
    return (problem->families & family_of(line)) && fabs(miss) < 6
               ? hypot(line[1].x - line[0].x, line[1].y - line[0].y) * exp(-miss * miss / 2)
               : 0;
}

static double votes_for(const fitting *problem, const params *p)
{
    const mt_reading *reading = problem->reading;
    const mt_matrix matrix = matrix_of(problem, p);
    double sum = 0;
    for (int i = 0; i < reading->line_count; i++)
        if (problem->families & family_of(reading->lines[i]))
            sum += vote_of(problem, reading->lines[i], slant_of(&matrix, reading->lines[i]),
                           WIDE_TOLERANCE);
    return sum;
}

/* Over an angle, and a shift unless that is -1. Of settings that do about equally well, the milder
 * wins. A shear comes with the rotation that keeps the columns as they are. */
static void search(fitting *problem, int angle, int shift)
{
    const params start = problem->p;
    const int shifts = shift < 0 ? 0 : GRID;
    double best = 0;
    for (int i = -GRID; i <= GRID; i++)
        for (int j = -shifts; j <= shifts; j++) {
            params p = start;
            *unknown_of(&p, angle) = (float)(reaches[angle] * i / GRID);
            if (angle == SHEAR)
                p.rotation -= (float)(atan((double)p.shear) / DEGREE);
            if (shift >= 0)
                *unknown_of(&p, shift) = (float)(reaches[shift] * j / GRID);
            const double score =
                votes_for(problem, &p) / (1 + 0.1 * (i * i + j * j) / (GRID * GRID));
            if (score > best) {
                best = score;
                problem->p = p;
            }
        }
}

/* One step for the unknowns whose bits are in `free`. A slight damping holds those that the lines
 * do not decide. */
static void refine(fitting *problem, int free, double tolerance)
{
    const double nudge = 1e-3; /* of each reach */
    const mt_reading *reading = problem->reading;
    const mt_matrix matrix = matrix_of(problem, &problem->p);
    mt_matrix nudged[UNKNOWNS];
    for (int k = 0; k < UNKNOWNS; k++) {
        params p = problem->p;
        *unknown_of(&p, k) += (float)((free >> k & 1) * nudge * reaches[k]);
        nudged[k] = matrix_of(problem, &p);
    }
    double normal[UNKNOWNS * UNKNOWNS] = {0}, step[UNKNOWNS] = {0};
    for (int i = 0; i < reading->line_count; i++) {
        const mt_point *line = reading->lines[i];
        const double slant = slant_of(&matrix, line),
                     weight = vote_of(problem, line, slant, tolerance);
        double slopes[UNKNOWNS];
        for (int k = 0; k < UNKNOWNS; k++)
            slopes[k] = (slant_of(&nudged[k], line) - slant) / nudge;
        for (int k = 0; k < UNKNOWNS && weight > 0; k++) {
            step[k] -= weight * slopes[k] * slant;
            normal[k * UNKNOWNS + k] += weight * 1e-4;
            for (int l = 0; l < UNKNOWNS; l++)
                normal[k * UNKNOWNS + l] += weight * slopes[k] * slopes[l];
        }
    }
    if (mt_solve(UNKNOWNS, normal, step))
        for (int k = 0; k < UNKNOWNS; k++)
            *unknown_of(&problem->p, k) += (float)(step[k] * reaches[k]);
}

static int count_of(const mt_reading *reading, family wanted)
{
    int count = 0;
    for (int i = 0; i < reading->line_count; i++)
        count += family_of(reading->lines[i]) == wanted;
    return count;
}

/* It takes two lines of a family to show that they converge. */
static void fit(void *block, const mt_reading *reading)
{
    const gboolean shifts = reading->variant != ONLY_ROTATES;
    const gboolean by_columns = shifts && count_of(reading, COLUMNS) > 1;
    const gboolean by_rows = shifts && count_of(reading, ROWS) > 1;
    fitting problem = {reading, *(params *)block,
                       by_columns ? COLUMNS
                       : by_rows  ? ROWS
                                  : COLUMNS | ROWS};
    int free = 1 << ROTATION | by_columns << SHIFT_V | by_rows << SHIFT_H;
    if (by_columns && by_rows)
        problem.p.shear = problem.p.lensshift_h = 0;
    search(&problem, ROTATION, by_columns ? SHIFT_V : by_rows ? SHIFT_H : -1);
    if (by_columns && by_rows) {
        refine(&problem, 1 << ROTATION | 1 << SHIFT_V, WIDE_TOLERANCE);
        problem.families = COLUMNS | ROWS;
        search(&problem, SHEAR, SHIFT_H);
        free |= 1 << SHEAR;
    }
    for (int step = 0; step < STEPS; step++)
        refine(&problem, free, step < STEPS / 2 ? WIDE_TOLERANCE : NARROW_TOLERANCE);
    *(params *)block = problem.p;
}

#define BOTH (MT_PICKER_OF_WHOLE | MT_PICKER_OF_UPRIGHTS | MT_PICKER_OF_LEVELS)

const mt_picker pickers[] = {
    {"vertical", NULL, "Finds the upright lines, and makes them parallel", fit,
     .flags = MT_PICKER_OF_WHOLE | MT_PICKER_OF_UPRIGHTS},
    {"horizontal", NULL, "Finds the level lines, and makes them parallel", fit,
     .flags = MT_PICKER_OF_WHOLE | MT_PICKER_OF_LEVELS},
    {"both", NULL, "Finds upright and level lines, and squares them", fit, .flags = BOTH},
    {"level", "auto", "Finds upright and level lines, and only rotates", fit, ONLY_ROTATES, BOTH},
    {0},
};
