#include "imageio/samples.h"

#include "metol/response.h"

static mt_image as_table(float *nodes)
{
    return (mt_image){nodes,
                      {.stride = MT_RESPONSE_NODES, .plane = MT_RESPONSE_NODES, .planes = 1},
                      {0, 0, MT_RESPONSE_NODES, 1}};
}

static double quantise(const void *unused G_GNUC_UNUSED, double light)
{
    const double root = pow(fmin(light * MT_REFERENCE_WHITE / 10000, 1), 1305.0 / 8192);
    return pow((107.0 / 128 + 2413.0 / 128 * root) / (1 + 2392.0 / 128 * root), 2523.0 / 32);
}

float *mt_quantiser_new(void)
{
    float *nodes = g_new(float, MT_RESPONSE_NODES);
    mt_response_fill(as_table(nodes), 0, quantise, NULL);
    return nodes;
}

/* The nearest finite one. The factor moves the exponent to a half's bias, denormals included. */
static guint16 to_half(float value)
{
    const float largest = 65504;
    const int bits = mt_float_bits(mt_min(fabsf(value), largest) * 0x1p-112f);
    return (guint16)((value < 0 ? 0x8000 : 0) | (bits + 0xfff + (bits >> 13 & 1)) >> 13);
}

static void store(const mt_conversion *conversion, mt_sample_type type, void *row, int index,
                  float value)
{
    if (conversion->to_half)
        ((guint16 *)row)[index] = to_half(value);
    else if (type == MT_SAMPLE_FLOAT)
        ((float *)row)[index] = value;
    else if (type == MT_SAMPLE_U16)
        ((guint16 *)row)[index] = (guint16)(mt_clamp(value, 0, 1) * G_MAXUINT16 + 0.5f);
    else
        ((guint8 *)row)[index] = (guint8)(mt_clamp(value, 0, 1) * G_MAXUINT8 + 0.5f);
}

static void convert_row(const mt_conversion *conversion, const mt_pixels *floats,
                        const mt_pixels *samples, int y)
{
    const float *in = mt_pixels_at(floats, floats->x, y), *w = conversion->weights;
    void *out = mt_pixels_at(samples, samples->x, y);
    const int channels = samples->channels, colours = channels < 3 ? 1 : 3;
    for (int x = 0; x < samples->width; x++, in += floats->channels) {
        for (int c = 0; c < colours; c++) {
            float value = conversion->to_grey ? w[0] * in[0] + w[1] * in[1] + w[2] * in[2] : in[c];
            if (conversion->quantiser)
                value = mt_response(as_table(conversion->quantiser), 0, value);
            store(conversion, samples->type, out, x * channels + c, value);
        }
        if (channels > colours)
            store(conversion, samples->type, out, x * channels + colours, in[floats->channels - 1]);
    }
}

void mt_convert_samples(const mt_conversion *conversion, const mt_pixels *floats,
                        const mt_pixels *samples)
{
#pragma omp taskloop grainsize(8)
    for (size_t i = 0; i < (size_t)samples->height; i++)
        convert_row(conversion, floats, samples, samples->y + (int)i);
}
