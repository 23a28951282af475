/* Liquify: its fields, defaults and panel. */
#include <string.h>

#include "metol/tools.h"

#include "params.h"

static const mt_choice types[] = {
    {"none", END_OF_LIST}, {"start", START}, {"line", LINE}, {"curve", CURVE}, {0}};
static const mt_choice warps[] = {{"push", PUSH}, {"grow", GROW}, {"shrink", SHRINK}, {0}};

/* darktable leaves anything in the nodes after the last. */
#define EACH_NODE(text, member, kind)                                                   \
    .name = (text), .offset = offsetof(node, member), .size = MOST_NODES * sizeof(int), \
    .stride = sizeof(node), .type = MT_PARAM_##kind
#define USED .flags = MT_PARAM_UNCHECKED
#define ANY_INT .range = {G_MININT, G_MAXINT}
#define EDITORS ANY_INT, .flags = MT_PARAM_NO_EFFECT
#define PLACE USED, .unit = "px", .range = {-1e6, 1e6}, .slider = {0, 200}

static const mt_param fields[] = {
    {EACH_NODE("type", type, INT), USED, .label = "how it is reached", .choices = types},
    {EACH_NODE("node_type", node_type, INT), EDITORS},
    {EACH_NODE("selected", selected, INT), EDITORS},
    {EACH_NODE("hovered", hovered, INT), EDITORS},
    {EACH_NODE("links", prev, INT), USED, ANY_INT, .slider = {-1, 0},
     .label = "previous node + 256 × this + 65536 × next, with 255 for none; or -1 for no links"},
    {EACH_NODE("point_x", point[0], FLOAT), PLACE, .label = "point, x"},
    {EACH_NODE("point_y", point[1], FLOAT), PLACE, .label = "point, y"},
    {EACH_NODE("strength_x", strength[0], FLOAT), PLACE, .label = "tip of the strength, x"},
    {EACH_NODE("strength_y", strength[1], FLOAT), PLACE, .label = "tip of the strength, y"},
    {EACH_NODE("radius_x", radius[0], FLOAT), PLACE, .label = "point on the rim, x"},
    {EACH_NODE("radius_y", radius[1], FLOAT), PLACE, .label = "point on the rim, y"},
    {EACH_NODE("control1", control1, FLOAT), USED, .label = "start of the falloff",
     .range = {0, 1}},
    {EACH_NODE("control2", control2, FLOAT), USED, .label = "end of the falloff", .range = {0, 1}},
    {EACH_NODE("warp_type", warp_type, INT), USED, .label = "effect", .choices = warps},
    {EACH_NODE("status", status, INT), USED, .label = "status, as bits", .range = {0, 7}},
    {EACH_NODE("ctrl1_x", ctrl1[0], FLOAT), PLACE, .label = "first control point, x"},
    {EACH_NODE("ctrl1_y", ctrl1[1], FLOAT), PLACE, .label = "first control point, y"},
    {EACH_NODE("ctrl2_x", ctrl2[0], FLOAT), PLACE, .label = "second control point, x"},
    {EACH_NODE("ctrl2_y", ctrl2[1], FLOAT), PLACE, .label = "second control point, y"},
    {0},
};

/* Every node starts without links, so that one that is set by hand is a point by itself. */
static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    node *nodes = ((params *)block)->nodes;
    for (node *n = nodes; n < nodes + MOST_NODES; n++)
        n->prev = n->idx = n->next = n->padding = -1;
    return TRUE;
}

static const mt_control layout[] = {{.kind = MT_CONTROL_WARPS}, {0}};

/* ---- Its role in the edit ---- */

enum {
    SELF_SMOOTHING = 3 /* a node_type */
};

static int count_nodes(const void *block)
{
    const params *p = block;
    int count = 0;
    while (count < MOST_NODES && p->nodes[count].type != END_OF_LIST)
        count++;
    return count;
}

static int previous_of(const params *p, int index)
{
    const node *n = &p->nodes[index];
    return n->type != START && n->prev >= 0 && n->prev < count_nodes(p) ? n->prev : -1;
}

static mt_warp get_warp(const void *block, int index)
{
    const node *n = &((const params *)block)->nodes[index];
    return (mt_warp){.centre = {n->point[0], n->point[1]},
                     .tip = {n->strength[0], n->strength[1]},
                     .rim = {n->radius[0], n->radius[1]},
                     .previous = previous_of(block, index)};
}

static void put_place(float place[2], mt_point at)
{
    place[0] = (float)at.x;
    place[1] = (float)at.y;
}

static int next_of(const params *p, int index)
{
    const node *n = &p->nodes[index];
    return n->next >= 0 && n->next < count_nodes(p) ? n->next : -1;
}

