/* What to export the chosen photos as. Each widget's name is its key in the user's editor.ini. */
#include "base/keyfiles.h"
#include "model/chosen.h"
#include "window/window.h"

#define FILE_NAME "editor.ini"
#define GROUP "export"

typedef struct {
    Window *window;
    GKeyFile *settings;
    GPtrArray *formats;
    GtkWidget *grid;
    int rows;
    GtkWidget *folder, *format, *bits, *quality, *width, *height, *metadata, *overwrite,
        *allow_missing;
} Dialog;

static const struct {
    const char *id, *title;
    mt_omit omit;
} metadata_choices[] = {{"all", "all, with the edit"},
                        {"no-location", "all but the location", MT_OMIT_LOCATION},
                        {"none", "none", MT_OMIT_ALL}};

/* ---- Widgets and their settings ---- */

static char *setting(const Dialog *d, const char *key, const char *otherwise)
{
    char *value = g_key_file_get_string(d->settings, GROUP, key, NULL);
    return value ? value : g_strdup(otherwise);
}

static void recall(const Dialog *d, GtkWidget *widget, const char *otherwise)
{
    g_autofree char *value = setting(d, gtk_widget_get_name(widget), otherwise);
    if (GTK_IS_SPIN_BUTTON(widget))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(widget), g_ascii_strtod(value, NULL));
    else if (GTK_IS_ENTRY(widget))
        gtk_entry_set_text(GTK_ENTRY(widget), value);
    else if (GTK_IS_TOGGLE_BUTTON(widget))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(widget), g_str_equal(value, "true"));
    else if (!gtk_combo_box_set_active_id(GTK_COMBO_BOX(widget), value))
        gtk_combo_box_set_active(GTK_COMBO_BOX(widget), 0);
}

static int number_in(GtkWidget *widget)
{
    if (GTK_IS_TOGGLE_BUTTON(widget))
        return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(widget));
    if (GTK_IS_COMBO_BOX(widget))
        return gtk_combo_box_get_active(GTK_COMBO_BOX(widget));
    gtk_spin_button_update(GTK_SPIN_BUTTON(widget));
    return gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(widget));
}

static void remember(const Dialog *d, GtkWidget *widget)
{
    const char *key = gtk_widget_get_name(widget);
    if (GTK_IS_TOGGLE_BUTTON(widget))
        g_key_file_set_boolean(d->settings, GROUP, key, number_in(widget));
    else
        g_key_file_set_string(d->settings, GROUP, key,
                              GTK_IS_ENTRY(widget)
                                  ? gtk_entry_get_text(GTK_ENTRY(widget))
                                  : gtk_combo_box_get_active_id(GTK_COMBO_BOX(widget)));
}

static GtkWidget *add_row(Dialog *d, const char *label, const char *tip, GtkWidget *widget)
{
    gtk_grid_attach(GTK_GRID(d->grid),
                    g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 1.0, NULL), 0, d->rows,
                    1, 1);
    gtk_grid_attach(GTK_GRID(d->grid), widget, 1, d->rows++, 1, 1);
    g_object_set(widget, "tooltip-text", tip, "hexpand", TRUE, NULL);
    return widget;
}

static GtkWidget *spin_new(const Dialog *d, const char *key, int least, int most,
                           const char *otherwise)
{
    GtkWidget *spin = named(gtk_spin_button_new_with_range(least, most, 1), key);
    gtk_entry_set_activates_default(GTK_ENTRY(spin), TRUE);
    recall(d, spin, otherwise);
    return spin;
}

static GtkWidget *add_check(Dialog *d, const char *key, const char *label, const char *tip)
{
    GtkWidget *check = add_row(d, "", tip, named(gtk_check_button_new_with_label(label), key));
    recall(d, check, "false");
    return check;
}

/* ---- The dialog ---- */

static const mt_format_info *chosen_format(const Dialog *d)
{
    return d->formats->pdata[number_in(d->format)];
}

static void follow_format(const Dialog *d)
{
    const mt_format_info *format = chosen_format(d);
    gtk_combo_box_text_remove_all(GTK_COMBO_BOX_TEXT(d->bits));
    for (const int *bits = format->bits; *bits; bits++) {
        g_autofree char *id = g_strdup_printf("%d", *bits),
                        *title = g_strdup_printf("%d bits", *bits);
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(d->bits), id, title);
    }
    recall(d, d->bits, "");
    gtk_widget_set_sensitive(d->quality, format->has_quality);
}

static void browse(void *data, int unused G_GNUC_UNUSED)
{
    const Dialog *d = data;
    g_autofree char *path =
        window_choose(d->window, "Export into", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL);
    if (path && g_utf8_validate(path, -1, NULL))
        gtk_entry_set_text(GTK_ENTRY(d->folder), path);
}

