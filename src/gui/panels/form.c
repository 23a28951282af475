#include "panels/form.h"

#include <string.h>

#include "base/keyfiles.h"

enum {
    MOST_ELEMENTS = 64
};

static const struct {
    const char *name;
    GtkWidget *(*make)(Block *block, char **words);
} specials[] = {
    {"@curves", curves_new}, {"@hue-curves", hue_curves_new}, {"@bands", bands_new},
    {"@nodes", nodes_new},   {"@hue-nodes", hue_nodes_new},   {"@light", lighting_new},
    {"@crop", cropping_new}, {"@level", levelling_new},       {"@turn", turning_new},
    {"@shapes", shapes_new}, {"@spots", spots_new},           {"@ranges", ranges_new},
};

GKeyFile *form_hints(void)
{
    static GKeyFile *hints;
    if (!hints)
        hints = keyfile_built_in("panels.ini");
    return hints;
}

static char **hinted(const Block *block, const char *key)
{
    char **list = g_key_file_get_string_list(form_hints(), block->info->name, key, NULL, NULL);
    return list ? list : g_new0(char *, 1);
}

static char **hint_keys(const Block *block)
{
    char **keys = g_key_file_get_keys(form_hints(), block->info->name, NULL, NULL);
    return keys ? keys : g_new0(char *, 1);
}

/* ---- Conditions ---- */

typedef struct {
    const Block *block;
    GtkWidget *widget;
    char **words; /* "if", a field, and the values that show the widget */
} Condition;

static void condition_free(void *data)
{
    g_strfreev(((Condition *)data)->words);
    g_free(data);
}

static void follow_condition(void *data)
{
    const Condition *c = data;
    gtk_widget_set_visible(c->widget, g_strv_contains((const char *const *)c->words + 2,
                                                      block_choice(c->block, c->words[1])));
}

static GtkWidget *under_conditions(const Block *block, const char *item, GtkWidget *widget)
{
    g_auto(GStrv) keys = hint_keys(block);
    for (char **key = keys; *key; key++) {
        g_auto(GStrv) items = hinted(block, *key);
        if (!g_str_has_prefix(*key, "if ") || !g_strv_contains((const char *const *)items, item))
            continue;
        GtkWidget *box = column_new(NULL);
        Condition *c =
            g_memdup2(&(Condition){block, box, g_strsplit(*key, " ", 0)}, sizeof(Condition));
        gtk_widget_show_all(add(box, widget));
        gtk_widget_set_no_show_all(box, TRUE);
        hub_listen(block->editor->hub, EVENT_EDIT, follow_condition,
                   keep_with(box, c, condition_free), box);
        follow_condition(c);
        widget = box;
    }
    return widget;
}

/* ---- Items ---- */

/* The part of a label before a colon heads the fields that share it. */
static const char *after_heading(const char *label)
{
    const char *colon = strstr(label, ": ");
    return colon && colon < label + strcspn(label, "(") ? colon + 2 : label;
}

static const char *label_of(const mt_param *param)
{
    return param->label ? param->label : param->name;
}

static GtkWidget *array_new(Block *block, const mt_param *param, char **names)
{
    GtkWidget *column = column_new(NULL);
    const int count =
        *names ? (int)g_strv_length(names) : MIN(mt_param_count(param), MOST_ELEMENTS);
    g_autofree char *stem = g_strndup(label_of(param), strcspn(label_of(param), ":"));
    for (int i = 0; i < count; i++) {
        g_autofree char *label =
            *names ? title_of(names[i]) : g_strdup_printf("%s %d", stem, i + 1);
        if (!g_str_equal(label, "-"))
            add(column, control_new(block, param, i, label));
    }
    return column;
}

static GtkWidget *field_new(Block *block, char **words)
{
    const mt_param *param = mt_module_field(block->info, words[0]);
    if (param->flags & MT_PARAM_CURVES)
        return curves_new(block, words);
    return mt_param_count(param) > 1 || words[1]
               ? array_new(block, param, words + 1)
               : control_new(block, param, 0, after_heading(label_of(param)));
}

