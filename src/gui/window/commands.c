#include "window/commands.h"

#include "lighttable/lighttable.h"
#include "model/changes.h"
#include "model/chosen.h"
#include "model/snapshots.h"
#include "model/undo.h"
#include "view/view.h"

/* ---- Files ---- */

static void open_chosen(Window *window, int action)
{
    const gboolean is_photo = action == GTK_FILE_CHOOSER_ACTION_OPEN;
    g_autofree char *path =
        window_choose(window, is_photo ? "Open a photo" : "Open a folder", action, NULL,
                      is_photo ? window_photo_filter_new() : NULL);
    if (path)
        window_open(window, path);
}

static void go(Window *window, int direction)
{
    Editor *editor = window->editor;
    if (!editor_neighbour(editor, direction) || !window_may_leave_photo(window))
        return;
    selection_set_all(editor->folder, FALSE);
    editor_go(editor, editor_neighbour(editor, direction));
}

static void select_all(Window *window, int selected)
{
    selection_set_all(window->editor->folder, selected);
}

/* ---- Modes ---- */

static void set_mode(Window *window, int mode)
{
    if (mode == MODE_DARKROOM || window_may_leave_photo(window))
        editor_set_mode(window->editor, mode);
}

static gboolean has_mode(const Window *window, int mode)
{
    return window->editor->mode == (EditorMode)mode;
}

/* 0 stands for several. */
static gboolean has_panes(const Window *window, int panes)
{
    const int now = window->editor->comparison->panes;
    return has_mode(window, MODE_COMPARE) && (panes ? now == panes : now > 1);
}

static void compare(Window *window, int panes)
{
    if (window_may_leave_photo(window))
        editor_compare(window->editor, panes);
}

/* As in darktable, the key that leads to these views also leads back. */
static void toggle_compare(Window *window, int panes)
{
    if (has_panes(window, panes))
        set_mode(window, MODE_GRID);
    else
        compare(window, panes);
}

/* ---- Culling ---- */

static void rate(Window *window, int rating)
{
    chosen_rate(window->editor, rating);
}

static gboolean has_rating(const Window *window, int rating)
{
    const Entry *entry = window->editor->current;
    return entry &&
           (rating == MT_REJECTED ? entry->facts.rating == rating : entry->facts.rating >= rating);
}

static void label(Window *window, int colour)
{
    chosen_toggle_label(window->editor, colour);
}

static gboolean has_label(const Window *window, int colour)
{
    return window->editor->current && (window->editor->current->facts.labels & colour);
}

static const char *const trash_answers[] = {"Cancel", "Move to the trash", NULL};

/* In the darkroom, the key is too easily meant for a shape. */
static void trash_chosen(Window *window, int unused G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(window->editor);
    g_autofree char *start = window_count_chosen(window, "Move");
    g_autofree char *question = g_strconcat(start, " to the trash?", NULL);
    if (!has_mode(window, MODE_DARKROOM) &&
        (chosen->len < 2 || window_ask(window, question, trash_answers) == 1))
        entries_trash(window->editor, chosen);
}

/* Also those that the filter hides. */
static void trash_rejects(Window *window, int unused G_GNUC_UNUSED)
{
    Editor *editor = window->editor;
    g_autoptr(GPtrArray) rejects = entries_new();
    for (guint i = 0; i < editor->folder->entries->len; i++) {
        Entry *entry = editor->folder->entries->pdata[i];
        if (entry->facts.rating == MT_REJECTED)
            g_ptr_array_add(rejects, entry_ref(entry));
    }
    g_autofree char *question = g_strdup_printf("Move %u rejected photo%s to the trash?",
                                                rejects->len, rejects->len == 1 ? "" : "s");
    if (rejects->len == 0)
        notices_say(editor->notices, NOTICE_PASSING, "No photo is rejected");
    else if (window_ask(window, question, trash_answers) == 1)
        entries_trash(editor, rejects);
}

/* ---- The edit ---- */

static void step(Window *window, int forwards)
{
    undo_step(window->editor, forwards);
}

static void paste(Window *window, int with_choice)
{
    clipboard_paste(window, with_choice);
}

static void snapshot(Window *window, int unused G_GNUC_UNUSED)
{
    snapshot_take(window->editor);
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
    if (has_mode(window, MODE_COMPARE))
        compare_zoom_to(window->compare, zoom);
    else if (window->editor->document)
        viewport_zoom_to(&window->editor->preview->viewport, zoom, view_pivot(window->view));
    hub_tell(window->editor->hub, EVENT_VIEW);
}

