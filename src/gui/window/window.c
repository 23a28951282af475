#include "window/window.h"

#include "lighttable/lighttable.h"
#include "panels/all_shapes.h"
#include "panels/modules.h"
#include "panels/navigator.h"
#include "panels/scope.h"
#include "panels/snapshot_list.h"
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
    INFORMATION_WIDTH = 280,
};

/* ---- Files ---- */

static gboolean is_photo(const GtkFileFilterInfo *file, void *unused G_GNUC_UNUSED)
{
    return mt_is_photo_name(file->display_name);
}

GtkFileFilter *window_photo_filter_new(void)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_add_custom(filter, GTK_FILE_FILTER_DISPLAY_NAME, is_photo, NULL, NULL);
    return filter;
}

char *window_choose(Window *window, const char *title, GtkFileChooserAction action,
                    const char *name, GtkFileFilter *filter)
{
    g_autoptr(GtkFileChooserNative) dialog =
        gtk_file_chooser_native_new(title, window->widget, action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    if (filter)
        gtk_file_chooser_set_filter(chooser, filter);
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
        window_choose(window, "Save the edit", GTK_FILE_CHOOSER_ACTION_SAVE, name, NULL);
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

int window_ask(const Window *window, const char *question, const char *const *answers)
{
    GtkWidget *dialog = gtk_message_dialog_new(
        window->widget, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "%s", question);
    for (int i = 0; answers[i]; i++)
        named(gtk_dialog_add_button(GTK_DIALOG(dialog), answers[i], i), answers[i]);
    const int answer = gtk_dialog_run(GTK_DIALOG(dialog));
    gtk_widget_destroy(dialog);
    return answer;
}

gboolean window_may_leave_photo(void *data)
{
    Window *window = data;
    Document *document = window->editor->document;
    if (!document || document_flush(document))
        return TRUE;
    const int answer = window_ask(window, "The changes to this photo could not be saved beside it.",
                                  (const char *[]){"Stay", "Discard them", "Save a copy…", NULL});
    return answer == 1 || (answer == 2 && window_save_copy(window));
}

char *window_count_chosen(const Window *window, const char *verb)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(window->editor);
    return g_strdup_printf("%s %u photo%s", verb, chosen->len, chosen->len == 1 ? "" : "s");
}

void window_open(Window *window, const char *path)
{
    if (window_may_leave_photo(window))
        editor_open(window->editor, path);
}

void window_close(Window *window)
{
    window_focus_stage(window);
    double done;
    g_autofree char *job = jobs_describe(window->editor->jobs, &done);
    g_autofree char *question = g_strconcat(job, " is not finished.", NULL);
    if ((!job ||
         window_ask(window, question, (const char *[]){"Stay", "Stop it and quit", NULL}) == 1) &&
        window_may_leave_photo(window))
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

static void remember_size(const Window *window)
{
    GdkWindow *shown = gtk_widget_get_window(GTK_WIDGET(window->widget));
    if (!shown)
        return;
    const GdkWindowState state = gdk_window_get_state(shown);
    int width, height;
    gtk_window_get_size(window->widget, &width, &height);
    session_set(window->editor->session, "maximised", (state & GDK_WINDOW_STATE_MAXIMIZED) != 0);
    if (!(state & (GDK_WINDOW_STATE_MAXIMIZED | GDK_WINDOW_STATE_FULLSCREEN))) {
        session_set(window->editor->session, "width", width);
        session_set(window->editor->session, "height", height);
    }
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
    g_signal_connect_data(widget, "size-allocate", G_CALLBACK(remember_size), window, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect(widget, "destroy", G_CALLBACK(gtk_main_quit), NULL);
}

/* ---- Layout ---- */

static GtkWidget *side_new(int width)
{
    GtkWidget *column = column_new("side");
    g_object_set(column, "width-request", width, "hexpand", FALSE, NULL);
    return column;
}

static GtkWidget *clipboard_buttons_new(Window *window)
{
    GtkWidget *row = row_new("actions");
    add_wide(row, command_button_new(window, "copy", NULL, "copy edit"));
    add_wide(row, command_button_new(window, "paste", NULL, "paste"));
    add(row, command_button_new(window, "paste-part", "choose", NULL));
    return row;
}

static GtkWidget *left_side_new(Window *window)
{
    GtkWidget *column = side_new(LEFT_WIDTH);
    add(column, navigator_new(window->editor));
    GtkWidget *title = add(column, row_new("title"));
    add_wide(title, label_new("history", NULL));
    add(title, command_button_new(window, "undo", "undo", NULL));
    add(title, command_button_new(window, "redo", "redo", NULL));
    add_wide(column, steps_new(window->editor));
    add(column, all_shapes_new(window->editor));
    title = add(column, row_new("title"));
    add_wide(title, label_new("snapshots", NULL));
    add(title, command_button_new(window, "snapshot", "plus", NULL));
    add(column, snapshot_list_new(window->editor));
    add(column, versions_new(window->editor, window_may_leave_photo, window));
    add(column, clipboard_buttons_new(window));
    add(column, styles_new(window->editor, TRUE));
    return column;
}

static GtkWidget *right_side_new(Window *window)
{
    GtkWidget *column = side_new(RIGHT_WIDTH);
    add(column, scope_new(window->editor));
    add_wide(column, modules_new(window->editor, &window->search));
    return column;
}

static GtkWidget *lighttable_left_new(Window *window)
{
    GtkWidget *column = side_new(LEFT_WIDTH);
    add_wide(column, tree_new(window->editor));
    add(column, filters_new(window->editor, &window->find));
    return column;
}

static GtkWidget *lighttable_right_new(Window *window)
{
    GtkWidget *column = side_new(INFORMATION_WIDTH);
    add_wide(column, information_new(window->editor));
    add(column, description_new(window->editor, &window->keywords));
    add(column, versions_new(window->editor, window_may_leave_photo, window));
    add(column, clipboard_buttons_new(window));
    add(column, styles_new(window->editor, FALSE));
    GtkWidget *row = add(column, row_new("actions"));
    add_wide(row, command_button_new(window, "trash-rejects", NULL, "move rejects to the trash…"));
    add(row, command_button_new(window, "trash", "trash", NULL));
    return column;
}

static GtkWidget *stack_new(GtkWidget *const *pages)
{
    GtkWidget *stack = g_object_new(GTK_TYPE_STACK, "homogeneous", FALSE, NULL);
    for (; *pages; pages++)
        gtk_widget_show_all(add(stack, *pages));
    return stack;
}

static void turn_to_page(GtkWidget *stack, guint index)
{
    g_autoptr(GList) pages = gtk_container_get_children(GTK_CONTAINER(stack));
    gtk_stack_set_visible_child(GTK_STACK(stack), g_list_nth_data(pages, index));
}

void window_focus_stage(const Window *window)
{
    GtkWidget *const stages[] = {window->grid, window->compare, window->view};
    gtk_widget_grab_focus(stages[window->editor->mode]);
}

void window_follow_mode(void *data)
{
    const Window *window = data;
    const EditorMode mode = window->editor->mode;
    turn_to_page(window->stages, mode);
    for (int i = 0; i < 2; i++)
        turn_to_page(window->sides[i], mode == MODE_DARKROOM);
    gtk_widget_set_visible(window->filmstrip, mode != MODE_GRID && !window->hides_filmstrip);
    window_focus_stage(window);
}

static GtkWidget *contents_new(Window *window)
{
    Editor *editor = window->editor;
    const Stage grid = grid_new(editor);
    window->grid = grid.canvas;
    window->compare = compare_new(editor);
    window->view = view_new(editor);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    window->sides[0] = add(
        row, stack_new((GtkWidget *[]){lighttable_left_new(window), left_side_new(window), NULL}));
    GtkWidget *middle = add_wide(row, column_new(NULL));
    add(middle, banners_new(window));
    window->stages = add_wide(
        middle, stack_new((GtkWidget *[]){grid.whole, window->compare, window->view, NULL}));
    add(middle, toolbar_new(window));
    window->filmstrip = add(middle, filmstrip_new(editor, window_may_leave_photo, window).whole);
    window->sides[1] =
        add(row,
            stack_new((GtkWidget *[]){lighttable_right_new(window), right_side_new(window), NULL}));
    gtk_widget_show_all(row);
    hub_listen(editor->hub, EVENT_MODE, window_follow_mode, window, row);
    return row;
}

/* A default size leaves out the title bar and the frame. */
static void set_size(GtkWindow *window, Session *session)
{
    GdkMonitor *monitor = gdk_display_get_monitor(gdk_display_get_default(), 0);
    GdkRectangle room = {0, 0, WIDTH, HEIGHT};
    if (monitor)
        gdk_monitor_get_workarea(monitor, &room);
    const int widest = room.width - 2 * FRAME, highest = room.height - 2 * FRAME - TITLE_HEIGHT;
    const int width = session_get(session, "width", 1, G_MAXINT, WIDTH - 2 * FRAME);
    const int height =
        session_get(session, "height", 1, G_MAXINT, HEIGHT - 2 * FRAME - TITLE_HEIGHT);
    gtk_window_set_default_size(window, MIN(width, widest), MIN(height, highest));
    if (session_get(session, "maximised", 0, 1, FALSE))
        gtk_window_maximize(window);
}

static void window_free(void *data)
{
    clipboard_clear(&((Window *)data)->clipboard);
    g_free(data);
}

Window *window_new(Editor *editor, GBytes *profile)
{
    GtkWidget *widget = g_object_new(GTK_TYPE_WINDOW, "name", "window", "icon-name", "metol", NULL);
    Window *window = keep_with(widget, g_new(Window, 1), window_free);
    *window = (Window){editor, GTK_WINDOW(widget)};
    gtk_window_set_titlebar(window->widget, header_new(window));
    add(widget, contents_new(window));
    set_size(window->widget, editor->session);
    listen_to_input(window);
    if (profile)
        editor_set_display_profile(editor, profile);
    else
        monitor_follow(window);
    window_follow_mode(window);
    gtk_widget_show(widget);
    return window;
}
