#include "panels/form.h"

#include <string.h>

#include "view/handles.h"

enum {
    MOST_ELEMENTS = 64
};

/* ---- Conditions ---- */

typedef struct {
    const Block *block;
    const mt_control *row;
    GtkWidget *widget;
} Conditional;

static void show_or_hide(void *data)
{
    const Conditional *c = data;
    const Block *block = c->block;
    gtk_widget_set_visible(c->widget,
                           mt_condition_holds(&c->row->when, block->info, block->values) &&
                               mt_condition_holds(&c->row->and_when, block->info, block->values));
}

static GtkWidget *under_conditions(const Block *block, const mt_control *row, GtkWidget *widget)
{
    if (!row->when.field && !row->and_when.field)
        return widget;
    GtkWidget *box = column_new(NULL);
    Conditional *c = keep_with(box, g_new(Conditional, 1), g_free);
    *c = (Conditional){.block = block, .row = row, .widget = box};
    gtk_widget_show_all(add(box, widget));
    gtk_widget_set_no_show_all(box, TRUE);
    hub_listen(block->editor->hub, EVENT_EDIT, show_or_hide, c, box);
    show_or_hide(c);
    return box;
}

/* ---- Rows ---- */

/* In a label such as "shadows: hue", the first part is a heading for the fields that share it. */
static const char *after_heading(const char *label)
{
    const char *colon = strstr(label, ": ");
    return colon && colon < label + strcspn(label, "(") ? colon + 2 : label;
}

static const char *label_of(const mt_param *param)
{
    return param->label ? param->label : param->name;
}

/* Without names, the elements are numbered. */
static GtkWidget *array_new(Block *block, const mt_param *param, const mt_control *row)
{
    const char *const *names = row->names;
    GtkWidget *column = column_new(NULL);
    g_autofree char *stem = g_strndup(label_of(param), strcspn(label_of(param), ":"));
    for (int i = 0; i < mt_param_count(param) && (names ? names[i] != NULL : i < MOST_ELEMENTS);
         i++) {
        g_autofree char *label = names ? g_strdup(names[i]) : g_strdup_printf("%s %d", stem, i + 1);
        if (*label)
            add(column, control_new(block, param, i, label, row->slider));
    }
    return column;
}

static GtkWidget *field_new(Block *block, const mt_control *row)
{
    const mt_param *param = block_field(block, row->field);
    if (!param)
        return NULL;
    if (param->flags & MT_PARAM_CURVES)
        return curves_new(block, row);
    if (mt_param_count(param) > 1 || row->names)
        return array_new(block, param, row);
    return control_new(block, param, 0, row->title ? row->title : after_heading(label_of(param)),
                       row->slider);
}

/* It takes no room, and only keeps them in hand. */
static GtkWidget *handles_new(Block *block)
{
    GtkWidget *owner = block->info->roles.handles ? column_new(NULL) : NULL;
    if (owner)
        handles_take_up(block, owner);
    return owner;
}

/* NULL for a row that shows nothing. */
static GtkWidget *widget_for(Block *block, const mt_control *row)
{
    const gboolean is_blending = block->info == mt_blend_info();
    switch (row->kind) {
    case MT_CONTROL_FIELD:
        return field_new(block, row);
    case MT_CONTROL_HEADING:
        return label_new(row->title, "heading");
    case MT_CONTROL_CURVES:
        return curves_new(block, row);
    case MT_CONTROL_BANDS:
        return bands_new(block, row);
    case MT_CONTROL_NODES:
        return nodes_new(block, row);
    case MT_CONTROL_LIGHT:
        return lighting_new(block->editor);
    case MT_CONTROL_TURN:
        return turning_new(block);
    case MT_CONTROL_CROP:
        return cropping_new(block);
    case MT_CONTROL_LEVEL:
        return levelling_new(block, row);
    case MT_CONTROL_SPOTS:
        return spots_new(block);
    case MT_CONTROL_WARPS:
        return warps_new(block);
    case MT_CONTROL_SHAPES:
        return is_blending ? shapes_new(block) : NULL;
    case MT_CONTROL_RANGES:
        return is_blending ? ranges_new(block) : NULL;
    case MT_CONTROL_PICKERS:
        return pickers_new(block, row);
    case MT_CONTROL_HANDLES:
        return handles_new(block);
    case MT_CONTROL_GUIDES:
        return guiding_new(block, row);
    case MT_CONTROL_RESPONSE:
        return response_new(block);
    case MT_CONTROL_HISTOGRAM:
        return levels_new(block, row);
    case MT_CONTROL_COLOUR:
        return colour_new(block, row);
    case MT_CONTROL_WHEELS:
        return wheels_new(block, row);
    case MT_CONTROL_MENU:
        return menu_new(block, row);
    case MT_CONTROL_ELEMENT:
        return element_new(block, row);
    default:
        break;
    }
    return NULL;
}

