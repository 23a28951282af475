#include "window/commands.h"

#include "model/changes.h"
#include "model/chosen.h"
#include "model/undo.h"
#include "view/view.h"

/* ---- Files ---- */

static void open_chosen(Window *window, int action)
{
    g_autofree char *path = window_choose(
        window, action == GTK_FILE_CHOOSER_ACTION_OPEN ? "Open a photo" : "Open a folder", action,
        NULL);
    if (path)
        window_open(window, path);
}

static void go(Window *window, int forwards)
{
    const Entry *entry = folder_next_to(window->editor->folder, window->editor->path, forwards);
    if (entry) {
        folder_select_all(window->editor->folder, FALSE);
        window_open(window, entry->path);
    }
}

static void select_all(Window *window, int selected)
{
    folder_select_all(window->editor->folder, selected);
}

static int rating_of(const Window *window)
{
    const Entry *entry = folder_find(window->editor->folder, window->editor->path);
    return entry ? entry->rating : 0;
}

/* As in darktable, one star and the rejection undo themselves. */
static void rate(Window *window, int rating)
{
    chosen_rate(window->editor, ABS(rating) == 1 && rating == rating_of(window) ? 0 : rating);
}

static gboolean has_rating(const Window *window, int rating)
{
    return rating == MT_REJECTED ? rating_of(window) == rating : rating_of(window) >= rating;
}

/* ---- The edit ---- */

static void step(Window *window, int forwards)
{
    undo_step(window->editor, forwards);
}

static void copy(Window *window, int unused G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    g_bytes_unref(window->copied);
    window->copied = document_compose(window->editor->document, &error);
    notices_report(window->editor->notices, error);
    if (!error)
        notices_say(window->editor->notices, NOTICE_PASSING, "Copied the edit");
}

static void paste(Window *window, int unused G_GNUC_UNUSED)
{
    if (window->copied)
        chosen_paste(window->editor, window->copied);
    else
        notices_say(window->editor->notices, NOTICE_PASSING, "Copy an edit first");
}

static void turn(Window *window, int how)
{
    turn_picture(window->editor, how);
}

/* Opens or closes the panel of the module that crops. */
static void crop(Window *window, int unused G_GNUC_UNUSED)
{
    Editor *editor = window->editor;
    g_autoptr(GPtrArray) instances = mt_edit_list_instances(editor->document->edit);
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        if (instance->info && instance->info->roles.crop) {
            const gboolean is_open = g_strcmp0(editor->focus, instance->address) == 0;
            editor_focus(editor, is_open ? NULL : instance->address);
            return;
        }
    }
}

/* ---- The view ---- */

static void zoom_to(Window *window, int zoom)
{
    viewport_zoom_to(&window->editor->preview->viewport, zoom, view_pivot(window->view));
    hub_tell(window->editor->hub, EVENT_VIEW);
}

static gboolean has_zoom(const Window *window, int zoom)
{
    return window->editor->preview->viewport.zoom == zoom;
}

static void zoom_by(Window *window, int steps)
{
    viewport_zoom_by(&window->editor->preview->viewport, steps, view_pivot(window->view));
    hub_tell(window->editor->hub, EVENT_VIEW);
}

static gboolean shows(const Window *window, int offset)
{
    return G_STRUCT_MEMBER(gboolean, window->editor->preview, offset);
}

static void show_or_hide(Window *window, int offset)
{
    G_STRUCT_MEMBER(gboolean, window->editor->preview, offset) ^= TRUE;
    hub_tell(window->editor->hub, EVENT_VIEW);
}

static void toggle_panels(Window *window, int with_sides)
{
    const gboolean were_shown =
        gtk_widget_get_visible(with_sides ? window->sides[0] : window->filmstrip);
    gtk_widget_set_visible(window->filmstrip, !were_shown);
    for (int i = 0; i < 2 && with_sides; i++)
        gtk_widget_set_visible(window->sides[i], !were_shown);
}

static void toggle_fullscreen(Window *window, int unused G_GNUC_UNUSED)
{
    if (gdk_window_get_state(gtk_widget_get_window(GTK_WIDGET(window->widget))) &
        GDK_WINDOW_STATE_FULLSCREEN)
        gtk_window_unfullscreen(window->widget);
    else
        gtk_window_fullscreen(window->widget);
}

/* ---- The rest, which need no value ---- */

typedef enum {
    EXPORT,
    QUIT,
    SEARCH,
    SHORTCUTS,
    TAKE_THEIRS,
    KEEP_MINE,
    SAVE_COPY,
    RESTORE,
    ACCEPT_LOSS,
} WindowCommand;

static void do_window_command(Window *window, int which)
{
    switch ((WindowCommand)which) {
    case EXPORT:
        export_dialog_show(window);
        break;
    case QUIT:
        window_close(window);
        break;
    case SEARCH:
        gtk_widget_show(window->sides[1]);
        gtk_widget_grab_focus(window->search);
        break;
    case SHORTCUTS:
        shortcuts_show(window);
        break;
    case TAKE_THEIRS:
        document_take_theirs(window->editor->document);
        break;
    case KEEP_MINE:
        document_keep_mine(window->editor->document);
        break;
    case RESTORE:
        document_restore(window->editor->document);
        break;
    case ACCEPT_LOSS:
        document_accept_loss(window->editor->document);
        break;
    case SAVE_COPY:
        window_save_copy(window);
        break;
    }
}

