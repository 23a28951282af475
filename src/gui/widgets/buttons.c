#include "widgets/buttons.h"

#include "widgets/icons.h"

#define STATE_EVENTS (EVENT_PHOTO | EVENT_EDIT | EVENT_FOCUS | EVENT_VIEW | EVENT_FOLDER)

enum {
    LONGEST_TITLE = 30 /* of a choice, in characters */
};

typedef struct {
    Button spec;
    GtkWidget *widget;
} LiveButton;

static void press(const LiveButton *button)
{
    button->spec.press(button->spec.data, button->spec.value);
}

static void show_state(void *data)
{
    const LiveButton *button = data;
    GtkStyleContext *style = gtk_widget_get_style_context(button->widget);
    if (button->spec.is_on(button->spec.data, button->spec.value))
        gtk_style_context_add_class(style, "on");
    else
        gtk_style_context_remove_class(style, "on");
}

static GtkWidget *button_around(Hub *hub, const Button *spec, GtkWidget *child)
{
    GtkWidget *widget =
        g_object_new(GTK_TYPE_BUTTON, "child", child, "name", spec->name, "tooltip-text", spec->tip,
                     "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    LiveButton *button =
        keep_with(widget, g_memdup2(&(LiveButton){*spec, widget}, sizeof(LiveButton)), g_free);
    announce(widget, spec->text ? spec->text : spec->tip);
    g_signal_connect_swapped(widget, "clicked", G_CALLBACK(press), button);
    if (spec->is_on) {
        hub_listen(hub, STATE_EVENTS, show_state, button, widget);
        show_state(button);
    }
    return widget;
}

GtkWidget *button_new(Hub *hub, const Button *button)
{
    return button->icon ? styled(button_around(hub, button, icon_new(button->icon)), "icon")
                        : styled(button_around(hub, button, gtk_label_new(button->text)), "text");
}

GtkWidget *list_button_new(Hub *hub, const Button *button)
{
    return styled(button_around(hub, button, label_new(button->text, NULL)), "item");
}

typedef struct {
    Choice spec;
    GtkComboBox *combo;
    gboolean is_syncing;
} LiveChoice;

static void choose(const LiveChoice *choice)
{
    if (!choice->is_syncing)
        choice->spec.set(choice->spec.data, gtk_combo_box_get_active(choice->combo));
}

static void follow(void *data)
{
    LiveChoice *choice = data;
    choice->is_syncing = TRUE;
    gtk_combo_box_set_active(choice->combo, choice->spec.get(choice->spec.data));
    choice->is_syncing = FALSE;
}

GtkWidget *choice_new(Hub *hub, const Choice *spec)
{
    GtkWidget *row = row_new("choice"), *combo = named(gtk_combo_box_text_new(), spec->name);
    LiveChoice *choice = keep_with(
        combo, g_memdup2(&(LiveChoice){*spec, GTK_COMBO_BOX(combo)}, sizeof(LiveChoice)), g_free);
    for (const char *const *title = spec->titles; *title; title++)
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), *title);
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(combo));
    g_object_set(cells->data, "xalign", spec->label ? 1.0 : 0.0, NULL);
    for (const char *const *title = spec->titles; *title; title++)
        if (g_utf8_strlen(*title, -1) > LONGEST_TITLE) /* a file's name must not widen the panel */
            g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                         LONGEST_TITLE - 6, NULL);
    /* With a wrap width the list opens beside its button, and needs no scrolling. */
    g_object_set(combo, "focus-on-click", FALSE, "wrap-width", 1, NULL);
    if (spec->label)
        gtk_widget_set_tooltip_text(add_wide(row, label_new(spec->label, NULL)), spec->label);
    add(row, combo);
    follow(choice);
    g_signal_connect_swapped(combo, "changed", G_CALLBACK(choose), choice);
    hub_listen(hub, STATE_EVENTS, follow, choice, combo);
    return row;
}

static gboolean destroy_popover(void *popover)
{
    gtk_widget_destroy(popover);
    return G_SOURCE_REMOVE;
}

static void destroy_soon(GtkWidget *popover)
{
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, destroy_popover, g_object_ref(popover),
                    g_object_unref);
}

void popover_show(GtkWidget *widget, GtkWidget *box)
{
    GtkWidget *popover = gtk_popover_new(widget);
    gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_BOTTOM);
    add(popover, box);
    g_signal_connect(popover, "closed", G_CALLBACK(destroy_soon), NULL);
    gtk_widget_show_all(popover);
}

void popover_close(GtkWidget *inside)
{
    gtk_widget_hide(gtk_widget_get_ancestor(inside, GTK_TYPE_POPOVER));
}

typedef struct {
    TextFunc take;
    void *data;
} Prompt;

static void answer(GtkWidget *entry, const Prompt *prompt)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(entry))));
    popover_close(entry);
    if (*text)
        prompt->take(prompt->data, text);
}

GtkWidget *prompt_new(const char *text, const char *placeholder, TextFunc take, void *data)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", "prompt", "text", text,
                                    "placeholder-text", placeholder, NULL);
    g_signal_connect(entry, "activate", G_CALLBACK(answer),
                     keep_with(entry, g_memdup2(&(Prompt){take, data}, sizeof(Prompt)), g_free));
    return entry;
}