/* The curve that leads to a node gets the tangents of Catmull and Rom. */
static void smooth_curve(params *p, int index)
{
    const int previous = index < 0 ? -1 : previous_of(p, index);
    if (previous < 0 || p->nodes[index].type != CURVE ||
        p->nodes[index].node_type != SELF_SMOOTHING)
        return;
    node *to = &p->nodes[index];
    const node *from = &p->nodes[previous];
    const node *before = previous_of(p, previous) < 0 ? from : &p->nodes[from->prev];
    const node *after = next_of(p, index) < 0 ? to : &p->nodes[to->next];
    for (int axis = 0; axis < 2; axis++) {
        to->ctrl1[axis] = from->point[axis] + (to->point[axis] - before->point[axis]) / 6;
        to->ctrl2[axis] = to->point[axis] - (after->point[axis] - from->point[axis]) / 6;
    }
}

/* Those curves whose tangents depend on a node. */
static void smooth_around(params *p, int index)
{
    smooth_curve(p, previous_of(p, index));
    for (int i = 0; i < 3 && index >= 0; i++, index = next_of(p, index))
        smooth_curve(p, index);
}

static void set_warp(void *block, int index, const mt_warp *warp)
{
    node *n = &((params *)block)->nodes[index];
    const gboolean moves =
        n->point[0] != (float)warp->centre.x || n->point[1] != (float)warp->centre.y;
    put_place(n->point, warp->centre);
    if (moves)
        smooth_around(block, index);
    put_place(n->strength, warp->tip);
    put_place(n->radius, warp->rim);
}

static int add_warp(void *block, const mt_warp *warp, int effect)
{
    params *p = block;
    const int index = count_nodes(p);
    if (index == MOST_NODES)
        return -1;
    memset(&p->nodes[index], 0, sizeof(node) * (MOST_NODES - index));
    p->nodes[index] = (node){.type = START,
                             .prev = -1,
                             .idx = (gint8)index,
                             .next = -1,
                             .control2 = 0.75f,
                             .warp_type = effect};
    set_warp(p, index, warp);
    return index;
}

/* Links from a file may run in a circle. */
static int start_of_path(const params *p, int index)
{
    for (int steps = 0; steps < MOST_NODES && previous_of(p, index) >= 0; steps++)
        index = previous_of(p, index);
    return index;
}

static void remove_path(void *block, int index)
{
    params *p = block;
    const params old = *p;
    const int count = count_nodes(p), start = start_of_path(p, index);
    gint8 places[MOST_NODES] = {0};
    int kept = 0;
    *p = (params){0};
    for (int i = 0; i < count; i++) {
        places[i] = (gint8)(start_of_path(&old, i) == start ? -1 : kept);
        if (places[i] >= 0)
            p->nodes[kept++] = old.nodes[i];
    }
    for (node *n = p->nodes; n < p->nodes + kept; n++) {
        n->idx = (gint8)(n - p->nodes);
        n->prev = (gint8)(n->prev >= 0 && n->prev < count ? places[n->prev] : -1);
        n->next = (gint8)(n->next >= 0 && n->next < count ? places[n->next] : -1);
    }
}

static const mt_warps_role warps_role = {
    .effects = MT_LIST([PUSH] = "push", [GROW] = "grow", [SHRINK] = "shrink"),
    .count = count_nodes,
    .get = get_warp,
    .set = set_warp,
    .add = add_warp,
    .remove = remove_path,
};

static void join_warp(void *block, int index, int previous, gboolean is_curve)
{
    params *p = block;
    p->nodes[index].type = is_curve ? CURVE : LINE;
    p->nodes[index].prev = (gint8)previous;
    p->nodes[previous].next = (gint8)index;
    p->nodes[index].node_type = p->nodes[previous].node_type = SELF_SMOOTHING;
    smooth_around(p, index);
}

static gboolean get_controls(const void *block, int index, mt_point controls[2])
{
    const node *n = &((const params *)block)->nodes[index];
    controls[0] = (mt_point){n->ctrl1[0], n->ctrl1[1]};
    controls[1] = (mt_point){n->ctrl2[0], n->ctrl2[1]};
    return n->type == CURVE;
}

static const mt_paths_role paths_role = {.join = join_warp, .get_controls = get_controls};

const mt_description description = {
    .info.name = "liquify",
    .info.label = "liquify",
    .info.purpose = "Pushes, swells or shrinks parts of the picture, around points or along paths.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OF_ONE_PHOTO,
    .info.layout = layout,
    .init_params = init_params,
    .info.roles.warps = &warps_role,
    .info.roles.paths = &paths_role,
};
