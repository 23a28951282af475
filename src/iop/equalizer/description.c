/* The old equaliser: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, equalizer_x), .label = "places of the nodes", .range = {0, 1}},
    {MT_FIELD(params, equalizer_y), .label = "curves", .range = {-10, 10}, .slider = {0, 1}},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    params *p = block;
    for (int i = 0; i < CURVES * NODES; i++) {
        p->equalizer_x[i] = (float)(i % NODES) / (NODES - 1);
        p->equalizer_y[i] = 0.5f;
    }
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_BANDS,
     .field = "equalizer_y",
     .positions = "equalizer_x",
     .names = MT_LIST("luma", "chroma", "")},
    {0},
};

const mt_description description = {
    .info.name = "equalizer",
    .info.label = "old equaliser",
    .info.purpose = "Raises or lowers the contrast of lightness and of colour, by the size of the "
                    "detail. For a new edit, the contrast equaliser does more.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .init_params = init_params,
};