#define SETTING(field) show_or_hide, offsetof(Preview, field), shows

const Command commands[] = {
    {"open", "Photos", "Open a photo", "<Ctrl>o", FALSE, open_chosen, GTK_FILE_CHOOSER_ACTION_OPEN},
    {"open-folder", "Photos", "Open a folder", "<Ctrl><Shift>o", FALSE, open_chosen,
     GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER},
    {"next", "Photos", "Next photo", "space Right", FALSE, go, TRUE},
    {"previous", "Photos", "Previous photo", "BackSpace Left", FALSE, go, FALSE},
    {"select-all", "Photos", "Select all", "<Ctrl>a", FALSE, select_all, TRUE},
    {"select-none", "Photos", "Select none", "<Ctrl><Shift>a", FALSE, select_all, FALSE},
    {"export", "Photos", "Export", "<Ctrl>e", FALSE, do_window_command, EXPORT},
    {"quit", "Photos", "Quit", "<Ctrl>q", FALSE, do_window_command, QUIT},

    {"stars-0", "Culling", "No stars", "0 KP_0", FALSE, rate, 0},
    {"stars-1", "Culling", "One star", "1 KP_1", FALSE, rate, 1, has_rating},
    {"stars-2", "Culling", "Two stars", "2 KP_2", FALSE, rate, 2, has_rating},
    {"stars-3", "Culling", "Three stars", "3 KP_3", FALSE, rate, 3, has_rating},
    {"stars-4", "Culling", "Four stars", "4 KP_4", FALSE, rate, 4, has_rating},
    {"stars-5", "Culling", "Five stars", "5 KP_5", FALSE, rate, 5, has_rating},
    {"reject", "Culling", "Reject", "r", FALSE, rate, MT_REJECTED, has_rating},

    {"undo", "Editing", "Undo", "<Ctrl>z", FALSE, step, FALSE},
    {"redo", "Editing", "Redo", "<Ctrl>y <Ctrl><Shift>z", FALSE, step, TRUE},
    {"copy", "Editing", "Copy the edit", "<Ctrl>c", TRUE, copy},
    {"paste", "Editing", "Paste it onto the selected photos", "<Ctrl>v", FALSE, paste},
    {"search", "Editing", "Search modules", "<Ctrl>s slash", FALSE, do_window_command, SEARCH},
    {"crop", "Editing", "Crop", "c", TRUE, crop},
    {"rotate-left", "Editing", "Turn left", "bracketleft", TRUE, turn, MT_TURN_LEFT},
    {"rotate-right", "Editing", "Turn right", "bracketright", TRUE, turn, MT_TURN_RIGHT},

    {"zoom-fit", "Zoom", "Fit the picture", "<Alt>3 <Ctrl>0", TRUE, zoom_to, 0, has_zoom},
    {"zoom-100", "Zoom", "100 %", "<Alt>1", TRUE, zoom_to, 1, has_zoom},
    {"zoom-200", "Zoom", "200 %", "<Alt>2", TRUE, zoom_to, 2, has_zoom},
    {"zoom-in", "Zoom", "Zoom in", "<Ctrl>plus <Ctrl>equal", TRUE, zoom_by, 1},
    {"zoom-out", "Zoom", "Zoom out", "<Ctrl>minus", TRUE, zoom_by, -1},

    {"clipping", "View", "Clipping warnings", "o", FALSE, SETTING(shows_clipping)},
    {"before", "View", "Before and after", "backslash y", FALSE, SETTING(shows_before)},
    {"overlay", "View", "The open module's mask", "m", FALSE, SETTING(shows_mask)},
    {"panels", "View", "Side panels", "Tab", FALSE, toggle_panels, TRUE},
    {"strip", "View", "Filmstrip", "<Ctrl>f", FALSE, toggle_panels, FALSE},
    {"fullscreen", "View", "Full screen", "F11", FALSE, toggle_fullscreen},
    {"shortcuts", "View", "Keyboard shortcuts", "h F1", FALSE, do_window_command, SHORTCUTS},

    {"take-theirs", NULL, "Your changes stay in the history", "", TRUE, do_window_command,
     TAKE_THEIRS},
    {"restore", NULL, "The sidecar's edit stays in the history", "", TRUE, do_window_command,
     RESTORE},
    {"accept-loss", NULL, "Keep the sidecar as it is", "", TRUE, do_window_command, ACCEPT_LOSS},
    {"keep-mine", NULL, "Nothing in the sidecar is lost", "", TRUE, do_window_command, KEEP_MINE},
    {"save-copy", NULL, "Save the edit somewhere else", "", TRUE, do_window_command, SAVE_COPY},
    {0},
};
