/* The three ways in which modules store what a graph shows. */
#include "panels/form.h"
#include "view/probe.h"
#include "widgets/graph.h"

enum {
    MOST_CURVES = 8,
    SQUARE = 280,
    WIDE = 170,
};

static const Ramp ramp_of_named_hues = {
    9, {0xd84a4a, 0xe08a3c, 0xd4c440, 0x58b050, 0x48b8b8, 0x4c78d8, 0x9078dc, 0xcc58b8, 0xd84a4a}};

typedef struct {
    Block *block;
    const mt_param *positions; /* of bands */
    const char *titles[MOST_CURVES + 1];
    int count;
    struct {
        const mt_param *param;
        int first; /* the index of its first value there */
        int index; /* among the row's curves, some of which may be left out */
    } curves[MOST_CURVES];
    int nodes; /* where their number is fixed */
    const Ramp *ramp;
    gboolean is_periodic;
} Source;

static Source source_for(Block *block, const mt_control *row)
{
    return (Source){
        .block = block,
        .ramp = row->axis == MT_GRAPH_LCH_HUES     ? &ramp_of_lch_hues
                : row->axis == MT_GRAPH_NAMED_HUES ? &ramp_of_named_hues
                : row->axis == MT_GRAPH_HSL_HUES   ? &ramp_of_hues
                                                   : &ramp_of_greys,
        .is_periodic = row->axis != MT_GRAPH_TONES,
    };
}

static int length_of(const char *const *list)
{
    return list ? (int)g_strv_length((char **)list) : 0;
}

/* The curve gets its name from the row, or a number if that has none. */
static void add_curve(Source *source, const mt_control *row, int index, const mt_param *param,
                      int first)
{
    static const char *const numbers[MOST_CURVES] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    if (source->count == MOST_CURVES)
        return;
    const char *title = index < length_of(row->names) ? row->names[index] : numbers[source->count];
    if (!*title)
        return;
    source->titles[source->count] = title;
    source->curves[source->count].param = param;
    source->curves[source->count].index = index;
    source->curves[source->count++].first = first;
}

static void show_curve(void *data, int index)
{
    const Source *s = data;
    if (s->block->info->roles.graph)
        meter_map(s->block->editor->meter, s->block->address, s->curves[index].index);
}

static gboolean shows_guide(void *probe, int unused G_GNUC_UNUSED)
{
    return ((Probe *)probe)->shows_map;
}

static void toggle_guide(void *data, int unused G_GNUC_UNUSED)
{
    Probe *probe = data;
    probe->shows_map ^= TRUE;
    hub_tell(probe->tool.editor->hub, EVENT_VIEW);
}

static void add_probe(GtkWidget *column, Block *block)
{
    Probe *probe = probe_take_up(block, column);
    g_autofree char *name = g_strconcat(block->info->name, ".guide", NULL);
    const Button button = {.name = name,
                           .text = "show the mask",
                           .tip = "It is blue below the graph's range, and orange above it",
                           .press = toggle_guide,
                           .is_on = shows_guide,
                           .data = probe};
    if (block->info->roles.graph->show_guide)
        add_wide(add(column, row_new("actions")), button_new(block->editor->hub, &button));
}

static GtkWidget *graph_of(const Source *source, Graph graph)
{
    if (source->count == 0)
        return NULL;
    Block *block = source->block;
    const mt_graph_role *role = block->info->roles.graph;
    Source *kept = g_memdup2(source, sizeof *source);
    g_autofree char *name = g_strconcat(block->info->name, ".graph", NULL);
    graph.name = name;
    graph.titles = kept->titles;
    graph.show = show_curve;
    graph.data = kept;
    if (role)
        graph.plot = (Plot){
            .histogram = &block->editor->meter->histogram, .axis = role->axis, .unit = role->unit};
    graph.plot.ramp = source->ramp;
    GtkWidget *widget = graph_new(block->editor->hub, &graph);
    keep_with(widget, kept, g_free);
    if (role)
        add_probe(widget, block);
    return widget;
}

static const void *values_of(const Source *source, gboolean wants_default)
{
    return wants_default ? source->block->defaults : source->block->values;
}

/* ---- A field with the flag MT_PARAM_CURVES ---- */

static void get_curve(void *data, int index, gboolean wants_default, Curve *curve)
{
    const Source *s = data;
    const mt_param *param = s->curves[index].param;
    const void *values = values_of(s, wants_default);
    const int first = s->curves[index].first, which = first / (2 * MT_CURVE_NODES);
    const double count = mt_param_get(param + 1, values, which);
    *curve = (Curve){.count = (int)CLAMP(count, 0, MT_CURVE_NODES),
                     .type = (int)mt_param_get(param + 2, values, which),
                     .is_periodic = s->is_periodic};
    for (int i = 0; i < 2 * curve->count; i++)
        curve->nodes[i / 2][i % 2] = (float)mt_param_get(param, values, first + i);
}

static void set_curve(void *data, int index, const Curve *curve)
{
    const Source *s = data;
    const mt_param *param = s->curves[index].param;
    const int first = s->curves[index].first;
    for (int i = 0; i < 2 * MT_CURVE_NODES; i++)
        mt_param_put(param, s->block->values, first + i,
                     i < 2 * curve->count ? curve->nodes[i / 2][i % 2] : 0);
    mt_param_put(param + 1, s->block->values, first / (2 * MT_CURVE_NODES), curve->count);
    block_commit(s->block, "graph");
}

