#include "window/window.h"

#include "panels/modules.h"
#include "panels/scope.h"
#include "panels/steps.h"
#include "panels/styles.h"
#include "view/view.h"
#include "window/commands.h"

enum {
    WIDTH = 1600,
    HEIGHT = 1000,
    FRAME = 5,
    TITLE_HEIGHT = 38,
    LEFT_WIDTH = 200,
    RIGHT_WIDTH = 330,
};

/* ---- Files ---- */

static gboolean is_photo(const GtkFileFilterInfo *file, void *unused G_GNUC_UNUSED)
{
    return mt_is_photo_name(file->display_name);
}

static GtkFileFilter *photo_filter_new(void)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_add_custom(filter, GTK_FILE_FILTER_DISPLAY_NAME, is_photo, NULL, NULL);
    return filter;
}

char *window_choose(Window *window, const char *title, GtkFileChooserAction action,
                    const char *name)
{
    g_autoptr(GtkFileChooserNative) dialog =
        gtk_file_chooser_native_new(title, window->widget, action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    if (action == GTK_FILE_CHOOSER_ACTION_OPEN)
        gtk_file_chooser_set_filter(chooser, photo_filter_new());
    if (name)
        gtk_file_chooser_set_current_name(chooser, name);
    else if (window->editor->folder->path)
        gtk_file_chooser_set_current_folder(chooser, window->editor->folder->path);
    return gtk_native_dialog_run(GTK_NATIVE_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT
               ? gtk_file_chooser_get_filename(chooser)
               : NULL;
}

gboolean window_save_copy(Window *window)
{
    const Editor *editor = window->editor;
    g_autofree char *name = g_filename_display_basename(editor->document->store->path);
    g_autofree char *chosen =
        window_choose(window, "Save the edit", GTK_FILE_CHOOSER_ACTION_SAVE, name);
    if (!chosen)
        return FALSE;
    g_autofree char *path =
        g_strconcat(chosen, g_str_has_suffix(chosen, ".xmp") ? "" : ".xmp", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sidecar = document_compose(editor->document, &error);
    if (sidecar && mt_sidecar_write(path, sidecar, &error))
        notices_say(editor->notices, NOTICE_PASSING, "Saved the edit as %s", path);
    notices_report(editor->notices, error);
    return !error;
}

/* The index of the chosen answer, or below 0. The first one changes nothing. */
static int ask(const Window *window, const char *question, const char *const *answers)
{
    GtkWidget *dialog = gtk_message_dialog_new(
        window->widget, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "%s", question);
    for (int i = 0; answers[i]; i++)
        named(gtk_dialog_add_button(GTK_DIALOG(dialog), answers[i], i), answers[i]);
    const int answer = gtk_dialog_run(GTK_DIALOG(dialog));
    gtk_widget_destroy(dialog);
    return answer;
}

static gboolean may_leave_photo(Window *window)
{
    Document *document = window->editor->document;
    if (!document || document_flush(document))
        return TRUE;
    const int answer = ask(window, "The changes to this photo could not be saved beside it.",
                           (const char *[]){"Stay", "Discard them", "Save a copy…", NULL});
    return answer == 1 || (answer == 2 && window_save_copy(window));
}

void window_open(Window *window, const char *path)
{
    g_autofree char *kept = g_strdup(path);
    if (g_strcmp0(kept, window->editor->path) != 0 && may_leave_photo(window))
        editor_open(window->editor, kept);
}

void window_close(Window *window)
{
    double done;
    g_autofree char *job = jobs_describe(window->editor->jobs, &done);
    g_autofree char *question = g_strconcat(job, " is not finished.", NULL);
    if ((!job || ask(window, question, (const char *[]){"Stay", "Stop it and quit", NULL}) == 1) &&
        may_leave_photo(window))
        gtk_widget_destroy(GTK_WIDGET(window->widget));
}

/* ---- Events ---- */

static gboolean take_close(Window *window)
{
    window_close(window);
    return TRUE;
}

static gboolean take_key(Window *window, GdkEventKey *event)
{
    return commands_take_key(window, event);
}

static void take_drop(Window *window, GdkDragContext *context G_GNUC_UNUSED, int x G_GNUC_UNUSED,
                      int y G_GNUC_UNUSED, GtkSelectionData *dropped)
{
    g_auto(GStrv) uris = gtk_selection_data_get_uris(dropped);
    g_autoptr(GFile) file = uris && uris[0] ? g_file_new_for_uri(uris[0]) : NULL;
    if (file && g_file_peek_path(file))
        window_open(window, g_file_peek_path(file));
    else
        notices_say(window->editor->notices, NOTICE_FAILURE,
                    "Only a file or a folder on this computer opens");
}

/* Each press of a button begins a new step of the history. */
static void seal_history(GtkGesture *gesture, int clicks, double x G_GNUC_UNUSED,
                         double y G_GNUC_UNUSED, Editor *editor)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
    if (editor->document && clicks == 1)
        history_seal(editor->document->history);
}

static void listen_to_input(Window *window)
{
    GtkWidget *widget = GTK_WIDGET(window->widget);
    GtkGesture *presses = g_object_new(GTK_TYPE_GESTURE_MULTI_PRESS, "widget", widget, "button", 0,
                                       "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(keep_with(widget, presses, g_object_unref), "pressed",
                     G_CALLBACK(seal_history), window->editor);
    gtk_drag_dest_set(widget, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(widget);
    g_signal_connect_swapped(widget, "drag-data-received", G_CALLBACK(take_drop), window);
    g_signal_connect_swapped(widget, "key-press-event", G_CALLBACK(take_key), window);
    g_signal_connect_swapped(widget, "delete-event", G_CALLBACK(take_close), window);
    g_signal_connect(widget, "destroy", G_CALLBACK(gtk_main_quit), NULL);
}

/* ---- Layout ---- */

static GtkWidget *side_new(int width)
{
    GtkWidget *column = column_new("side");
    g_object_set(column, "width-request", width, "hexpand", FALSE, NULL);
    return column;
}

static GtkWidget *left_side_new(Window *window)
{
    GtkWidget *column = side_new(LEFT_WIDTH), *title = add(column, row_new("title"));
    add_wide(title, label_new("history", NULL));
    add(title, command_button_new(window, "undo", "undo", NULL));
    add(title, command_button_new(window, "redo", "redo", NULL));
    add_wide(column, steps_new(window->editor));
    GtkWidget *clipboard = add(column, row_new("actions"));
    add_wide(clipboard, command_button_new(window, "copy", NULL, "copy edit"));
    add_wide(clipboard, command_button_new(window, "paste", NULL, "paste"));
    add(column, styles_new(window->editor));
    return column;
}

static GtkWidget *right_side_new(Window *window)
{
    GtkWidget *column = side_new(RIGHT_WIDTH);
    add(column, scope_new(window->editor));
    add_wide(column, modules_new(window->editor, &window->search));
    return column;
}

static GtkWidget *darkroom_new(Window *window)
{
    GtkWidget *whole = column_new(NULL),
              *row = add_wide(whole, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    window->sides[0] = add(row, left_side_new(window));
    GtkWidget *middle = add_wide(row, column_new(NULL));
    add(middle, banners_new(window));
    window->view = add_wide(middle, view_new(window->editor));
    add(middle, toolbar_new(window));
    window->filmstrip = add(middle, filmstrip_new(window));
    window->sides[1] = add(row, right_side_new(window));
    return whole;
}

/* A default size leaves out the title bar and the frame. */
static void set_size(GtkWindow *window)
{
    GdkMonitor *monitor = gdk_display_get_monitor(gdk_display_get_default(), 0);
    GdkRectangle room = {0, 0, WIDTH, HEIGHT};
    if (monitor)
        gdk_monitor_get_workarea(monitor, &room);
    gtk_window_set_default_size(window, MIN(WIDTH, room.width) - 2 * FRAME,
                                MIN(HEIGHT, room.height) - 2 * FRAME - TITLE_HEIGHT);
}

static void window_free(void *data)
{
    g_bytes_unref(((Window *)data)->copied);
    g_free(data);
}

Window *window_new(Editor *editor, GBytes *profile)
{
    GtkWidget *widget = g_object_new(GTK_TYPE_WINDOW, "name", "window", "icon-name", "metol", NULL);
    Window *window = keep_with(widget, g_new(Window, 1), window_free);
    *window = (Window){editor, GTK_WINDOW(widget)};
    gtk_window_set_titlebar(window->widget, header_new(window));
    add(widget, darkroom_new(window));
    set_size(window->widget);
    listen_to_input(window);
    if (profile)
        preview_set_display_profile(editor->preview, profile);
    else
        monitor_follow(window);
    gtk_widget_grab_focus(window->view);
    gtk_widget_show_all(widget);
    return window;
}
