/* Between the picture and the filmstrip: the filter, the stars, and the view's settings. */
#include "window/commands.h"

typedef struct {
    Editor *editor;
    GtkLabel *count, *zoom;
} Toolbar;

static int get_filter(void *folder)
{
    return ((Folder *)folder)->filter;
}

static void set_filter(void *folder, int filter)
{
    folder_set_filter(folder, filter);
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
    const Entry *entry = folder_find(folder, toolbar->editor->path);
    const guint place = entry ? folder_place_of(folder, entry) : 0;
    guint selected = 0;
    for (guint i = 0; i < folder->shown->len; i++)
        selected += folder_shown(folder, i)->is_selected;
    g_autofree char *text = selected
                                ? g_strdup_printf("%u of %u selected", selected, folder->shown->len)
                            : entry && folder_shown(folder, place) == entry
                                ? g_strdup_printf("%u of %u", place + 1, folder->shown->len)
                                : g_strdup_printf("%u shown", folder->shown->len);
    set_text(toolbar->count, folder->is_listed ? text : "");
}

static void follow_zoom(void *data)
{
    const Toolbar *toolbar = data;
    g_autofree char *text =
        toolbar->editor->document
            ? g_strdup_printf("%.0f %%", 100 * viewport_zoom(&toolbar->editor->preview->viewport))
            : g_strdup("");
    set_text(toolbar->zoom, text);
}

static GtkWidget *stars_new(Window *window)
{
    GtkWidget *row = row_new("stars");
    add(row, styled(command_button_new(window, "reject", "close", NULL), "reject"));
    for (char name[] = "stars-1"; name[6] <= '5'; name[6]++)
        add(row, command_button_new(window, name, "star-full", NULL));
    return row;
}

GtkWidget *toolbar_new(Window *window)
{
    static const char *const filters[] = {"all photos",      "not rejected",    "1 star or more",
                                          "2 stars or more", "3 stars or more", "4 stars or more",
                                          "5 stars",         "rejected",        NULL};
    Editor *editor = window->editor;
    GtkWidget *row = row_new("toolbar");
    Toolbar *toolbar = keep_with(row, g_new(Toolbar, 1), g_free);
    *toolbar = (Toolbar){
        editor, GTK_LABEL(named(label_new("", "note"), "count")),
        g_object_new(GTK_TYPE_LABEL, "name", "zoom", "width-chars", 6, "xalign", 1.0, NULL)};
    add(row, choice_new(editor->hub, &(Choice){"filter", NULL, filters, get_filter, set_filter,
                                               editor->folder}));
    add_wide(row, GTK_WIDGET(toolbar->count));
    gtk_box_set_center_widget(GTK_BOX(row), stars_new(window));
    GtkWidget *view = row_new(NULL);
    gtk_box_pack_end(GTK_BOX(row), view, FALSE, FALSE, 0);
    add(view, styled(GTK_WIDGET(toolbar->zoom), "note"));
    add(view, command_button_new(window, "zoom-fit", NULL, "fit"));
    add(view, command_button_new(window, "zoom-100", NULL, "1 : 1"));
    add(view, command_button_new(window, "before", "before", NULL));
    add(view, command_button_new(window, "clipping", "clipping", NULL));
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_FOLDER, follow_folder, toolbar, row);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_VIEW, follow_zoom, toolbar, row);
    return row;
}