static gboolean has_zoom(const Window *window, int zoom)
{
    return editor_viewport(window->editor)->zoom == zoom;
}

static void zoom_by(Window *window, int steps)
{
    if (has_mode(window, MODE_GRID))
        grid_zoom_by(window->grid, steps);
    else if (has_mode(window, MODE_COMPARE))
        compare_zoom_by(window->compare, steps);
    else if (window->editor->document)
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
    window->hides_filmstrip =
        with_sides ? gtk_widget_get_visible(window->sides[0]) : !window->hides_filmstrip;
    for (int i = 0; i < 2 && with_sides; i++)
        gtk_widget_set_visible(window->sides[i], !window->hides_filmstrip);
    window_follow_mode(window);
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
    ADD_VERSION,
    COPY,
    INVERT_SELECTION,
    KEYWORDS,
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
    case ADD_VERSION:
        if (window_may_leave_photo(window))
            chosen_add_version(window->editor);
        break;
    case COPY:
        clipboard_copy(window);
        break;
    case INVERT_SELECTION:
        selection_invert(window->editor->folder);
        break;
    case KEYWORDS:
        if (has_mode(window, MODE_DARKROOM))
            compare(window, 1);
        gtk_widget_show(window->sides[1]);
        gtk_entry_grab_focus_without_selecting(GTK_ENTRY(window->keywords));
        gtk_editable_set_position(GTK_EDITABLE(window->keywords), -1);
        break;
    case EXPORT:
        export_dialog_show(window);
        break;
    case QUIT:
        window_close(window);
        break;
    case SEARCH:
        gtk_widget_show(window->sides[has_mode(window, MODE_DARKROOM)]);
        gtk_widget_grab_focus(has_mode(window, MODE_DARKROOM) ? window->search : window->find);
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
    {"next", "Photos", "Next photo", "space Right", FALSE, go, 1},
    {"previous", "Photos", "Previous photo", "BackSpace Left", FALSE, go, -1},
    {"select-all", "Photos", "Select all", "<Ctrl>a", FALSE, select_all, TRUE},
    {"select-none", "Photos", "Select none", "<Ctrl><Shift>a", FALSE, select_all, FALSE},
    {"select-others", "Photos", "Invert the selection", "<Ctrl>i", FALSE, do_window_command,
     INVERT_SELECTION},
    {"keywords", "Photos", "Keywords", "<Ctrl>t", FALSE, do_window_command, KEYWORDS},
    {"version", "Photos", "New version", "<Ctrl>d", FALSE, do_window_command, ADD_VERSION},
    {"export", "Photos", "Export", "<Ctrl>e", FALSE, do_window_command, EXPORT},
    {"quit", "Photos", "Quit", "<Ctrl>q", FALSE, do_window_command, QUIT},

    {"mode.grid", "Modes", "Grid", "l g", FALSE, set_mode, MODE_GRID, has_mode},
    {"mode.single", "Modes", "One photo", "f", FALSE, toggle_compare, 1, has_panes},
    {"mode.compare", "Modes", "Compare photos", "x", FALSE, toggle_compare, 0, has_panes},
    {"mode.darkroom", "Modes", "Darkroom", "d", FALSE, set_mode, MODE_DARKROOM, has_mode},

    {"stars-0", "Culling", "No stars", "0 KP_0", FALSE, rate, 0},
    {"stars-1", "Culling", "One star", "1 KP_1", FALSE, rate, 1, has_rating},
    {"stars-2", "Culling", "Two stars", "2 KP_2", FALSE, rate, 2, has_rating},
    {"stars-3", "Culling", "Three stars", "3 KP_3", FALSE, rate, 3, has_rating},
    {"stars-4", "Culling", "Four stars", "4 KP_4", FALSE, rate, 4, has_rating},
    {"stars-5", "Culling", "Five stars", "5 KP_5", FALSE, rate, 5, has_rating},
    {"reject", "Culling", "Reject", "r", FALSE, rate, MT_REJECTED, has_rating},
    {"red", "Culling", "Red label", "F1", FALSE, label, MT_LABEL_RED, has_label},
    {"yellow", "Culling", "Yellow label", "F2", FALSE, label, MT_LABEL_YELLOW, has_label},
    {"green", "Culling", "Green label", "F3", FALSE, label, MT_LABEL_GREEN, has_label},
    {"blue", "Culling", "Blue label", "F4", FALSE, label, MT_LABEL_BLUE, has_label},
    {"purple", "Culling", "Purple label", "F5", FALSE, label, MT_LABEL_PURPLE, has_label},
    {"trash", "Culling", "Move to the trash", "Delete", FALSE, trash_chosen},
    {"trash-rejects", "Culling", "Move all rejects to the trash", "<Ctrl>Delete", FALSE,
     trash_rejects},

    {"undo", "Editing", "Undo", "<Ctrl>z", FALSE, step, FALSE},
    {"redo", "Editing", "Redo", "<Ctrl>y <Ctrl><Shift>z", FALSE, step, TRUE},
    {"copy", "Editing", "Copy the edit", "<Ctrl>c", FALSE, do_window_command, COPY},
    {"paste", "Editing", "Paste it onto the selected photos", "<Ctrl>v", FALSE, paste, FALSE},
    {"paste-part", "Editing", "Paste chosen modules", "<Ctrl><Shift>v", FALSE, paste, TRUE},
    {"search", "Editing", "Search photos, or modules", "<Ctrl>s slash", FALSE, do_window_command,
     SEARCH},
    {"snapshot", "Editing", "Take a snapshot", "s", TRUE, snapshot},
    {"crop", "Editing", "Crop", "c", TRUE, crop},
    {"rotate-left", "Editing", "Turn left", "bracketleft", TRUE, turn, MT_TURN_LEFT},
    {"rotate-right", "Editing", "Turn right", "bracketright", TRUE, turn, MT_TURN_RIGHT},

    {"zoom-fit", "Zoom", "Fit the picture", "<Alt>3 <Ctrl>0", FALSE, zoom_to, 0, has_zoom},
    {"zoom-100", "Zoom", "100 %", "<Alt>1", FALSE, zoom_to, 1, has_zoom},
    {"zoom-200", "Zoom", "200 %", "<Alt>2", FALSE, zoom_to, 2, has_zoom},
    {"zoom-in", "Zoom", "Zoom in", "<Ctrl>plus <Ctrl>equal", FALSE, zoom_by, 1},
    {"zoom-out", "Zoom", "Zoom out", "<Ctrl>minus", FALSE, zoom_by, -1},

    {"clipping", "View", "Clipping warnings", "o", TRUE, SETTING(shows_clipping)},
    {"before", "View", "Before and after", "backslash y", TRUE, SETTING(shows_before)},
    {"overlay", "View", "The open module's mask", "m", TRUE, SETTING(shows_mask)},
    {"peaking", "View", "Focus peaking", "<Ctrl><Shift>f", FALSE, SETTING(shows_peaking)},
    {"proof", "View", "Soft proofing", "<Ctrl>p", TRUE, SETTING(shows_proof)},
    {"gamut", "View", "Gamut warning", "<Ctrl>g", TRUE, SETTING(shows_gamut)},
    {"panels", "View", "Side panels", "Tab", FALSE, toggle_panels, TRUE},
    {"strip", "View", "Filmstrip", "<Ctrl>f", FALSE, toggle_panels, FALSE},
    {"fullscreen", "View", "Full screen", "F11", FALSE, toggle_fullscreen},
    {"shortcuts", "View", "Keyboard shortcuts", "h", FALSE, do_window_command, SHORTCUTS},

    {"panes-2", NULL, "Compare two photos", "", FALSE, compare, 2, has_panes},
    {"panes-3", NULL, "Compare three photos", "", FALSE, compare, 3, has_panes},
    {"panes-4", NULL, "Compare four photos", "", FALSE, compare, 4, has_panes},
    {"take-theirs", NULL, "Your changes stay in the history", "", TRUE, do_window_command,
     TAKE_THEIRS},
    {"restore", NULL, "The sidecar's edit stays in the history", "", TRUE, do_window_command,
     RESTORE},
    {"accept-loss", NULL, "Keep the sidecar as it is", "", TRUE, do_window_command, ACCEPT_LOSS},
    {"keep-mine", NULL, "Nothing in the sidecar is lost", "", TRUE, do_window_command, KEEP_MINE},
    {"save-copy", NULL, "Save the edit somewhere else", "", TRUE, do_window_command, SAVE_COPY},
    {0},
};