static GtkWidget *item_new(Block *block, const char *item)
{
    g_auto(GStrv) words = g_strsplit(item, " ", 0);
    for (gsize i = 0; i < G_N_ELEMENTS(specials); i++)
        if (g_str_equal(words[0], specials[i].name))
            return specials[i].make(block, words + 1);
    return item[0] == '#' ? label_new(item + 1, "heading") : field_new(block, words);
}

static void add_items(GtkWidget *column, Block *block, char **items, const char *heading_above)
{
    g_autofree char *last = g_strdup(heading_above);
    for (char **item = items; *item; item++) {
        const mt_param *param = mt_module_field(block->info, *item);
        const char *label = param && mt_param_count(param) == 1 ? label_of(param) : "";
        char *heading = g_strndup(label, MAX(after_heading(label) - label - 2, 0));
        if (*heading && g_strcmp0(heading, last) != 0)
            add(column, label_new(heading, "heading"));
        add(column, under_conditions(block, *item, item_new(block, *item)));
        g_free(last);
        last = heading;
    }
}

/* ---- Folds, which are filled when they are first opened ---- */

typedef struct {
    Block *block;
    char **items;
} Fold;

static void fold_free(void *data)
{
    g_strfreev(((Fold *)data)->items);
    g_free(data);
}

static void unfold(GtkWidget *expander, GParamSpec *unused G_GNUC_UNUSED, const Fold *fold)
{
    if (gtk_bin_get_child(GTK_BIN(expander)))
        return;
    GtkWidget *column = add(expander, column_new(NULL));
    add_items(column, fold->block, fold->items, gtk_expander_get_label(GTK_EXPANDER(expander)));
    gtk_widget_show_all(column);
}

/* Takes over the items. */
static GtkWidget *fold_new(Block *block, const char *title, char **items)
{
    g_autofree char *name = g_strconcat(block->info->name, ".fold ", title, NULL);
    GtkWidget *expander = named(gtk_expander_new(title), name);
    g_signal_connect(
        expander, "notify::expanded", G_CALLBACK(unfold),
        keep_with(expander, g_memdup2(&(Fold){block, items}, sizeof(Fold)), fold_free));
    return expander;
}

/* ---- The whole ---- */

static gboolean is_placed(const Block *block, const char *field)
{
    g_auto(GStrv) keys = hint_keys(block);
    for (char **key = keys; *key; key++) {
        g_auto(GStrv) items = g_str_has_prefix(*key, "if ") ? NULL : hinted(block, *key);
        for (char **item = items; item && *item; item++)
            if (strcspn(*item, " ") == strlen(field) && g_str_has_prefix(*item, field))
                return TRUE;
    }
    return FALSE;
}

static char **unplaced_fields(const Block *block)
{
    g_autoptr(GStrvBuilder) fields = g_strv_builder_new();
    for (const mt_param *param = block->info->params; param->name; param++) {
        const gboolean counts_nodes =
            param > block->info->params && param[-1].flags & MT_PARAM_CURVES;
        if (!(param->flags & MT_PARAM_NO_EFFECT) && !counts_nodes && !is_placed(block, param->name))
            g_strv_builder_add(fields, param->name);
    }
    return g_strv_builder_end(fields);
}

GtkWidget *form_new(Block *block)
{
    GtkWidget *column = column_new("form");
    hub_listen(block->editor->hub, EVENT_EDIT, (Listener)block_reload,
               keep_with(column, block, (GDestroyNotify)block_free), column);
    g_auto(GStrv) shown = hinted(block, "show");
    g_auto(GStrv) rest = unplaced_fields(block);
    g_auto(GStrv) keys = hint_keys(block);
    add_items(column, block, *shown ? shown : rest, NULL);
    for (char **key = keys; *key; key++)
        if (g_str_has_prefix(*key, "fold "))
            add(column,
                under_conditions(block, *key,
                                 fold_new(block, strchr(*key, ' ') + 1, hinted(block, *key))));
    if (*shown && *rest)
        add(column, fold_new(block, "more", g_steal_pointer(&rest)));
    return column;
}
