/* The three ways in which modules store what a graph shows. */
#include <stdlib.h>

#include "panels/form.h"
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
    char *titles[MOST_CURVES + 1];
    int count;
    struct {
        const mt_param *param;
        int first; /* the index of its first value there */
    } curves[MOST_CURVES];
    int nodes; /* where their number is fixed */
    const Ramp *ramp;
    gboolean is_periodic;
} Source;

static void source_free(void *data)
{
    for (char **title = ((Source *)data)->titles; *title; title++)
        g_free(*title);
    g_free(data);
}

static void add_curve(Source *source, const char *title, const mt_param *param, int first)
{
    if (g_str_equal(title, "-") || source->count == MOST_CURVES)
        return;
    source->titles[source->count] = title_of(title);
    source->curves[source->count].param = param;
    source->curves[source->count++].first = first;
}

static GtkWidget *graph_of(const Source *source, Graph graph)
{
    Source *kept = g_memdup2(source, sizeof *source);
    g_autofree char *name = g_strconcat(source->block->info->name, ".graph", NULL);
    graph.name = name;
    graph.titles = (const char *const *)kept->titles;
    graph.data = kept;
    GtkWidget *widget = graph_new(source->block->editor->hub, &graph);
    keep_with(widget, kept, source_free);
    return widget;
}

static const void *values_of(const Source *source, gboolean wants_default)
{
    return wants_default ? source->block->defaults : source->block->values;
}

/* ---- A field with the flag MT_PARAM_CURVES. The words are its name, and those of its curves. ----
 */

static void get_curve(void *data, int index, gboolean wants_default, Curve *curve)
{
    const Source *s = data;
    const mt_param *param = s->curves[index].param;
    const void *values = values_of(s, wants_default);
    const int first = s->curves[index].first, which = first / (2 * MT_CURVE_NODES);
    const double count = mt_param_get(param + 1, values, which);
    *curve = (Curve){.count = (int)CLAMP(count, 0, MT_CURVE_NODES),
                     .type = (int)mt_param_get(param + 2, values, which),
                     .is_periodic = s->is_periodic,
                     .ramp = s->ramp};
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

static GtkWidget *curves_of(Source source, char **words, int height)
{
    const mt_param *param = mt_module_field(source.block->info, words[0]);
    const int count = words[1] ? (int)g_strv_length(words + 1) : mt_param_count(param + 1);
    for (int i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%d", i + 1);
        add_curve(&source, words[1] ? words[1 + i] : number, param, i * 2 * MT_CURVE_NODES);
    }
    return graph_of(&source, (Graph){.height = height, .get = get_curve, .set = set_curve});
}

GtkWidget *curves_new(Block *block, char **words)
{
    return curves_of((Source){block, .ramp = &ramp_of_greys}, words, SQUARE);
}

GtkWidget *hue_curves_new(Block *block, char **words)
{
    return curves_of((Source){block, .ramp = &ramp_of_lch_hues, .is_periodic = TRUE}, words, WIDE);
}

/* ---- The arrays x and y, over bands from coarse to fine. The words name their curves. ---- */

static void get_bands(void *data, int index, gboolean wants_default, Curve *curve)
{
    const Source *s = data;
    const mt_param *x = mt_module_field(s->block->info, "x");
    *curve = (Curve){.count = s->nodes, .type = SPLINE_CATMULL_ROM};
    for (int i = 0; i < 2 * s->nodes; i++)
        curve->nodes[i / 2][i % 2] =
            (float)mt_param_get(i % 2 ? s->curves[index].param : x, values_of(s, wants_default),
                                s->curves[index].first + i / 2);
}

static void set_bands(void *data, int index, const Curve *curve)
{
    const Source *s = data;
    for (int i = 0; i < s->nodes; i++)
        block_put_at(s->block, "y", s->curves[index].first + i, curve->nodes[i][1]);
    block_commit(s->block, "graph");
}

static char *describe_band(void *data, int index, int node)
{
    static const char *const sizes[] = {"coarse", "medium", "fine"};
    const Source *s = data;
    return g_strdup_printf("%s: %.2f", sizes[3 * node / s->nodes],
                           block_at(s->block, "y", s->curves[index].first + node));
}

GtkWidget *bands_new(Block *block, char **words)
{
    const mt_param *y = mt_module_field(block->info, "y");
    Source source = {block, .nodes = mt_param_count(y) / (int)g_strv_length(words)};
    for (int i = 0; words[i]; i++)
        add_curve(&source, words[i], y, i * source.nodes);
    return graph_of(&source, (Graph){NULL, NULL, TRUE, WIDE, get_bands, set_bands, describe_band});
}

/* ---- Runs of fields. The words are their length, and then each one's first field and name. ----
 */

static void get_nodes(void *data, int index, gboolean wants_default, Curve *curve)
{
    const Source *s = data;
    *curve = (Curve){.count = s->nodes,
                     .type = SPLINE_CATMULL_ROM,
                     .is_periodic = s->is_periodic,
                     .ramp = s->ramp};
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
    return g_strdup_printf("%s   %.2f %s", param->label, mt_param_get(param, s->block->values, 0),
                           param->unit ? param->unit : "");
}

static GtkWidget *nodes_of(Source source, char **words)
{
    source.nodes = (int)strtol(words[0], NULL, 10);
    for (char **pair = words + 1; *pair; pair += 2)
        add_curve(&source, pair[1], mt_module_field(source.block->info, pair[0]), 0);
    return graph_of(&source, (Graph){NULL, NULL, TRUE, WIDE, get_nodes, set_nodes, describe_node});
}

GtkWidget *nodes_new(Block *block, char **words)
{
    return nodes_of((Source){block, .ramp = &ramp_of_greys}, words);
}

GtkWidget *hue_nodes_new(Block *block, char **words)
{
    return nodes_of((Source){block, .ramp = &ramp_of_named_hues, .is_periodic = TRUE}, words);
}
