/* Under the pictures: the filter by stars, the stars and labels, and the view's settings. */
#include <math.h>

#include "window/commands.h"

typedef struct {
    Editor *editor;
    GtkLabel *count, *zoom;
    GtkAdjustment *size;                                /* of thumbnails, as its logarithm */
    GtkWidget *size_scale, *panes, *zooming, *warnings; /* each is for some of the modes */
} Toolbar;

static int get_filter(void *folder)
{
    return ((Folder *)folder)->filter.stars;
}

static void set_filter(void *folder, int filter)
{
    ((Folder *)folder)->filter.stars = filter;
    folder_rearrange(folder);
}

static void set_text(GtkLabel *label, const char *text)
{
    if (!g_str_equal(text, gtk_label_get_text(label)))
        gtk_label_set_text(label, text);
}

static void follow_folder(void *data)
{
    const Toolbar *toolbar = data;
    const Folder *folder = toolbar->editor->folder;
    const Entry *entry = toolbar->editor->current;
    const guint selected = selection_count(folder), shown = folder->shown->len;
    g_autofree char *text =
        selected ? g_strdup_printf("%u of %u selected", selected, shown)
        : folder_shows(folder, entry)
            ? g_strdup_printf("%u of %u", folder_place_of(folder, entry) + 1, shown)
            : g_strdup_printf("%u shown", shown);
    set_text(toolbar->count, folder->is_listed ? text : "");
}

static void follow_zoom(void *data)
{
    const Toolbar *toolbar = data;
    const Editor *editor = toolbar->editor;
    const Viewport *viewport = editor_viewport(editor);
    g_autofree char *text = editor->document || viewport->zoom > 0
                                ? g_strdup_printf("%.0f %%", 100 * viewport_zoom(viewport))
                                : g_strdup("");
    set_text(toolbar->zoom, text);
    if (lround(exp2(gtk_adjustment_get_value(toolbar->size))) != editor->thumbnail_size)
        gtk_adjustment_set_value(toolbar->size, log2(editor->thumbnail_size));
}

static void take_size(GtkAdjustment *size, Editor *editor)
{
    editor->thumbnail_size = (int)lround(exp2(gtk_adjustment_get_value(size)));
    hub_tell(editor->hub, EVENT_VIEW);
}

static void follow_mode(void *data)
{
    const Toolbar *toolbar = data;
    const Editor *editor = toolbar->editor;
    gtk_widget_set_visible(toolbar->size_scale, editor->mode == MODE_GRID);
    gtk_widget_set_visible(toolbar->panes,
                           editor->mode == MODE_COMPARE && editor->comparison->panes > 1);
    gtk_widget_set_visible(toolbar->zooming, editor->mode != MODE_GRID);
    gtk_widget_set_visible(toolbar->warnings, editor->mode == MODE_DARKROOM);
}

static GtkWidget *stars_new(Window *window)
{
    GtkWidget *row = row_new("stars");
    add(row, styled(command_button_new(window, "reject", "close", NULL), "reject"));
    for (char name[] = "stars-1"; name[6] <= '5'; name[6]++)
        add(row, command_button_new(window, name, "star-full", NULL));
    GtkWidget *labels = add(row, styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "labels"));
    for (int label = 1; label & MT_ALL_LABELS; label <<= 1)
        add(labels, styled(command_button_new(window, mt_label_name(label), "dot", NULL),
                           mt_label_name(label)));
    return row;
}

static GtkWidget *settings_new(Window *window, Toolbar *toolbar)
{
    GtkWidget *row = row_new(NULL);
    toolbar->size_scale =
        add(row,
            g_object_new(GTK_TYPE_SCALE, "name", "thumbnail-size", "adjustment", toolbar->size,
                         "draw-value", FALSE, "round-digits", -1, "width-request", 140, "can-focus",
                         FALSE, "tooltip-text", "The size of thumbnails (Ctrl+wheel)", NULL));
    g_signal_connect(toolbar->size, "value-changed", G_CALLBACK(take_size), window->editor);
    toolbar->panes = add(row, row_new(NULL));
    for (char name[] = "panes-2"; name[6] <= '4'; name[6]++)
        add(toolbar->panes, command_button_new(window, name, NULL, name + 6));
    toolbar->zooming = add(row, row_new(NULL));
    add(toolbar->zooming, styled(GTK_WIDGET(toolbar->zoom), "note"));
    add(toolbar->zooming, command_button_new(window, "zoom-fit", NULL, "fit"));
    add(toolbar->zooming, command_button_new(window, "zoom-100", NULL, "1 : 1"));
    add(toolbar->zooming, command_button_new(window, "peaking", "peaking", NULL));
    toolbar->warnings = add(row, row_new(NULL));
    add(toolbar->warnings, command_button_new(window, "before", "before", NULL));
    add(toolbar->warnings, command_button_new(window, "clipping", "clipping", NULL));
    add(toolbar->warnings, command_button_new(window, "proof", "proof", NULL));
    add(toolbar->warnings, command_button_new(window, "gamut", "gamut", NULL));
    gtk_widget_show_all(row);
    gtk_widget_set_no_show_all(row, TRUE);
    follow_mode(toolbar);
    return row;
}

GtkWidget *toolbar_new(Window *window)
{
    static const char *const filters[] = {
        "all photos",      "not rejected", "1 star or more", "2 stars or more", "3 stars or more",
        "4 stars or more", "5 stars",      "unrated",        "rejected",        NULL};
    Editor *editor = window->editor;
    GtkWidget *row = row_new("toolbar");
    Toolbar *toolbar = keep_with(row, g_new(Toolbar, 1), g_free);
    *toolbar = (Toolbar){
        editor, GTK_LABEL(named(label_new("", "note"), "count")),
        g_object_new(GTK_TYPE_LABEL, "name", "zoom", "width-chars", 6, "xalign", 1.0, NULL),
        gtk_adjustment_new(log2(editor->thumbnail_size), log2(SMALLEST_THUMBNAIL),
                           log2(LARGEST_THUMBNAIL), 0.25, 0.25, 0)};
    add(row, choice_new(editor->hub, &(Choice){"filter", NULL, filters, get_filter, set_filter,
                                               editor->folder}));
    add_wide(row, GTK_WIDGET(toolbar->count));
    gtk_box_set_center_widget(GTK_BOX(row), stars_new(window));
    gtk_box_pack_end(GTK_BOX(row), settings_new(window, toolbar), FALSE, FALSE, 0);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_FOLDER, follow_folder, toolbar, row);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_VIEW | EVENT_MODE, follow_zoom, toolbar, row);
    hub_listen(editor->hub, EVENT_MODE, follow_mode, toolbar, row);
    return row;
}
