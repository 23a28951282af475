/* Framing: its fields, defaults and panel. */
#include <string.h>

#include "metol/reading.h"

#include "params.h"

static const mt_choice orientations[] = {
    {"auto", AUTO}, {"portrait", PORTRAIT}, {"landscape", LANDSCAPE}, {0}};
static const mt_choice bases[] = {{"auto", AUTO},
                                  {"width", WIDTH},
                                  {"height", HEIGHT},
                                  {"shorter", SHORTER, .label = "shorter side"},
                                  {"longer", LONGER, .label = "longer side"},
                                  {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, color), .label = "border colour", .initial = {1, 1, 1}, .range = {0, 1}},
    {MT_FIELD(params, aspect), .label = "aspect ratio; 0 is the picture's, and -1 an even border",
     .initial = {EVEN_BORDER}, .range = {-1, 100}, .slider = {1, 3}},
    {MT_FIELD(params, aspect_text), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, aspect_orient), .label = "orientation", .choices = orientations},
    {MT_FIELD(params, size), .label = "border size", .initial = {0.1}, .range = {-0.5, 0.5},
     .slider = {0, 0.5}, MT_IN_PERCENT},
    {MT_FIELD(params, pos_h), .label = "horizontal offset", .initial = {0.5}, .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, pos_h_text), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, pos_v), .label = "vertical offset", .initial = {0.5}, .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, pos_v_text), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, frame_size), .label = "frame line size", .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, frame_offset), .label = "frame line offset", .initial = {0.5},
     .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, frame_color), .label = "frame line colour", .range = {0, 1}},
    {MT_FIELD(params, max_border_size), .initial = {TRUE},
     .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, basis), .label = "basis", .choices = bases},
    {0},
};

static const mt_control layout[] = {
    {.field = "size"},
    {.field = "basis"},
    {.kind = MT_CONTROL_MENU,
     .title = "aspect",
     .field = "aspect",
     .names = MT_LIST("even border", "as the picture", "square", "5 : 4", "4 : 3", "A4", "3 : 2",
                      "16 : 9"),
     .values = (const double[]){-1, 0, 1, 5 / 4.0, 4 / 3.0, G_SQRT2, 3 / 2.0, 16 / 9.0}},
    {.field = "aspect_orient"},
    {.field = "pos_h"},
    {.field = "pos_v"},
    {.kind = MT_CONTROL_COLOUR, .field = "color"},
    {.kind = MT_CONTROL_FOLD, .title = "another aspect"},
    {.field = "aspect", .title = "aspect ratio"},
    {.kind = MT_CONTROL_FOLD, .title = "frame line"},
    {.field = "frame_size"},
    {.field = "frame_offset"},
    {.kind = MT_CONTROL_COLOUR, .field = "frame_color"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "thin, black", .values = MT_VALUES({"size", "0.02"}, {"color", "0,0,0"})},
    {.name = "square, white", .values = MT_VALUES({"aspect", "1"}, {"size", "0.06"})},
    {0},
};

static void pick_colour(void *block, const mt_reading *reading)
{
    params *p = block;
    for (int c = 0; c < 3; c++)
        (reading->variant ? p->frame_color : p->color)[c] = mt_channel(reading->mean, c);
}

static const mt_picker pickers[] = {
    {"border", NULL, "Gives the border an area's colour", pick_colour, .beside = "color"},
    {"line", NULL, "Gives the line an area's colour", pick_colour, TRUE, .beside = "frame_color"},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float color[3], aspect, size;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    const params n = {{o->color[0], o->color[1], o->color[2]},
                      o->aspect < 1 ? 1 / o->aspect : o->aspect,
                      .aspect_orient = o->aspect > 1 ? LANDSCAPE : PORTRAIT,
                      .size = fabsf(o->size),
                      .pos_h = 0.5f,
                      .pos_v = 0.5f,
                      .frame_offset = 0.5f};
    memcpy(next, &n, offsetof(params, max_border_size));
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, offsetof(params, basis));
    p->basis = p->aspect == EVEN_BORDER && !p->max_border_size ? WIDTH : AUTO;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = offsetof(params, max_border_size)},
    {.version = 3, .size = offsetof(params, basis), .lift = lift_v3},
    {0},
};

const mt_description description = {
    .info.name = "borders",
    .info.label = "framing",
    .info.purpose = "Puts a border around the picture, with an optional line. The border can also "
                    "bring the picture to the aspect of a paper or a screen.",
    .info.version = 4,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_FRAMING | MT_TRAIT_DEPENDS_ON_CROP,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
