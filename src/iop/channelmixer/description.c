/* Channel mixer: its fields, defaults and panel. */
#include <string.h>

#include "params.h"

static const mt_choice versions[] = {{"v1", CLIPPING}, {"v2", UNBOUNDED}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, red), .label = "red in each output", .range = {-100, 100}, .slider = {-2, 2}},
    {MT_FIELD(params, green), .label = "green in each output", .range = {-100, 100},
     .slider = {-2, 2}},
    {MT_FIELD(params, blue), .label = "blue in each output", .range = {-100, 100},
     .slider = {-2, 2}},
    {MT_FIELD(params, algorithm_version), .label = "version", .initial = {UNBOUNDED},
     .choices = versions},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    params *p = block;
    p->red[RED] = p->green[GREEN] = p->blue[BLUE] = 1;
    return TRUE;
}

static const char *const channels[] = {"",         "",        "",        "to red",
                                       "to green", "to blue", "to grey", NULL};
static const char *const hsl[] = {"to hue", "to saturation", "to lightness", NULL};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_HEADING, .title = "from red"},
    {.field = "red", .names = channels},
    {.kind = MT_CONTROL_HEADING, .title = "from green"},
    {.field = "green", .names = channels},
    {.kind = MT_CONTROL_HEADING, .title = "from blue"},
    {.field = "blue", .names = channels},
    {.kind = MT_CONTROL_FOLD, .title = "hue, saturation and lightness"},
    {.kind = MT_CONTROL_HEADING, .title = "from red"},
    {.field = "red", .names = hsl},
    {.kind = MT_CONTROL_HEADING, .title = "from green"},
    {.field = "green", .names = hsl},
    {.kind = MT_CONTROL_HEADING, .title = "from blue"},
    {.field = "blue", .names = hsl},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("algorithm_version")},
    {0},
};

/* ---- Old versions ---- */

/* With a grey, the channels' mixes are dropped. The grey is then mixed from nothing, and
 * darktable's picture is black. Metol mixes it from the input, as version 1 did. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = next;
    memcpy(p, old, offsetof(params, algorithm_version));
    if (p->red[GREY] == 0 && p->green[GREY] == 0 && p->blue[GREY] == 0)
        return;
    for (int output = RED; output <= BLUE; output++) {
        p->red[output] = output == RED ? 1 : 0;
        p->green[output] = output == GREEN ? 1 : 0;
        p->blue[output] = output == BLUE ? 1 : 0;
    }
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, algorithm_version), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "channelmixer",
    .info.label = "channel mixer",
    .info.purpose = "Makes each channel, or a grey, from shares of red, green and blue. Colour "
                    "calibration has replaced it.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