/* Adds rows up to the next fold or the end. */
static void add_rows(GtkWidget *column, Block *block, const mt_control *row,
                     const char *heading_above)
{
    g_autofree char *last = g_strdup(heading_above);
    for (; !mt_control_is_end(row) && row->kind != MT_CONTROL_FOLD; row++) {
        GtkWidget *widget = widget_for(block, row);
        if (!widget)
            continue;
        const mt_param *param =
            row->kind == MT_CONTROL_FIELD ? block_field(block, row->field) : NULL;
        const char *label =
            param && mt_param_count(param) == 1 && !row->title ? label_of(param) : "";
        char *heading = g_strndup(label, MAX(after_heading(label) - label - 2, 0));
        if (*heading && g_strcmp0(heading, last) != 0)
            add(column, under_conditions(block, row, label_new(heading, "heading")));
        add(column, under_conditions(block, row, widget));
        g_free(last);
        last = heading;
    }
}

/* ---- Folds, which are filled when they are first opened ---- */

typedef struct {
    Block *block;
    const mt_control *rows;
} Fold;

static void unfold(GtkWidget *expander, GParamSpec *unused G_GNUC_UNUSED, const Fold *fold)
{
    if (gtk_bin_get_child(GTK_BIN(expander)))
        return;
    GtkWidget *column = add(expander, column_new(NULL));
    add_rows(column, fold->block, fold->rows, gtk_expander_get_label(GTK_EXPANDER(expander)));
    gtk_widget_show_all(column);
}

static GtkWidget *fold_new(Block *block, const char *title, const mt_control *rows)
{
    g_autofree char *name = g_strconcat(block->info->name, ".fold ", title, NULL);
    GtkWidget *expander = named(gtk_expander_new(title), name);
    Fold *fold = keep_with(expander, g_new(Fold, 1), g_free);
    *fold = (Fold){.block = block, .rows = rows};
    g_signal_connect(expander, "notify::expanded", G_CALLBACK(unfold), fold);
    return expander;
}

/* ---- The whole ---- */

/* Whether a row shows or hides the field. */
static gboolean is_placed_by(const mt_control *row, const mt_param *param)
{
    if (row->kind == MT_CONTROL_HIDDEN || row->kind == MT_CONTROL_ELEMENT)
        return row->fields && g_strv_contains(row->fields, param->name);
    if (row->kind == MT_CONTROL_SPOTS || row->kind == MT_CONTROL_WARPS)
        return param->stride != 0;
    return row->kind != MT_CONTROL_LEVEL &&
           (g_strcmp0(row->field, param->name) == 0 || g_strcmp0(row->positions, param->name) == 0);
}

/* A row for each field that the layout leaves open. Free with g_free. */
static mt_control *remaining_rows(const mt_module_info *module)
{
    GArray *rows = g_array_new(TRUE, TRUE, sizeof(mt_control));
    for (const mt_param *param = module->params; param->name; param++) {
        const gboolean counts_nodes = param > module->params && (param[-1].flags & MT_PARAM_CURVES);
        gboolean is_placed = counts_nodes || (param->flags & MT_PARAM_NO_EFFECT);
        for (const mt_control *row = module->layout; !mt_control_is_end(row); row++)
            is_placed = is_placed || is_placed_by(row, param);
        if (!is_placed)
            g_array_append_vals(rows, &(mt_control){.field = param->name}, 1);
    }
    return (mt_control *)g_array_free(rows, FALSE);
}

static gboolean has_rows_on_top(const mt_control *row)
{
    while (!mt_control_is_end(row) && row->kind == MT_CONTROL_HIDDEN)
        row++;
    return !mt_control_is_end(row) && row->kind != MT_CONTROL_FOLD;
}

void form_hold(GtkWidget *box, Block *block)
{
    hub_listen(block->editor->hub, EVENT_EDIT, (Listener)block_reload,
               keep_with(box, block, (GDestroyNotify)block_free), box);
}

GtkWidget *form_new(Block *block)
{
    GtkWidget *column = column_new("form");
    form_hold(column, block);
    const mt_control *layout = block->info->layout;
    const mt_control *remaining = keep_with(column, remaining_rows(block->info), g_free);
    add_rows(column, block, has_rows_on_top(layout) ? layout : remaining, NULL);
    for (const mt_control *row = layout; !mt_control_is_end(row); row++)
        if (row->kind == MT_CONTROL_FOLD)
            add(column, under_conditions(block, row, fold_new(block, row->title, row + 1)));
    if (has_rows_on_top(layout) && !mt_control_is_end(remaining))
        add(column, fold_new(block, "more", remaining));
    return column;
}
