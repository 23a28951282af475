/* The title bar: the modes, the name of the photo or the folder, and the progress of jobs. */
#include "window/commands.h"

typedef struct {
    Editor *editor;
    GtkHeaderBar *bar;
    GtkWidget *job, *progress;
} Header;

static char *describe(const mt_photo_info *info)
{
    g_autofree char *exposure = facts_describe_exposure(info);
    g_autofree char *camera =
        *info->model ? g_strdup_printf("%s %s  ·  ", info->make, info->model) : g_strdup("");
    return g_strdup_printf("%s%s%s%d × %d", camera, exposure, *exposure ? "  ·  " : "", info->width,
                           info->height);
}

static void set_text(GtkHeaderBar *bar, const char *property, const char *text)
{
    g_autofree char *now = NULL;
    g_object_get(bar, property, &now, NULL);
    if (g_strcmp0(now, text) != 0)
        g_object_set(bar, property, text, NULL);
}

/* With a tilde for the home folder. Free with g_free. */
static char *describe_folder(const char *path)
{
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir()),
                     folder = g_file_new_for_path(path);
    g_autofree char *within = g_file_get_relative_path(home, folder);
    g_autofree char *short_path = within ? g_build_filename("~", within, NULL) : g_strdup(path);
    return g_filename_display_name(short_path);
}

static void follow_photo(void *data)
{
    const Header *header = data;
    const Editor *editor = header->editor;
    const char *folder = editor->folder->path;
    g_autofree char *name = editor->opened ? entry_title(editor->opened)
                                           : g_filename_display_basename(folder ? folder : "Metol");
    g_autofree char *facts = editor->document ? describe(mt_photo_get_info(editor->document->photo))
                             : folder && !editor->opened ? describe_folder(folder)
                                                         : g_strdup(" ");
    set_text(header->bar, "title", name);
    set_text(header->bar, "subtitle", facts);
}

static GtkWidget *modes_new(Window *window)
{
    GtkWidget *row = row_new("modes");
    add(row, command_button_new(window, "mode.grid", NULL, "grid"));
    add(row, command_button_new(window, "mode.single", NULL, "single"));
    add(row, command_button_new(window, "mode.compare", NULL, "compare"));
    add(row, command_button_new(window, "mode.darkroom", NULL, "darkroom"));
    return row;
}

static void follow_jobs(void *data)
{
    const Header *header = data;
    double done = 0;
    g_autofree char *text = jobs_describe(header->editor->jobs, &done);
    gtk_widget_set_visible(header->job, text != NULL);
    g_object_set(header->progress, "text", text, "fraction", done, NULL);
}

static void cancel(void *jobs, int unused G_GNUC_UNUSED)
{
    jobs_cancel(jobs);
}

GtkWidget *header_new(Window *window)
{
    Editor *editor = window->editor;
    GtkWidget *bar =
        g_object_new(GTK_TYPE_HEADER_BAR, "name", "title", "show-close-button", TRUE, NULL);
    Header *header = keep_with(bar, g_new(Header, 1), g_free);
    *header = (Header){editor, GTK_HEADER_BAR(bar), named(row_new(NULL), "job")};
    header->progress = add(header->job, g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE,
                                                     "valign", GTK_ALIGN_CENTER, NULL));
    add(header->job, button_new(editor->hub, &(Button){"cancel", "close", NULL, "Cancel", cancel,
                                                       .data = editor->jobs}));
    gtk_widget_show_all(header->job);
    gtk_widget_set_no_show_all(header->job, TRUE);

    gtk_header_bar_pack_start(header->bar,
                              command_button_new(window, "open-folder", "folder", NULL));
    gtk_header_bar_pack_start(header->bar, command_button_new(window, "open", "photo", NULL));
    gtk_header_bar_pack_start(header->bar, modes_new(window));
    gtk_header_bar_pack_end(header->bar, command_button_new(window, "shortcuts", "keys", NULL));
    gtk_header_bar_pack_end(
        header->bar, styled(command_button_new(window, "export", NULL, "Export…"), "raised"));
    gtk_header_bar_pack_end(header->bar, header->job);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_FOLDER, follow_photo, header, bar);
    hub_listen(editor->hub, EVENT_JOBS, follow_jobs, header, bar);
    follow_photo(header);
    follow_jobs(header);
    gtk_widget_show_all(bar);
    return bar;
}
