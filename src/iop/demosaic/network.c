#include "network.h"

#include <stdlib.h>

#include "metol/data.h"
#include "metol/error.h"

/* ---- The file: little-endian words. Each layer has its shift, and then what learned_layer_args
 * describes. ---- */

static learned_layer_args shape_of(int layer, int side)
{
    const int features = learned_feature_count(side), missing = 2 * side * side;
    switch (layer) {
    case FIRST_LAYER:
        return (learned_layer_args){features, LEARNED_CHANNELS};
    case FILTERS:
        return (learned_layer_args){features, LEARNED_CHANNELS, .least = G_MININT16};
    case LAST_LAYER:
        return (learned_layer_args){LEARNED_CHANNELS + features,
                                    missing + (-missing & (LEARNED_GROUP - 1)),
                                    .least = G_MININT16};
    default: /* across and down by turns, until they reach far enough */
        return (learned_layer_args){LEARNED_CHANNELS, LEARNED_CHANNELS,
                                    .dx = layer <= 2 * LEARNED_REACH && layer % 2 == 1,
                                    .dy = layer <= 2 * LEARNED_REACH && layer % 2 == 0};
    }
}

static int pairs_in_sum(const learned_layer_args *a)
{
    return learned_taps(a) * a->inputs / 2;
}

/* An activation is at most 2^15 either way. */
static gboolean cannot_overflow(const learned_layer_args *a, const int *words)
{
    for (int o = 0; o < a->outputs; o++) {
        gint64 bound = llabs(words[o]);
        for (int i = 1; i <= pairs_in_sum(a); i++) {
            const int pair = words[i * a->outputs + o];
            bound += (gint64)(abs(learned_first(pair)) + abs(learned_second(pair))) << 15;
        }
        if (bound > G_MAXINT32)
            return FALSE;
    }
    return a->shift >= 0 && a->shift < 32;
}

gboolean network_load(network *net, mt_piece *piece, int side, GError **error)
{
    int count = 0;
    for (int i = 0; i < LAYERS; i++) {
        learned_layer_args *a = &net->layers[i];
        *a = shape_of(i, side);
        a->first_word = count + 1;
        count += 1 + (1 + pairs_in_sum(a)) * a->outputs;
    }
    g_autofree char *path =
        mt_data_path(side == 2 ? "learned/bayer-1.bin" : "learned/xtrans-1.bin");
    g_autofree int *stored = NULL;
    gsize size;
    if (!g_file_get_contents(path, (char **)&stored, &size, error))
        return FALSE;
    gboolean is_sound = size == count * sizeof(int);
    net->words = mt_piece_table(piece, (mt_rect){0, 0, count, 1}, 1);
    int *words = learned_pair(net->words, 0, 0, 0);
    for (int i = 0; i < count && is_sound; i++)
        words[i] = GINT32_FROM_LE(stored[i]);
    for (learned_layer_args *a = net->layers; a < net->layers + LAYERS && is_sound; a++) {
        a->shift = words[a->first_word - 1];
        is_sound = cannot_overflow(a, words + a->first_word);
    }
    return is_sound || mt_fail(error, MT_ERROR_INPUT, "'%s' is damaged", path);
}

/* ---- Running a layer ---- */

enum {
    LONGEST_STEP = 64 /* in cells */
};

mt_image network_scratch(mt_tile *tile, mt_rect cells, int planes)
{
    const int size = cells.width * (cells.height + 2) + LONGEST_STEP;
    mt_image image = mt_tile_scratch(tile, (mt_rect){0, 0, size, 1}, planes);
    image.layout = (mt_layout){cells.x, cells.y, cells.width, image.layout.plane, planes};
    return mt_image_crop(image, cells);
}

/* x86 multiplies pairs and adds their products in one instruction, which no compiler finds here. */
#ifdef __SSE2__
#include <immintrin.h>

