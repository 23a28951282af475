#include "panels/module_chooser.h"

#include "widgets/dialog.h"
#include "widgets/layout.h"

enum {
    MOST_HEIGHT = 440
};

static void set_all(GtkWidget *button, const GPtrArray *checks)
{
    for (guint i = 0; i < checks->len; i++)
        gtk_toggle_button_set_active(checks->pdata[i],
                                     g_str_equal(gtk_widget_get_name(button), "all"));
}

static GtkWidget *check_new(const mt_instance *instance)
{
    g_autoptr(GString) title =
        g_string_new(instance->info ? instance->info->label : instance->module);
    if (instance->label && *instance->label)
        g_string_append_printf(title, " · %s", instance->label);
    else if (instance->number)
        g_string_append_printf(title, " %d", instance->number);
    if (!instance->enabled)
        g_string_append(title, " (off)");
    g_autofree char *name = g_strconcat("choose.", instance->address, NULL);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", title->str, "name", name,
                                    "active", !instance->is_of_one_photo, NULL);
    g_object_set_data(G_OBJECT(check), "address", instance->address);
    return check;
}

/* The last module is on top, as in the darkroom. */
static void add_list(GtkWidget *row, const GPtrArray *instances, gboolean of_one_photo,
                     GPtrArray *checks)
{
    GtkWidget *column = NULL;
    for (guint i = instances->len; i-- > 0;) {
        const mt_instance *instance = instances->pdata[i];
        if (!instance->is_of_one_photo != !of_one_photo)
            continue;
        if (!column) {
            column = add_wide(row, column_new("checks"));
            add(column, label_new(of_one_photo ? "of one photo" : "the look", "heading"));
        }
        g_ptr_array_add(checks, add(column, check_new(instance)));
    }
}

static GtkWidget *add_footer(GtkWidget *body, GPtrArray *checks)
{
    GtkWidget *row = add(body, row_new("spaced"));
    for (const char *const *name = (const char *[]){"all", "none", NULL}; *name; name++)
        g_signal_connect(
            add(row,
                styled(styled(named(gtk_button_new_with_label(*name), *name), "text"), "raised")),
            "clicked", G_CALLBACK(set_all), checks);
    return row;
}

static GtkWidget *mode_new(void)
{
    GtkComboBoxText *mode = GTK_COMBO_BOX_TEXT(named(gtk_combo_box_text_new(), "mode"));
    gtk_combo_box_text_insert_text(mode, MT_PASTE_ADD, "add to the edit");
    gtk_combo_box_text_insert_text(mode, MT_PASTE_REPLACE, "replace the edit");
    g_object_set(mode, "active", MT_PASTE_ADD, "tooltip-text",
                 "Replacing resets a photo's other modules, but for those that belong to it alone",
                 NULL);
    return GTK_WIDGET(mode);
}

gboolean module_chooser_run(GtkWidget *in_window, const ModuleQuestion *question,
                            ModuleChoice *choice)
{
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12),
              *lists = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 24);
    add_list(lists, question->instances, FALSE, checks);
    add_list(lists, question->instances, TRUE, checks);
    g_object_set(add_wide(body, scroller_new(lists)), "propagate-natural-height", TRUE,
                 "max-content-height", MOST_HEIGHT, NULL);
    GtkWidget *footer = add_footer(body, checks),
              *mode = question->asks_for_mode ? mode_new() : NULL;
    if (mode)
        gtk_box_pack_end(GTK_BOX(footer), mode, FALSE, FALSE, 0);
    GtkWidget *dialog =
        dialog_new(in_window, question->title, question->verb, "choose.confirm", body);
    const gboolean is_accepted = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT;
    g_autoptr(GStrvBuilder) addresses = g_strv_builder_new();
    for (guint i = 0; i < checks->len; i++)
        if (gtk_toggle_button_get_active(checks->pdata[i]))
            g_strv_builder_add(addresses, g_object_get_data(checks->pdata[i], "address"));
    if (is_accepted)
        *choice =
            (ModuleChoice){g_strv_builder_end(addresses),
                           mode ? gtk_combo_box_get_active(GTK_COMBO_BOX(mode)) : MT_PASTE_ADD};
    gtk_widget_destroy(dialog);
    return is_accepted;
}
