#include "window/export_form.h"

#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ANOTHER_PROFILE "…"

enum {
    USUAL_QUALITY = 95,
    USUAL_RESOLUTION = 300,
    PARTS = 4, /* of the metadata, in the order of mt_omit's bits */
};

struct ExportForm {
    Window *window;
    Listener changed;
    void *data;
    gboolean is_showing; /* a preset, so the changes are not the user's */
    GPtrArray *formats;
    GtkWidget *widget, *grid;
    int rows;
    GPtrArray *keyed; /* the fields whose value is their key's */
    GtkWidget *format, *bits, *quality, *chroma, *compress, *profile, *hdr;
    GtkWidget *sides[2], *unit, *resolution, *upscale, *parts[PARTS];
};

/* ---- Values ---- */

/* A list gains an item for a value that it lacks, such as the path of a profile. */
static void set_value(GtkWidget *field, const char *value)
{
    if (GTK_IS_SPIN_BUTTON(field)) {
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(field), g_ascii_strtod(value, NULL));
    } else if (GTK_IS_ENTRY(field)) {
        gtk_entry_set_text(GTK_ENTRY(field), value);
    } else if (GTK_IS_TOGGLE_BUTTON(field)) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(field), g_str_equal(value, "true"));
    } else if (!gtk_combo_box_set_active_id(GTK_COMBO_BOX(field), value)) {
        g_autofree char *title = g_filename_display_basename(value);
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(field), value, title);
        gtk_combo_box_set_active_id(GTK_COMBO_BOX(field), value);
    }
}

/* One that is still being typed counts, whatever the locale's decimal sign. */
static double number_in(GtkWidget *spin)
{
    return g_strtod(gtk_entry_get_text(GTK_ENTRY(spin)), NULL);
}

/* A field that is greyed out has no say. Free with g_free. */
static char *value_of(GtkWidget *field)
{
    const gboolean counts = gtk_widget_get_sensitive(field);
    if (GTK_IS_SPIN_BUTTON(field))
        return counts ? g_strdup_printf("%.0f", number_in(field)) : g_strdup("");
    if (GTK_IS_ENTRY(field))
        return g_strdup(gtk_entry_get_text(GTK_ENTRY(field)));
    if (GTK_IS_TOGGLE_BUTTON(field))
        return g_strdup(counts && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(field)) ? "true"
                                                                                         : "false");
    return g_strdup(counts ? gtk_combo_box_get_active_id(GTK_COMBO_BOX(field)) : NULL);
}

static mt_unit unit_of(const ExportForm *f)
{
    return gtk_combo_box_get_active(GTK_COMBO_BOX(f->unit));
}

void export_form_show(ExportForm *f, const mt_export_preset *preset)
{
    const gboolean is_paper = preset->unit != MT_UNIT_PIXELS;
    f->is_showing = TRUE;
    for (guint i = 0; i < f->keyed->len; i++) {
        GtkWidget *field = f->keyed->pdata[i];
        g_autofree char *value = mt_export_preset_get(preset, gtk_widget_get_name(field));
        if (field == f->bits && !*value)
            gtk_combo_box_set_active(GTK_COMBO_BOX(field), 0);
        else
            set_value(field, value);
    }
    if (!preset->options.quality)
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(f->quality), USUAL_QUALITY);
    if (!preset->options.resolution)
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(f->resolution), USUAL_RESOLUTION);
    gtk_combo_box_set_active(GTK_COMBO_BOX(f->unit), (int)preset->unit);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(f->sides[0]),
                              is_paper ? preset->paper_width : preset->scaling.max_width);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(f->sides[1]),
                              is_paper ? preset->paper_height : preset->scaling.max_height);
    for (int i = 0; i < PARTS; i++)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(f->parts[i]),
                                     !(preset->options.omit & 1U << i));
    f->is_showing = FALSE;
    f->changed(f->data);
}

static gboolean read_size(const ExportForm *f, mt_export_preset *preset, GError **error)
{
    char sides[2][G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 2; i++)
        g_ascii_formatd(sides[i], sizeof sides[i], unit_of(f) ? "%.2f" : "%.0f",
                        number_in(f->sides[i]));
    g_autofree char *unit = value_of(f->unit),
                    *size = g_strconcat(sides[0], "x", sides[1], unit, NULL);
    if (unit_of(f) && number_in(f->sides[0]) + number_in(f->sides[1]) == 0) {
        g_set_error(error, MT_ERROR, MT_ERROR_USAGE, "a print needs a size");
        return FALSE;
    }
    return mt_export_preset_set(preset, "size", size, error);
}

