/* The editor's way through its folder: which photo is the current one, and in which mode. */
#include "model/browsing.h"

#include "model/undo.h"

enum {
    PHOTOS_AHEAD = 3, /* whose large pictures are read before they are wanted */
    PHOTOS_BEHIND = 1,
};

/* ---- Large pictures ---- */

static void wish_for_entry(GPtrArray *entries, Entry *entry)
{
    if (entry)
        g_ptr_array_add(entries, entry_ref(entry));
}

const Viewport *editor_viewport(const Editor *editor)
{
    return editor->mode == MODE_COMPARE ? &editor->comparison->viewport
                                        : &editor->preview->viewport;
}

/* In the darkroom they only stand in until the photo is developed. */
static void wish_for_large_pictures(void *data)
{
    Editor *editor = data;
    const Comparison *comparison = editor->comparison;
    const gboolean compares = editor->mode == MODE_COMPARE;
    const Viewport *viewport = editor_viewport(editor);
    if (editor->mode == MODE_GRID || !editor->current || viewport->width <= 1) {
        thumbnails_wish(editor->thumbnails, THUMBNAIL_LARGE, NULL);
        return;
    }
    g_autoptr(GPtrArray) entries = entries_new();
    wish_for_entry(entries, editor->current);
    for (int pane = 0; pane < MOST_PANES; pane++)
        wish_for_entry(entries, comparison->entries[pane]);
    for (int way = 1; way >= -1; way -= 2) {
        Entry *entry = editor->current;
        for (int left = way > 0 ? PHOTOS_AHEAD : PHOTOS_BEHIND; entry && left > 0; left--) {
            entry = comparison_next_free(comparison, entry, way);
            wish_for_entry(entries, entry);
        }
    }
    const mt_scaling box = viewport_box(viewport);
    thumbnails_wish(editor->thumbnails, THUMBNAIL_LARGE,
                    &(ThumbnailWish){entries, box.max_width, box.max_height, compares});
}

/* ---- The current photo ---- */

static void show_current(Editor *editor, Event events)
{
    comparison_follow(editor->comparison, editor->mode == MODE_COMPARE ? editor->current : NULL);
    editor_develop(editor, editor->mode == MODE_DARKROOM ? editor->current : NULL);
    hub_tell(editor->hub, events);
}

void editor_go(Editor *editor, Entry *entry)
{
    if (entry == editor->current)
        return;
    entry_set(&editor->current, entry);
    show_current(editor, EVENT_FOLDER);
}

Entry *editor_neighbour(const Editor *editor, int direction)
{
    return comparison_next_free(editor->comparison, editor->current, direction);
}

/* Another version of it, or else the photo that has taken its place. */
static Entry *successor(const Editor *editor)
{
    Entry *after = editor_neighbour(editor, 1), *before = editor_neighbour(editor, -1);
    if (before && editor->current && g_str_equal(before->path, editor->current->path) &&
        !folder_has(editor->folder, editor->current))
        return before;
    return after ? after : before ? before : folder_shown(editor->folder, 0);
}

/* The darkroom keeps a photo that is only filtered out, and one with unsaved changes. */
static gboolean keeps_current(const Editor *editor)
{
    const Entry *current = editor->current;
    if (editor->mode != MODE_DARKROOM || !current)
        return folder_shows(editor->folder, current);
    return folder_has(editor->folder, current) || !current->was_listed ||
           (editor->document && editor->document->is_unsaved);
}

static void follow_folder(void *data)
{
    Editor *editor = data;
    if (editor->folder->is_listed && !keeps_current(editor))
        editor_go(editor, successor(editor));
    if (editor->mode == MODE_COMPARE)
        comparison_follow(editor->comparison, editor->current);
}

GPtrArray *editor_chosen(const Editor *editor)
{
    return selection_chosen(editor->folder, editor->current);
}

/* ---- Modes ---- */

void editor_set_mode(Editor *editor, EditorMode mode)
{
    editor->mode = mode;
    show_current(editor, EVENT_MODE | EVENT_FOLDER);
}

void editor_compare(Editor *editor, int panes)
{
    g_autoptr(GPtrArray) entries = editor_chosen(editor);
    const gboolean has_selection = panes != 1 && entries->len > 1;
    if (panes == 0)
        panes = CLAMP((int)entries->len, 2, MOST_PANES);
    if (has_selection)
        entry_set(&editor->current, entries->pdata[0]);
    else
        g_ptr_array_set_size(entries, 0);
    for (guint i = 0; i < editor->folder->shown->len; i++)
        folder_shown(editor->folder, i)->is_selected = FALSE;
    comparison_start(editor->comparison, entries, panes);
    editor_set_mode(editor, MODE_COMPARE);
}

/* ---- Folders ---- */

void editor_remember(Editor *editor)
{
    const Folder *folder = editor->folder;
    const Entry *current = editor->current;
    session_set(editor->session, "sort", folder->sorting.key);
    session_set(editor->session, "reversed", folder->sorting.is_reversed);
    session_set(editor->session, "subfolders", folder->has_subfolders);
    session_set(editor->session, "thumbnail-size", editor->thumbnail_size);
    if (folder->path)
        session_set_place(editor->session, folder->path, current ? current->path : NULL,
                          current ? current->version : 0);
    session_save(editor->session);
}

/* Undo must not change photos that are out of sight. */
static void change_folder(Editor *editor, const char *path)
{
    if (editor->folder->path)
        editor_remember(editor);
    entry_set(&editor->current, NULL);
    editor_develop(editor, NULL);
    undo_free(editor->undo);
    editor->undo = undo_new();
    folder_open(editor->folder, path);
}

static Entry *remembered_photo(const Editor *editor)
{
    Folder *folder = editor->folder;
    int version;
    g_autofree char *photo = session_get_photo(editor->session, folder->path, &version);
    Entry *entry = photo ? folder_entry(folder, photo, version) : NULL;
    if (entry)
        entry->was_listed = TRUE; /* so it goes if it is no longer */
    return entry;
}

void editor_open(Editor *editor, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const gboolean is_folder = g_file_test(whole, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(whole) : g_path_get_dirname(whole);
    const gboolean is_another = g_strcmp0(folder, editor->folder->path) != 0;
    if (is_another)
        change_folder(editor, folder);
    else
        folder_relist(editor->folder);
    if (!is_folder)
        entry_set(&editor->current, folder_entry(editor->folder, whole, 0));
    else if (is_another)
        entry_set(&editor->current, remembered_photo(editor));
    editor_set_mode(editor, is_folder ? MODE_GRID : MODE_DARKROOM);
}

const char *editor_why_empty(const Editor *editor)
{
    const Folder *folder = editor->folder;
    if (editor->current || (folder->path && !folder->is_listed))
        return NULL;
    return !folder->path          ? "Open a photo or a folder, or drop one here"
           : folder->entries->len ? "No photo passes the filter"
                                  : "This folder has no photos";
}

void browsing_begin(Editor *editor)
{
    Session *session = editor->session;
    editor->folder->sorting =
        (Sorting){session_get(session, "sort", 0, SORT_KEYS - 1, SORT_BY_NAME),
                  session_get(session, "reversed", 0, 1, FALSE)};
    editor->folder->has_subfolders = session_get(session, "subfolders", 0, 1, FALSE);
    editor->thumbnail_size =
        session_get(session, "thumbnail-size", SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL, 200);
    hub_listen(editor->hub, EVENT_FOLDER, follow_folder, editor, NULL);
    hub_listen(editor->hub, EVENT_FOLDER | EVENT_VIEW, wish_for_large_pictures, editor, NULL);
}
