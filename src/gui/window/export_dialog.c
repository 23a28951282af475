/* What to export the chosen photos as, starting from the last export or from a stored preset. */
#include "model/chosen.h"
#include "model/last_export.h"
#include "widgets/dialog.h"
#include "window/export_form.h"

typedef struct {
    Editor *editor;
    LastExport settings;
    ExportForm *form;
    GtkWidget *dialog, *presets, *save, *remove, *allow_missing, *outcome;
    gboolean is_listing;
} Dialog;

static void say(const Dialog *d, const char *text, gboolean is_fault)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(GTK_LABEL(d->outcome), valid);
    (is_fault ? gtk_style_context_add_class
              : gtk_style_context_remove_class)(gtk_widget_get_style_context(d->outcome), "fault");
}

/* Shows where the first photo will go, or else what is wrong. */
static void follow_form(void *data)
{
    const Dialog *d = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = export_form_read(d->form, d->settings.preset, &error)
                                ? chosen_export_example(d->editor, d->settings.preset, &error)
                                : NULL;
    g_autofree char *example = g_strconcat("→ ", path, NULL);
    say(d, error ? error->message : example, error != NULL);
    gtk_dialog_set_response_sensitive(GTK_DIALOG(d->dialog), GTK_RESPONSE_ACCEPT, !error);
    gtk_widget_set_sensitive(d->save, !error);
}

/* ---- Stored presets ---- */

static void name_settings(Dialog *d, const char *name)
{
    g_autofree char *before G_GNUC_UNUSED = d->settings.name;
    d->settings.name = g_strdup(name);
    gtk_widget_set_sensitive(d->remove, name != NULL);
}

static void list_presets(Dialog *d, const char *chosen, GError **error)
{
    g_auto(GStrv) names = mt_list_export_presets(error);
    GtkComboBoxText *list = GTK_COMBO_BOX_TEXT(d->presets);
    d->is_listing = TRUE;
    gtk_combo_box_text_remove_all(list);
    gtk_combo_box_text_append(list, NULL, "none");
    for (char **name = names; name && *name; name++)
        gtk_combo_box_text_append(list, *name, *name);
    if (!chosen || !gtk_combo_box_set_active_id(GTK_COMBO_BOX(list), chosen))
        gtk_combo_box_set_active(GTK_COMBO_BOX(list), 0);
    name_settings(d, gtk_combo_box_get_active_id(GTK_COMBO_BOX(list)));
    d->is_listing = FALSE;
}

static void load_preset(Dialog *d)
{
    if (d->is_listing)
        return;
    name_settings(d, gtk_combo_box_get_active_id(GTK_COMBO_BOX(d->presets)));
    g_autoptr(GError) error = NULL;
    mt_export_preset *preset =
        d->settings.name ? mt_export_preset_load(d->settings.name, &error) : NULL;
    if (error)
        say(d, error->message, TRUE);
    if (!preset)
        return;
    mt_export_preset_free(d->settings.preset);
    d->settings.preset = preset;
    export_form_show(d->form, preset);
}

static void save_preset(void *data, const char *name)
{
    Dialog *d = data;
    g_autoptr(GError) error = NULL;
    if (mt_export_preset_save(d->settings.preset, name, &error))
        list_presets(d, name, &error);
    if (error)
        say(d, error->message, TRUE);
}

static void ask_for_name(void *data, int unused G_GNUC_UNUSED)
{
    Dialog *d = data;
    GtkWidget *menu = column_new("menu");
    add(menu, label_new("save these settings as", "heading"));
    add(menu, prompt_new(d->settings.name ? d->settings.name : "", "a name", save_preset, d));
    popover_show(d->save, menu);
}

/* Its settings stay in the form, so it can be saved again. */
static void remove_preset(void *data, int unused G_GNUC_UNUSED)
{
    Dialog *d = data;
    g_autoptr(GError) error = NULL;
    if (mt_export_preset_delete(d->settings.name, &error))
        list_presets(d, NULL, &error);
    if (error)
        say(d, error->message, TRUE);
}

/* ---- The dialog ---- */

static GtkWidget *body_new(Dialog *d)
{
    Hub *hub = d->editor->hub;
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    GtkWidget *row = add(body, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    add(row, gtk_label_new("preset"));
    d->presets = add(
        row, g_object_new(GTK_TYPE_COMBO_BOX_TEXT, "name", "preset", "width-request", 240, NULL));
    d->save = add(row, styled(button_new(hub, &(Button){"preset.save", NULL, "save as…",
                                                        "Keep these settings, also for metol-cli",
                                                        ask_for_name, .data = d}),
                              "raised"));
    d->remove =
        add(row, button_new(hub, &(Button){"preset.remove", "trash", NULL, "Delete this preset",
                                           remove_preset, .data = d}));
    add(body, export_form_widget(d->form));
    d->allow_missing =
        add(body, g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "allow-missing", "label",
                               "leave out modules that Metol lacks", "active",
                               d->settings.allow_missing, "tooltip-text",
                               "Otherwise such a photo is not exported", "margin-top", 8, NULL));
    d->outcome = add(body, named(label_new("", "outcome"), "export.outcome"));
    gtk_label_set_ellipsize(GTK_LABEL(d->outcome), PANGO_ELLIPSIZE_MIDDLE);
    g_signal_connect_swapped(d->presets, "changed", G_CALLBACK(load_preset), d);
    return body;
}

void export_dialog_show(Window *window)
{
    Editor *editor = window->editor;
    if (!editor->current)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *title = window_count_chosen(window, "Export");
    Dialog d = {editor, last_export_load(&error)};
    d.form = export_form_new(window, follow_form, &d);
    d.dialog =
        dialog_new(GTK_WIDGET(window->widget), title, "Export", "export.confirm", body_new(&d));
    list_presets(&d, d.settings.name, error ? NULL : &error);
    export_form_show(d.form, d.settings.preset);
    notices_report(editor->notices, error);
    g_clear_error(&error);
    const gboolean is_accepted = gtk_dialog_run(GTK_DIALOG(d.dialog)) == GTK_RESPONSE_ACCEPT;
    gtk_window_set_focus(GTK_WINDOW(d.dialog), NULL); /* a field may still change as it is left */
    if (is_accepted && export_form_read(d.form, d.settings.preset, &error)) {
        d.settings.allow_missing = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(d.allow_missing));
        chosen_export(editor, d.settings.preset, d.settings.allow_missing);
        last_export_save(&d.settings, &error);
    }
    notices_report(editor->notices, error);
    d.is_listing = TRUE;
    gtk_widget_destroy(d.dialog);
    last_export_clear(&d.settings);
}
