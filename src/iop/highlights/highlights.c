/* Highlight reconstruction: its parameters, and clipping. */
#include "opposed.h"

typedef struct {
    int mode;
    float blendL, blendC, strength, clip, noise_level;
    int iterations, scales;
    float candidating, combine;
    int recovery;
    float solid_color;
} params;

enum {
    CLIP,
    LCH,
    INPAINT,
    LAPLACIAN,
    SEGMENTS,
    OPPOSED
};

static const mt_choice modes[] = {
    {"opposed", OPPOSED},
    {"clip", CLIP},
    {"lch", LCH, .missing = TRUE},
    {"inpaint", INPAINT, .missing = TRUE},
    {"laplacian", LAPLACIAN, .missing = TRUE},
    {"segments", SEGMENTS, .missing = TRUE},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), "method", .initial = {OPPOSED}, .choices = modes},
    {MT_FIELD(params, blendL), .initial = {1}, .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, blendC), .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, strength), .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, clip), "clipping threshold", .initial = {1}, .range = {0, 2},
     .slider = {0.5, 1.2}},
    {MT_FIELD(params, noise_level), .range = {0, 0.5}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, iterations), .initial = {30}, .range = {1, 256}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, scales), .initial = {6}, .range = {0, 11}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, candidating), .initial = {0.4}, .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, combine), .initial = {2}, .range = {0, 8}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, recovery), .range = {0, 6}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, solid_color), .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {0},
};

/* Each version appended fields to the one before. */
enum {
    V1_SIZE = offsetof(params, clip),
    V2_SIZE = offsetof(params, noise_level),
    V3_SIZE = offsetof(params, solid_color),
};

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {.clip = 1};
    memcpy(&p, old, V1_SIZE);
    memcpy(next, &p, V2_SIZE);
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {.iterations = 1, .scales = 5, .candidating = 0.4f, .combine = 2};
    memcpy(&p, old, V2_SIZE);
    memcpy(next, &p, V3_SIZE);
}

/* The place of `strength` held an unused hue weight. */
static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    memcpy(next, old, V3_SIZE);
    ((params *)next)->strength = 0;
}

static const mt_legacy_step legacy_params[] = {
    {1, V1_SIZE, lift_v1}, {2, V2_SIZE, lift_v2}, {3, V3_SIZE, lift_v3}, {0}};

typedef struct {
    highlights_args args; /* first: the survey's hooks see only this */
    int mode;
} data;

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    ((params *)block)->clip = (float)photo->linear_limit;
    return photo->cfa.period != 0;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    float clip[3];
    for (int c = 0; c < 3; c++) {
        /* Clipping cuts all colours where the first saturates. Sensors bend a little below
         * saturation, so inpainting starts earlier. */
        clip[c] = p->mode == CLIP ? p->clip * mt_least(mt_rgb_from(in->white)) / in->late_balance[c]
                                  : 0.987f * p->clip * in->balance[c];
    }
    *(data *)piece->data = (data){
        {in->cfa, mt_rgb_from(clip), mt_rgb_from(in->late_balance), {0}, in->width, in->height},
        p->mode};
    if (p->mode == OPPOSED) {
        piece->footprint = MT_FOOTPRINT_LOCAL;
        piece->halo = 1;
    }
    return TRUE;
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    return d->mode != OPPOSED || opposed_measure_chroma(piece, &d->args, error);
}

static void process(mt_tile *tile)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (d->mode == OPPOSED)
        opposed_process(io, &d->args);
    else
        MT_RUN_STEP(highlights_clip, io.out.rect, io, &d->args);
}

static void process_cl(mt_tile *tile)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (d->mode == OPPOSED)
        MT_LAUNCH_STEP(tile, opposed_inpaint, io.out.rect, io, &d->args);
    else
        MT_LAUNCH_STEP(tile, highlights_clip, io.out.rect, io, &d->args);
}

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"highlights", "highlight reconstruction",
     "Gives a believable colour to what the sensor clipped.", 4, sizeof(params), fields},
    .program = "highlights.cl",
    .input = MT_INPUT_MOSAIC,
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
};
