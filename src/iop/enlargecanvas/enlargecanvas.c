/* Room around the picture, in one colour, for retouching or an overlay to fill. */
#include "metol/filters/canvas.h"
#include "metol/iop.h"

#include "costs.h"

typedef struct {
    float percent_left, percent_right, percent_top, percent_bottom;
    int color;
} params;

enum {
    GREEN,
    RED,
    BLUE,
    BLACK,
    WHITE
};

static const mt_choice colours[] = {{"green", GREEN}, {"red", RED},     {"blue", BLUE},
                                    {"black", BLACK}, {"white", WHITE}, {0}};

#define PERCENT .unit = "%", .range = {0, 1e4}, .slider = {0, 100}

static const mt_param fields[] = {
    {MT_FIELD(params, percent_left), .label = "left", PERCENT},
    {MT_FIELD(params, percent_right), .label = "right", PERCENT},
    {MT_FIELD(params, percent_top), .label = "top", PERCENT},
    {MT_FIELD(params, percent_bottom), .label = "bottom", PERCENT},
    {MT_FIELD(params, color), .label = "colour", .choices = colours},
    {0},
};

/* In floats, so that it agrees with darktable to the pixel. */
static int enlarged(int side, float before, float after)
{
    enum {
        SHORTEST = 5,
        MOST_GROWTH = 3
    };
    const int sum = side + (int)((float)side * before / 100) + (int)((float)side * after / 100);
    return MIN(MAX(sum, SHORTEST), MOST_GROWTH * side);
}

static float share_of(float before, float after)
{
    return before > 0 ? before / (before + after) : 0;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    static const float levels[][3] = {
        [GREEN] = {0, 1, 0}, [RED] = {1, 0, 0}, [BLUE] = {0, 0, 1}, [WHITE] = {1, 1, 1}};
    const params *p = block;
    const int size[] = {enlarged(piece->in.full_width, p->percent_left, p->percent_right),
                        enlarged(piece->in.full_height, p->percent_top, p->percent_bottom)};
    const float shares[] = {share_of(p->percent_left, p->percent_right),
                            share_of(p->percent_top, p->percent_bottom)};
    mt_canvas_commit(piece, size, shares, levels[p->color]);
    return TRUE;
}

static void enlarge(mt_tile *tile, mt_target target)
{
    mt_canvas_fill(tile, target);
    mt_canvas_paste(tile, target);
}

MT_DEFINE_HOOKS(process, enlarge)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .info.name = "enlargecanvas",
    .info.label = "enlarge canvas",
    .info.purpose = "Adds room at the picture's sides, which retouching or a second photo can then "
                    "fill. Its colour makes it easy to select with a mask.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_FRAMING | MT_TRAIT_UNBLENDED,
    .program = "filters/planes.cl",
    .data_size = sizeof(mt_canvas),
    .commit_params = commit_params,
    .modify_roi_in = mt_canvas_input,
    .trace = mt_canvas_trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
