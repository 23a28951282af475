/* The title bar: the photo's name and exposure, and the progress of jobs. */
#include <math.h>

#include "window/commands.h"

typedef struct {
    Editor *editor;
    GtkHeaderBar *bar;
    GtkWidget *job, *progress;
} Header;

G_GNUC_PRINTF(3, 4) static void add_fact(GString *text, gboolean is_known, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (is_known)
        g_string_append_vprintf(g_string_append(text, text->len ? "  ·  " : ""), format, arguments);
    va_end(arguments);
}

static char *describe(const mt_photo_info *info)
{
    GString *text = g_string_new(NULL);
    const gboolean is_short = info->exposure_time > 0 && info->exposure_time < 0.3;
    add_fact(text, *info->model, "%s %s", info->make, info->model);
    add_fact(text, info->focal_length > 0, "%.0f mm", info->focal_length);
    add_fact(text, info->aperture > 0, "f/%.3g", round(info->aperture * 10) / 10);
    add_fact(text, is_short, "1/%.0f s", is_short ? 1 / info->exposure_time : 0);
    add_fact(text, info->exposure_time > 0 && !is_short, "%.3g s", info->exposure_time);
    add_fact(text, info->iso > 0, "ISO %.0f", info->iso);
    add_fact(text, TRUE, "%d × %d", info->width, info->height);
    return g_string_free(text, FALSE);
}

static void follow_photo(void *data)
{
    const Header *header = data;
    const Editor *editor = header->editor;
    g_autofree char *name = g_filename_display_basename(editor->path ? editor->path : "Metol");
    g_autofree char *facts =
        editor->document ? describe(mt_photo_get_info(editor->document->photo)) : NULL;
    gtk_header_bar_set_title(header->bar, name);
    gtk_header_bar_set_subtitle(header->bar, facts ? facts : " ");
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
    gtk_header_bar_pack_end(header->bar, command_button_new(window, "shortcuts", "keys", NULL));
    gtk_header_bar_pack_end(
        header->bar, styled(command_button_new(window, "export", NULL, "Export…"), "raised"));
    gtk_header_bar_pack_end(header->bar, header->job);
    hub_listen(editor->hub, EVENT_PHOTO, follow_photo, header, bar);
    hub_listen(editor->hub, EVENT_JOBS, follow_jobs, header, bar);
    follow_photo(header);
    follow_jobs(header);
    return bar;
}
