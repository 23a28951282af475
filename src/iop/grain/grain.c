/* Grain. */
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "grain.h"
#include "params.h"

enum {
    SCALED_SAMPLES = 21, /* of a pixel in a scaled picture, on a Fibonacci lattice */
    SAMPLE_STRIDE = 13,
};

/* From Perlin's reference implementation. */
static const guint8 permutation[GRAIN_PERIOD] = {
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103,
    30,  69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,
    197, 62,  94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174,
    20,  125, 136, 171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231,
    83,  111, 229, 122, 60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143,
    54,  65,  25,  63,  161, 1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196,
    135, 130, 116, 188, 159, 86,  164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124,
    123, 5,   202, 38,  147, 118, 126, 255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,
    182, 189, 28,  42,  223, 183, 170, 213, 119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101,
    155, 167, 43,  172, 9,   129, 22,  39,  253, 19,  98,  108, 110, 79,  113, 224, 232, 178, 185,
    112, 104, 218, 246, 97,  228, 251, 34,  242, 193, 238, 210, 144, 12,  191, 179, 162, 241, 81,
    51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,  181, 199, 106, 157, 184, 84,  204, 176,
    115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,  222, 114, 67,  29,  24,  72,  243,
    141, 128, 195, 78,  66,  215, 61,  156, 180};

/* Each is a slice of the noise, one unit deeper than the last. */
static const struct {
    double frequency, amplitude;
} octaves[] = {{0.4910, 0.2340}, {0.9441, 0.7850}, {1.7280, 1.2150}};

typedef struct {
    double frequency; /* along the picture's shorter side */
    double side;      /* that side, in pixels */
    double amplitude;
    int samples;
    guint32 seed;
    float margin;
    mt_image table;
} data;

static guint32 permuted(int index)
{
    return permutation[index % GRAIN_PERIOD];
}

/* See grain_edge(). */
static mt_image hash_table(mt_piece *piece)
{
    const mt_image table = mt_piece_table(piece, (mt_rect){0, 0, GRAIN_PERIOD, GRAIN_PERIOD}, 2);
    MT_FOR_EACH_PIXEL (table.rect, v, w) {
        guint32 hashes = 0;
        for (int edge = 0; edge < 4; edge++)
            hashes |= permuted(v + edge % 2 + (int)permuted(w + edge / 2)) << 8 * edge;
        mt_set(table, 0, v, w, mt_bits_float((int)hashes));
    }
    for (int i = 0; i < GRAIN_PERIOD; i++)
        mt_set(table, 1, i, 0, mt_bits_float((int)(permuted(i) % 12 | permuted(i + 1) % 12 << 8)));
    return table;
}

/* Bernstein's hash, from the last character to the first. The frames of a time lapse thus differ.
 */
static guint32 seed_of(const char *name)
{
    guint32 hash = 5381;
    for (gsize i = name ? strlen(name) : 0; i-- > 0;)
        hash = hash * 33 ^ (guint32)(gint8)name[i];
    return hash;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    const int samples = fabs(in->scale - 1) > 0.01 ? SCALED_SAMPLES : 1;
    *(data *)piece->data = (data){
        .frequency = 800 / (1.0 + 8 * p->scale / 100),
        .side = MIN(in->full_width, in->full_height) * (double)(float)in->scale,
        .amplitude = 32 * 0.15 * p->strength / 100 / samples,
        .samples = samples,
        .seed = seed_of(piece->photo->file_name),
        .margin = 2 * powf(1e-4f, p->midtones_bias / 100),
        .table = hash_table(piece),
    };
    if (p->strength == 0)
        piece->footprint = MT_FOOTPRINT_NONE;
    return TRUE;
}

static guint32 fixed_point(double cells)
{
    return (guint32)llrint(cells * (1 << GRAIN_CELL_BITS));
}

/* The skew adds a third of all three coordinates to each. */
static grain_axis skewed_axis(const double origin[3], double step, int axis)
{
    return (grain_axis){
        .origin = fixed_point(origin[axis] + (origin[0] + origin[1] + origin[2]) / 3),
        .per_x = fixed_point(step * ((axis == 0) + 1.0 / 3)),
        .per_y = fixed_point(step * ((axis == 1) + 1.0 / 3)),
    };
}

/* The seed moves the noise to the left, by a multiple of the shorter side. */
static grain_octave_args octave_args(const mt_piece *piece, int octave, int sample)
{
    const data *d = piece->data;
    const guint32 shift = d->seed % (guint32)MAX(0.3 * piece->exported.width, 1);
    const double frequency = d->frequency * octaves[octave].frequency, step = frequency / d->side;
    const double origin[] = {frequency * shift + step * sample / SCALED_SAMPLES,
                             step * (sample * SAMPLE_STRIDE % SCALED_SAMPLES) / SCALED_SAMPLES,
                             octave};
    return (grain_octave_args){skewed_axis(origin, step, 0), skewed_axis(origin, step, 1),
                               skewed_axis(origin, step, 2),
                               .amplitude = (float)(d->amplitude * octaves[octave].amplitude)};
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    const mt_io noise = {.out = mt_tile_scratch(tile, area, 1),
                         .aux = mt_tile_table(tile, d->table)};
    mt_fill(tile, target, noise.out, 0);
    for (int octave = 0; octave < (int)G_N_ELEMENTS(octaves); octave++)
        for (int sample = 0; sample < d->samples; sample++) {
            const grain_octave_args args = octave_args(tile->piece, octave, sample);
            MT_RUN(target, tile, grain_octave, &args, area, noise);
        }
    MT_RUN(target, tile, grain_print, &d->margin, area, mt_tile_io(tile, noise.out));
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "grain.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