static void add_format_rows(Dialog *d)
{
    GtkWidget *row = add_row(d, "Format", NULL, row_new("spaced"));
    d->format = add_wide(row, named(gtk_combo_box_text_new(), "format"));
    d->bits = add(row, named(gtk_combo_box_text_new(), "bits"));
    d->quality = add_row(d, "Quality", NULL, spin_new(d, "quality", 1, 100, "95"));
    for (guint i = 0; i < d->formats->len; i++) {
        const mt_format_info *format = d->formats->pdata[i];
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(d->format), format->extensions[0],
                                  format->name);
    }
    g_signal_connect_swapped(d->format, "changed", G_CALLBACK(follow_format), d);
    recall(d, d->format, "jpg");
}

static void add_rows(Dialog *d)
{
    GtkWidget *row = add_row(d, "Folder", "Within the photos' folder, unless it starts with /",
                             row_new("spaced"));
    d->folder = add_wide(row, g_object_new(GTK_TYPE_ENTRY, "name", "folder", "activates-default",
                                           TRUE, "width-chars", 32, NULL));
    add(row, button_new(d->window->editor->hub,
                        &(Button){"browse", "folder", NULL, "Choose a folder", browse, .data = d}));
    recall(d, d->folder, "exported");
    add_format_rows(d);

    row = add_row(d, "At most", "In pixels. 0 leaves a side free.", row_new("spaced"));
    d->width = add_wide(row, spin_new(d, "width", 0, MT_MAX_SIDE, "0"));
    add(row, gtk_label_new("×"));
    d->height = add_wide(row, spin_new(d, "height", 0, MT_MAX_SIDE, "0"));

    d->metadata = add_row(d, "Metadata", NULL, named(gtk_combo_box_text_new(), "metadata"));
    for (gsize i = 0; i < G_N_ELEMENTS(metadata_choices); i++)
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(d->metadata), metadata_choices[i].id,
                                  metadata_choices[i].title);
    recall(d, d->metadata, "all");
    d->overwrite =
        add_check(d, "overwrite", "Replace earlier exports",
                  "Otherwise a new one gets a number. Nothing among the photos is ever replaced.");
    d->allow_missing = add_check(d, "allow-missing", "Leave out modules that Metol lacks",
                                 "Otherwise such a photo is not exported");
}

static void export_as_set(const Dialog *d)
{
    const mt_format_info *format = chosen_format(d);
    const char *typed = gtk_entry_get_text(GTK_ENTRY(d->folder));
    g_autofree char *folder = g_str_has_prefix(typed, "~/")
                                  ? g_build_filename(g_get_home_dir(), typed + 2, NULL)
                                  : g_strdup(typed);
    const Export export = {folder,
                           format->extensions[0],
                           {number_in(d->width), number_in(d->height)},
                           {format->bits[number_in(d->bits)],
                            format->has_quality ? number_in(d->quality) : 0,
                            number_in(d->overwrite), metadata_choices[number_in(d->metadata)].omit},
                           number_in(d->allow_missing)};
    chosen_export(d->window->editor, &export);
}

static gboolean save_settings(const Dialog *d, GError **error)
{
    GtkWidget *widgets[] = {d->folder, d->format,   d->bits,      d->quality,      d->width,
                            d->height, d->metadata, d->overwrite, d->allow_missing};
    for (gsize i = 0; i < G_N_ELEMENTS(widgets); i++)
        remember(d, widgets[i]);
    return keyfile_save(d->settings, FILE_NAME, error);
}

/* Settings that cannot be read are reported, and left as they are. */
void export_dialog_show(Window *window)
{
    const Editor *editor = window->editor;
    g_auto(GStrv) chosen = folder_chosen(editor->folder, editor->path);
    if (!chosen[0])
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GKeyFile) stored = keyfile_load(FILE_NAME, &error), empty = g_key_file_new();
    g_autoptr(GPtrArray) formats = mt_list_formats();
    g_autofree char *title =
        g_strdup_printf("Export %u photo%s", g_strv_length(chosen), chosen[1] ? "s" : "");
    GtkWidget *dialog = gtk_dialog_new_with_buttons(title, window->widget,
                                                    GTK_DIALOG_MODAL | GTK_DIALOG_USE_HEADER_BAR,
                                                    "Cancel", GTK_RESPONSE_CANCEL, NULL);
    named(gtk_dialog_add_button(GTK_DIALOG(dialog), "Export", GTK_RESPONSE_ACCEPT),
          "export.confirm");
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    Dialog d = {
        window, stored ? stored : empty, formats,
        g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 12, "margin", 18, NULL)};
    add_rows(&d);
    gtk_widget_show_all(add(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), d.grid));
    if (gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT) {
        export_as_set(&d);
        if (stored)
            save_settings(&d, &error);
    }
    notices_report(editor->notices, error);
    g_signal_handlers_disconnect_by_data(d.format, &d);
    gtk_widget_destroy(dialog);
}