GtkWidget *curves_new(Block *block, const mt_control *row)
{
    const mt_param *param = block_field(block, row->field);
    if (!param || !(param->flags & MT_PARAM_CURVES))
        return NULL;
    Source source = source_for(block, row);
    for (int i = 0; i < mt_param_count(param + 1) && (!row->names || row->names[i]); i++)
        add_curve(&source, row, i, param, i * 2 * MT_CURVE_NODES);
    const int height = source.is_periodic ? WIDE : SQUARE;
    return graph_of(&source, (Graph){.height = height, .get = get_curve, .set = set_curve});
}

/* ---- Arrays of heights and positions, over bands from coarse to fine ---- */

static void get_bands(void *data, int index, gboolean wants_default, Curve *curve)
{
    const Source *s = data;
    *curve = (Curve){.count = s->nodes, .type = SPLINE_CATMULL_ROM};
    for (int i = 0; i < 2 * s->nodes; i++)
        curve->nodes[i / 2][i % 2] =
            (float)mt_param_get(i % 2 ? s->curves[index].param : s->positions,
                                values_of(s, wants_default), s->curves[index].first + i / 2);
}

static void set_bands(void *data, int index, const Curve *curve)
{
    const Source *s = data;
    for (int i = 0; i < s->nodes; i++)
        mt_param_put(s->curves[index].param, s->block->values, s->curves[index].first + i,
                     curve->nodes[i][1]);
    block_commit(s->block, "graph");
}

static char *describe_band(void *data, int index, int node)
{
    static const char *const sizes[] = {"coarse", "medium", "fine"};
    const Source *s = data;
    return g_strdup_printf(
        "%s: %.2f", sizes[3 * node / s->nodes],
        mt_param_get(s->curves[index].param, s->block->values, s->curves[index].first + node));
}

GtkWidget *bands_new(Block *block, const mt_control *row)
{
    const mt_param *heights = block_field(block, row->field);
    const int curves = MAX(length_of(row->names), 1);
    Source source = {.block = block, .positions = block_field(block, row->positions)};
    if (!heights || !source.positions ||
        mt_param_count(heights) != mt_param_count(source.positions))
        return NULL;
    source.nodes = mt_param_count(heights) / curves;
    for (int i = 0; i < curves && source.nodes >= 2 && source.nodes <= MT_CURVE_NODES; i++)
        add_curve(&source, row, i, heights, i * source.nodes);
    return graph_of(&source, (Graph){.has_fixed_nodes = TRUE,
                                     .height = WIDE,
                                     .get = get_bands,
                                     .set = set_bands,
                                     .describe = describe_band});
}

/* ---- Runs of fields, one for each node ---- */

static void get_nodes(void *data, int index, gboolean wants_default, Curve *curve)
{
    const Source *s = data;
    *curve = (Curve){.count = s->nodes, .type = SPLINE_CATMULL_ROM, .is_periodic = s->is_periodic};
    for (int i = 0; i < s->nodes; i++) {
        const mt_param *param = s->curves[index].param + i;
        curve->nodes[i][0] = (float)i / (float)(s->nodes - !s->is_periodic);
        curve->nodes[i][1] =
            (float)((mt_param_get(param, values_of(s, wants_default), 0) - param->range.min) /
                    (param->range.max - param->range.min));
    }
}

static void set_nodes(void *data, int index, const Curve *curve)
{
    const Source *s = data;
    Curve before;
    get_nodes(data, index, FALSE, &before);
    for (int i = 0; i < s->nodes; i++) {
        const mt_param *param = s->curves[index].param + i;
        if (curve->nodes[i][1] != before.nodes[i][1])
            mt_param_put(param, s->block->values, 0,
                         param->range.min +
                             curve->nodes[i][1] * (param->range.max - param->range.min));
    }
    block_commit(s->block, "graph");
}

static char *describe_node(void *data, int index, int node)
{
    const Source *s = data;
    const mt_param *param = s->curves[index].param + node;
    const double value = shown_factor_of(param) * mt_param_get(param, s->block->values, 0);
    const char *unit = shown_unit_of(param);
    return g_strdup_printf("%s   %.*f %s", param->label,
                           shown_factor_of(param) * param->range.max < 10 ? 2 : 0, value,
                           unit ? unit : "");
}

static gboolean has_run(const mt_param *first, int length)
{
    for (int i = 0; first && i < length; i++)
        if (!first[i].name)
            return FALSE;
    return first && length >= 2 && length <= MT_CURVE_NODES;
}

GtkWidget *nodes_new(Block *block, const mt_control *row)
{
    Source source = source_for(block, row);
    source.nodes = row->nodes;
    for (int i = 0; i < length_of(row->fields); i++)
        if (has_run(block_field(block, row->fields[i]), row->nodes))
            add_curve(&source, row, i, block_field(block, row->fields[i]), 0);
    return graph_of(&source, (Graph){.has_fixed_nodes = TRUE,
                                     .height = WIDE,
                                     .get = get_nodes,
                                     .set = set_nodes,
                                     .describe = describe_node});
}