gboolean export_form_read(const ExportForm *f, mt_export_preset *preset, GError **error)
{
    preset->options.chroma = MT_CHROMA_444;
    for (guint i = 0; i < f->keyed->len; i++) {
        g_autofree char *value = value_of(f->keyed->pdata[i]);
        if (value &&
            !mt_export_preset_set(preset, gtk_widget_get_name(f->keyed->pdata[i]), value, error))
            return FALSE;
    }
    guint omitted = 0;
    for (int i = 0; i < PARTS; i++)
        omitted |= gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(f->parts[i])) ? 0 : 1U << i;
    preset->options.omit = omitted == (1U << PARTS) - 1 ? MT_OMIT_ALL : omitted;
    g_autofree char *name = g_strconcat("picture.", preset->extension, NULL);
    return read_size(f, preset, error) && mt_export_check(name, &preset->options, error);
}

/* ---- Fields that depend on others ---- */

static void tell(const ExportForm *f)
{
    if (!f->is_showing)
        f->changed(f->data);
}

/* Whether a format takes these options. */
static gboolean takes(const char *extension, mt_export_options options)
{
    g_autofree char *name = g_strconcat("picture.", extension, NULL);
    return mt_export_check(name, &options, NULL);
}

/* PQ shows steps at 8 bits, and a TIFF holds HDR only as floats. */
static void choose_depth(const ExportForm *f)
{
    GtkComboBox *bits = GTK_COMBO_BOX(f->bits);
    const char *extension = gtk_combo_box_get_active_id(GTK_COMBO_BOX(f->format));
    gtk_combo_box_set_active(bits, 0);
    if (f->is_showing || !extension || !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(f->hdr)))
        return;
    for (const char *const *depth = TITLES("10", "16", "32"); *depth; depth++) {
        const mt_export_options deep = {.bits = (int)g_ascii_strtoll(*depth, NULL, 10),
                                        .hdr = TRUE};
        if (takes(extension, deep) && gtk_combo_box_set_active_id(bits, *depth))
            break;
    }
}

static void follow_hdr(const ExportForm *f)
{
    if (!f->is_showing)
        choose_depth(f);
}

static void follow_format(ExportForm *f)
{
    const char *extension = gtk_combo_box_get_active_id(GTK_COMBO_BOX(f->format));
    const mt_format_info *format = NULL;
    for (guint i = 0; i < f->formats->len; i++)
        if (g_strv_contains(((const mt_format_info *)f->formats->pdata[i])->extensions, extension))
            format = f->formats->pdata[i];
    if (!format)
        return;
    gtk_combo_box_text_remove_all(GTK_COMBO_BOX_TEXT(f->bits));
    for (const int *bits = format->bits; *bits; bits++) {
        g_autofree char *id = g_strdup_printf("%d", *bits),
                        *title = g_strdup_printf("%d bits", *bits);
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(f->bits), id, title);
    }
    gtk_widget_set_sensitive(f->quality, format->has_quality);
    gtk_widget_set_sensitive(f->chroma,
                             takes(extension, (mt_export_options){.chroma = MT_CHROMA_420}));
    gtk_widget_set_sensitive(f->compress, g_str_has_prefix(extension, "tif"));
    gtk_widget_set_sensitive(f->hdr,
                             takes(extension, (mt_export_options){.hdr = TRUE}) ||
                                 takes(extension, (mt_export_options){.bits = 32, .hdr = TRUE}));
    choose_depth(f);
}

static void follow_unit(const ExportForm *f)
{
    for (int i = 0; i < 2; i++)
        gtk_spin_button_set_digits(GTK_SPIN_BUTTON(f->sides[i]), unit_of(f) ? 2 : 0);
    gtk_widget_set_sensitive(f->upscale, unit_of(f) == MT_UNIT_PIXELS);
}

static void choose_file(const ExportForm *f, GtkWidget *field, const char *title,
                        GtkFileChooserAction action)
{
    g_autofree char *path = window_choose(f->window, title, action, NULL, NULL);
    if (path && g_utf8_validate(path, -1, NULL))
        set_value(field, path);
    else if (GTK_IS_COMBO_BOX(field))
        gtk_combo_box_set_active(GTK_COMBO_BOX(field), 0);
}

static void follow_profile(const ExportForm *f)
{
    if (g_strcmp0(gtk_combo_box_get_active_id(GTK_COMBO_BOX(f->profile)), ANOTHER_PROFILE) == 0)
        choose_file(f, f->profile, "Choose an ICC profile", GTK_FILE_CHOOSER_ACTION_OPEN);
}