#if defined __AVX512BW__
#define VECTOR(operation) _mm512_##operation
#define STEP_VECTORS 4
typedef __m512i_u vector;
#elif defined __AVX2__
#define VECTOR(operation) _mm256_##operation
#define STEP_VECTORS 2
typedef __m256i_u vector;
#else
#define VECTOR(operation) _mm_##operation
#define STEP_VECTORS 2
typedef __m128i_u vector;
#endif

enum {
    STEP = STEP_VECTORS * sizeof(vector) / sizeof(int)
};

MT_INLINE vector pack(vector first, vector second, const learned_layer_args *a)
{
    first = VECTOR(srai_epi32)(first, a->shift);
    second = VECTOR(srai_epi32)(second, a->shift);
    const vector pairs = VECTOR(unpacklo_epi16)(VECTOR(packs_epi32)(first, first),
                                                VECTOR(packs_epi32)(second, second));
    return VECTOR(max_epi16)(pairs, VECTOR(set1_epi16)((short)a->least));
}

/* A group of outputs, for a step's cells. `inputs` has those cells' pairs in the weights' order. */
MT_INLINE void sum_group(const learned_layer_args *a, const int *words, const vector *inputs,
                         int *out, mt_index plane)
{
    vector sums[LEARNED_GROUP][STEP_VECTORS];
    MT_UNROLL
    for (int i = 0; i < LEARNED_GROUP * STEP_VECTORS; i++)
        sums[i / STEP_VECTORS][i % STEP_VECTORS] = VECTOR(set1_epi32)(words[i / STEP_VECTORS]);
    for (int left = pairs_in_sum(a); left > 0; left--, inputs += STEP_VECTORS) {
        words += a->outputs;
        MT_UNROLL
        for (int i = 0; i < LEARNED_GROUP * STEP_VECTORS; i++) {
            const int o = i / STEP_VECTORS, v = i % STEP_VECTORS;
            const vector products = VECTOR(madd_epi16)(VECTOR(set1_epi32)(words[o]), inputs[v]);
            sums[o][v] = VECTOR(add_epi32)(sums[o][v], products);
        }
    }
    MT_UNROLL
    for (int i = 0; i < LEARNED_GROUP / 2 * STEP_VECTORS; i++) {
        const int o = i / STEP_VECTORS * 2, v = i % STEP_VECTORS;
        ((vector *)(out + o / 2 * plane))[v] = pack(sums[o][v], sums[o + 1][v], a);
    }
}

static void run_in_vectors(mt_io io, learned_layer_args a)
{
    const mt_rect r = io.out.rect;
    const int *words = learned_pair(io.aux, 0, a.first_word, 0);
    const int count = io.out.layout.stride * (r.height - 1) + r.width, taps = learned_taps(&a);
    _Alignas(64) vector inputs[3 * LEARNED_CHANNELS / 2 * STEP_VECTORS];
    for (int x = r.x; x < r.x + count; x += STEP) {
        vector *next = inputs;
        for (int tap = -(taps / 2); tap <= taps / 2; tap++)
            for (int plane = 0; plane < a.inputs / 2; plane++)
                for (int v = 0; v < STEP_VECTORS; v++)
                    *next++ =
                        ((vector *)learned_pair(io.in, plane, x + tap * a.dx, r.y + tap * a.dy))[v];
        for (int o = 0; o < a.outputs; o += LEARNED_GROUP)
            sum_group(&a, words + o, inputs, learned_pair(io.out, o / 2, x, r.y),
                      io.out.layout.plane);
    }
}
#endif

void network_run_layer(const network *net, int layer, mt_tile *tile, mt_target target, mt_image in,
                       mt_image out)
{
    const mt_io io = {in, out, mt_tile_table(tile, net->words)};
#ifdef __SSE2__
    if (target == MT_ON_CPU) {
        run_in_vectors(io, net->layers[layer]);
        return;
    }
#endif
    const mt_rect pairs_of_rows = {out.rect.x, 0, out.rect.width, (out.rect.height + 1) / 2};
    MT_RUN(target, tile, learned_layer, &net->layers[layer], pairs_of_rows, io);
}
