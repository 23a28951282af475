/* A parametric mask: a range of each channel, in the module's input and in its output. */
#include <string.h>

#include "panels/form.h"
#include "view/dropper.h"
#include "widgets/trapezoid.h"

enum {
    OUTPUT = 4, /* from a channel of the input to that of the output */
    MOST_CHANNELS = 7,
};

typedef struct {
    const char *title, *tip;
    int index;
    Ramp ramp;
} Channel;

#define GREYS                  \
    {                          \
        2,                     \
        {                      \
            0x000000, 0xffffff \
        }                      \
    }
#define CHROMAS                \
    {                          \
        2,                     \
        {                      \
            0x808080, 0xe03cb4 \
        }                      \
    }
#define RGB_CHANNELS                                                             \
    {"grey", "Luminance", 0, GREYS}, {"R", "Red", 1, {2, {0x000000, 0xe03c3c}}}, \
        {"G", "Green", 2, {2, {0x000000, 0x3cc83c}}},                            \
    {                                                                            \
        "B", "Blue", 3,                                                          \
        {                                                                        \
            2,                                                                   \
            {                                                                    \
                0x000000, 0x4664f0                                               \
            }                                                                    \
        }                                                                        \
    }

/* A channel without a ramp is a hue. */
static const Channel channels_of[][MOST_CHANNELS + 1] = {
    [MT_BLEND_LAB] = {{"L", "Lightness", 0, GREYS},
                      {"a", "Green to magenta", 1, {3, {0x00a888, 0x909090, 0xe0508c}}},
                      {"b", "Blue to yellow", 2, {3, {0x3c8cf0, 0x909090, 0xc0a020}}},
                      {"C", "Chroma", 8, CHROMAS},
                      {"h", "Hue", 9}},
    [MT_BLEND_DISPLAY] = {RGB_CHANNELS,
                          {"H", "Hue", 8},
                          {"S", "Saturation", 9, CHROMAS},
                          {"L", "Lightness", 10, GREYS}},
    [MT_BLEND_SCENE] = {RGB_CHANNELS,
                        {"Jz", "Lightness", 8, GREYS},
                        {"Cz", "Chroma", 9, CHROMAS},
                        {"hz", "Hue", 10}},
};

typedef struct Ranges Ranges;

typedef struct {
    Ranges *ranges;
    int offset; /* 0 or OUTPUT */
} Side;

struct Ranges {
    Block *block;
    int shown; /* among the space's channels */
    Side sides[2];
};

static mt_blend_params *blend_of(const Ranges *ranges)
{
    return ranges->block->values;
}

static mt_blend_space space_of(const Ranges *ranges)
{
    const int space = blend_of(ranges)->blend_cst;
    return space > MT_BLEND_OWN_SPACE && space <= MT_BLEND_SCENE
               ? space
               : ((mt_blend_params *)ranges->block->defaults)->blend_cst;
}

static const Channel *shown_channel(const Ranges *ranges)
{
    const Channel *channels = channels_of[space_of(ranges)];
    return channels[ranges->shown].title ? &channels[ranges->shown] : channels;
}

static void get_range(void *data, Trapezoid *range)
{
    const Side *side = data;
    const mt_blend_params *blend = blend_of(side->ranges);
    const Channel *channel = shown_channel(side->ranges);
    const int index = channel->index + side->offset;
    const Ramp *hues =
        space_of(side->ranges) == MT_BLEND_DISPLAY ? &ramp_of_hues : &ramp_of_lch_hues;
    *range = (Trapezoid){{0, 0, 1, 1}, FALSE, channel->ramp.count ? &channel->ramp : hues};
    if (blend->blendif >> index & 1) {
        memcpy(range->corners, &blend->blendif_parameters[4 * index], sizeof range->corners);
        range->is_inverted = blend->blendif_inverted >> index & 1;
    }
}