static void browse(void *data, int index)
{
    const ExportForm *f = data;
    GtkWidget *field = f->keyed->pdata[index];
    if (g_str_equal(gtk_widget_get_name(field), "folder"))
        choose_file(f, field, "Export into", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);
    else
        choose_file(f, field, "Choose an SVG or PNG file", GTK_FILE_CHOOSER_ACTION_OPEN);
}

/* ---- Making fields ---- */

static GtkWidget *watched(ExportForm *f, GtkWidget *field, const char *name)
{
    const char *signal = GTK_IS_TOGGLE_BUTTON(field) ? "toggled" : "changed";
    g_signal_connect_data(field, signal, G_CALLBACK(tell), f, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    if (GTK_IS_ENTRY(field))
        gtk_entry_set_activates_default(GTK_ENTRY(field), TRUE);
    return named(field, name);
}

static GtkWidget *keyed(ExportForm *f, GtkWidget *field, const char *key)
{
    g_ptr_array_add(f->keyed, field);
    return watched(f, field, key);
}

/* From values and their titles, in turn. */
static GtkWidget *list_new(const char *const *items)
{
    GtkWidget *list = gtk_combo_box_text_new();
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(list));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars", 30, NULL);
    for (; *items; items += 2)
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(list), items[0], items[1]);
    return list;
}

static GtkWidget *add_row(ExportForm *f, const char *label, const char *tip)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_grid_attach(GTK_GRID(f->grid),
                    g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL), 0, f->rows,
                    1, 1);
    gtk_grid_attach(GTK_GRID(f->grid), row, 1, f->rows++, 1, 1);
    g_object_set(row, "tooltip-text", tip, "hexpand", TRUE, NULL);
    return row;
}

static void add_heading(ExportForm *f, const char *title)
{
    gtk_grid_attach(GTK_GRID(f->grid), label_new(title, "heading"), 0, f->rows++, 2, 1);
}

static void add_column(ExportForm *f)
{
    f->grid = add_wide(f->widget,
                       g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL));
    f->rows = 0;
}

static GtkWidget *add_text(ExportForm *f, const char *label, const char *key, const char *tip)
{
    GtkWidget *row = add_row(f, label, tip);
    add_wide(row, keyed(f, g_object_new(GTK_TYPE_ENTRY, "width-chars", 26, NULL), key));
    return row;
}

static void add_path(ExportForm *f, const char *label, const char *key, const char *tip)
{
    GtkWidget *row = add_text(f, label, key, tip);
    add(row,
        button_new(f->window->editor->hub, &(Button){"browse", "folder", NULL, "Choose", browse,
                                                     NULL, f, (int)f->keyed->len - 1}));
}

static GtkWidget *add_list(ExportForm *f, const char *label, const char *key, const char *tip,
                           const char *const *items)
{
    return add_wide(add_row(f, label, tip), keyed(f, list_new(items), key));
}

static GtkWidget *add_check(ExportForm *f, const char *label, const char *key, const char *tip)
{
    return add(add_row(f, "", tip), keyed(f, gtk_check_button_new_with_label(label), key));
}

/* ---- The sections ---- */

static void add_files(ExportForm *f)
{
    add_heading(f, "files");
    add_path(f, "folder", "folder",
             "Within the photo's folder, unless it starts with / or ~. It may have variables.");
    add_text(
        f, "name", "pattern",
        "With variables such as $(FILE_NAME), $(SEQUENCE), $(TITLE), $(VERSION.NAME), $(STARS), "
        "$(EXIF.YEAR), $(EXIF.MONTH) and $(EXIF.DAY)");
    add_check(f, "replace earlier exports", "overwrite",
              "Otherwise a new one gets a number. Nothing among the photos is ever replaced.");
}

static void add_format(ExportForm *f)
{
    add_heading(f, "format");
    GtkWidget *row = add_row(f, "type", NULL);
    f->format = add_wide(row, keyed(f, gtk_combo_box_text_new(), "format"));
    f->bits = add(row, keyed(f, gtk_combo_box_text_new(), "bpp"));
    for (guint i = 0; i < f->formats->len; i++) {
        const mt_format_info *format = f->formats->pdata[i];
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(f->format), format->extensions[0],
                                  format->name);
    }
    f->quality = add_wide(add_row(f, "quality", NULL),
                          keyed(f, gtk_spin_button_new_with_range(1, 100, 1), "quality"));
    f->chroma = add_list(f, "chroma", "chroma", "Less colour detail makes a smaller file",
                         TITLES("444", "4:4:4, all colour detail", "422", "4:2:2", "440", "4:4:0",
                                "420", "4:2:0, the smallest"));
    f->compress = add_check(f, "compress the TIFF", "compress", "Without loss");
    g_signal_connect_swapped(f->format, "changed", G_CALLBACK(follow_format), f);
}

static void add_metadata(ExportForm *f)
{
    static const char *const parts[PARTS][2] = {
        {"keep.location", "location"},
        {"keep.edit", "the edit"},
        {"keep.exif", "camera and exposure"},
        {"keep.descriptions", "titles, keywords and rights"}};
    add_heading(f, "metadata to include");
    GtkWidget *table = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 24, NULL);
    gtk_grid_attach(GTK_GRID(f->grid), table, 0, f->rows++, 2, 1);
    for (int i = 0; i < PARTS; i++) {
        f->parts[i] = watched(f, gtk_check_button_new_with_label(parts[i][1]), parts[i][0]);
        gtk_grid_attach(GTK_GRID(table), f->parts[i], i / 2, i % 2, 1, 1);
    }
}

static void add_size(ExportForm *f)
{
    add_heading(f, "size");
    GtkWidget *row =
        add_row(f, "at most", "0 leaves a side free. Paper is turned to suit the photo.");
    f->sides[0] =
        add_wide(row, watched(f, gtk_spin_button_new_with_range(0, MT_MAX_SIDE, 1), "width"));
    add(row, gtk_label_new("×"));
    f->sides[1] =
        add_wide(row, watched(f, gtk_spin_button_new_with_range(0, MT_MAX_SIDE, 1), "height"));
    row = add_row(f, "in", NULL);
    f->unit = add_wide(
        row, watched(f, list_new(TITLES("", "pixels", "cm", "cm", "in", "inches")), "unit"));
    add(row, gtk_label_new("at"));
    f->resolution =
        add(row, keyed(f, gtk_spin_button_new_with_range(1, G_MAXUINT16, 1), "resolution"));
    add(row, gtk_label_new("ppi"));
    f->upscale = add_check(f, "enlarge smaller photos", "upscale", NULL);
    add_list(f, "sharpening", "sharpen", "After scaling",
             TITLES("none", "none", "low", "low", "standard", "standard", "high", "high"));
    g_signal_connect_swapped(f->unit, "changed", G_CALLBACK(follow_unit), f);
}

static void add_colour(ExportForm *f)
{
    add_heading(f, "colour");
    f->profile =
        add_list(f, "profile", "profile", NULL,
                 TITLES("", "as in the edit", "srgb", "sRGB", "adobergb", "Adobe RGB", "display_p3",
                        "Display P3", "prophoto_rgb", "linear ProPhoto RGB", "lin_rec2020",
                        "linear Rec. 2020", ANOTHER_PROFILE, "an ICC file…"));
    add_list(f, "intent", "intent", NULL,
             TITLES("", "as in the edit", "perceptual", "perceptual", "relative_colorimetric",
                    "relative colorimetric", "saturation", "saturation", "absolute_colorimetric",
                    "absolute colorimetric"));
    f->hdr = add_check(f, "HDR highlights", "hdr",
                       "Brighter than white on a screen that can show it. A JPEG looks as before "
                       "on any other.");
    g_signal_connect_swapped(f->hdr, "toggled", G_CALLBACK(follow_hdr), f);
    g_signal_connect_swapped(f->profile, "changed", G_CALLBACK(follow_profile), f);
}

static void add_finish(ExportForm *f)
{
    add_heading(f, "added to the export alone");
    GtkWidget *styles = add_list(f, "style", "style", NULL, TITLES("", "none"));
    g_auto(GStrv) names = mt_list_styles();
    for (char **name = names; *name; name++)
        if (g_utf8_validate(*name, -1, NULL))
            gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(styles), *name, *name);
    add_path(f, "watermark", "watermark", "A text, such as © $(CREATOR), or an SVG or PNG file");
}

static void form_free(void *data)
{
    ExportForm *f = data;
    g_ptr_array_unref(f->formats);
    g_ptr_array_unref(f->keyed);
    g_free(f);
}

ExportForm *export_form_new(Window *window, Listener changed, void *data)
{
    ExportForm *f = g_new(ExportForm, 1);
    *f = (ExportForm){.window = window,
                      .changed = changed,
                      .data = data,
                      .formats = mt_list_formats(),
                      .widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 28),
                      .keyed = g_ptr_array_new()};
    g_object_set_data_full(G_OBJECT(f->widget), "form", f, form_free);
    add_column(f);
    add_files(f);
    add_format(f);
    add_metadata(f);
    add_column(f);
    add_size(f);
    add_colour(f);
    add_finish(f);
    return f;
}

GtkWidget *export_form_widget(const ExportForm *f)
{
    return f->widget;
}