static void set_range(void *data, const Trapezoid *range)
{
    const Side *side = data;
    mt_blend_params *blend = blend_of(side->ranges);
    const int index = shown_channel(side->ranges)->index + side->offset;
    const int is_used = range->is_inverted || range->corners[1] > 0 || range->corners[2] < 1;
    memcpy(&blend->blendif_parameters[4 * index], range->corners, sizeof range->corners);
    blend->blendif = (blend->blendif & ~(1 << index)) | is_used << index;
    blend->blendif_inverted = (blend->blendif_inverted & ~(1 << index)) | range->is_inverted
                                                                              << index;
    block_commit(side->ranges->block, "range");
}

static void show_channel(void *data, int index)
{
    Ranges *ranges = data;
    ranges->shown = index;
    hub_tell(ranges->block->editor->hub, EVENT_FOCUS);
}

static gboolean is_shown(void *ranges, int index)
{
    return shown_channel(ranges) == &channels_of[space_of(ranges)][index];
}

static gboolean is_in_use(const Ranges *ranges, const Channel *channel)
{
    return (blend_of(ranges)->blendif >> channel->index & (1 | 1 << OUTPUT)) != 0;
}

static gboolean sign_tabs(void *ranges, GString *signature)
{
    g_string_printf(signature, "%d %d", space_of(ranges), blend_of(ranges)->blendif);
    return TRUE;
}

static void fill_tabs(void *data, GtkWidget *box)
{
    Ranges *ranges = data;
    const Channel *channels = channels_of[space_of(ranges)];
    for (int i = 0; channels[i].title; i++)
        styled(add_wide(box,
                        button_new(ranges->block->editor->hub,
                                   &(Button){channels[i].title, NULL, channels[i].title,
                                             channels[i].tip, show_channel, is_shown, ranges, i})),
               is_in_use(ranges, &channels[i]) ? "used" : NULL);
}

static gboolean sign_channel(void *ranges, GString *signature)
{
    g_string_printf(signature, "%p", (const void *)shown_channel(ranges));
    return TRUE;
}

static GtkWidget *side_new(Side *side)
{
    const Block *block = side->ranges->block;
    const char *label = side->offset ? "output" : "input";
    g_autofree char *name = g_strconcat("blend.", label, NULL),
                    *button_name = g_strconcat("blend.pick ", label, NULL),
                    *picker = g_strconcat(side->offset ? "blend.output." : "blend.",
                                          shown_channel(side->ranges)->title, NULL);
    Tool *dropper =
        dropper_new(block->editor, block->address, picker, "Sets the range to an area's values");
    return beside(trapezoid_new(block->editor->hub,
                                &(TrapezoidControl){name, label, get_range, set_range, side}),
                  tool_button_new(dropper, button_name, NULL));
}

static void fill_channel(void *data, GtkWidget *box)
{
    Ranges *ranges = data;
    const Channel *channel = shown_channel(ranges);
    for (int i = 0; i < 2; i++)
        add(box, side_new(&ranges->sides[i]));
    if (space_of(ranges) == MT_BLEND_SCENE && channel->index < 2 * OUTPUT)
        add(box,
            control_new(ranges->block, mt_module_field(mt_blend_info(), "blendif_boost_factors"),
                        channel->index, "input's upper end", (mt_range){0}));
}

GtkWidget *ranges_new(Block *block)
{
    static const Contents tabs = {EVENT_EDIT, sign_tabs, fill_tabs};
    static const Contents channel = {EVENT_EDIT | EVENT_FOCUS, sign_channel, fill_channel};
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL);
    Ranges *ranges = keep_with(column, g_new(Ranges, 1), g_free);
    *ranges = (Ranges){block, .sides = {{ranges, 0}, {ranges, OUTPUT}}};
    if (space_of(ranges) == MT_BLEND_RAW) {
        add(column, paragraph_new("A mosaic has no channels to choose by.", "note"));
        return column;
    }
    add(column, keep_filled(row_new("tabs"), hub, &tabs, ranges));
    add(column, keep_filled(column_new(NULL), hub, &channel, ranges));
    return column;
}
