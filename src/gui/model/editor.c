#include "model/editor.h"

#include "model/undo.h"

static void show_edit(void *data)
{
    const Editor *editor = data;
    if (editor->document)
        preview_show(editor->preview, editor->document->edit, editor->focus, editor->hidden_traits);
}

static void note_rating(void *data)
{
    const Editor *editor = data;
    if (editor->document)
        folder_note_rating(editor->folder, editor->path, store_rating(editor->document->store));
}

static void take_photo(const mt_photo *photo, const GError *failure, void *data)
{
    Editor *editor = data;
    g_autoptr(GError) error = failure ? g_error_copy(failure) : NULL;
    if (photo)
        editor->document =
            document_new(editor->notices, editor->context, photo, editor->path, &error);
    if (editor->document)
        undo_note_opening(editor->undo, editor->document);
    if (error)
        notices_say(editor->notices, NOTICE_PICTURE, "%s", error->message);
    show_edit(editor);
    hub_tell(editor->hub, EVENT_PHOTO);
}

static void close_photo(Editor *editor)
{
    Document *document = g_steal_pointer(&editor->document);
    if (document) {
        const Frame *last = editor->preview->overviews[LAYER_AFTER];
        if (last)
            thumbnails_replace(editor->thumbnails, editor->path, last->surface);
        document_flush(document);
        undo_note_closing(editor->undo, document);
        document_free(document);
    }
    for (NoticeKind kind = NOTICE_PICTURE; kind <= NOTICE_INCOMPLETE; kind++)
        notices_clear(editor->notices, kind);
    g_clear_pointer(&editor->path, g_free);
}

static void open_photo(Editor *editor, const char *path)
{
    close_photo(editor);
    editor->path = g_strdup(path);
    editor->armed = NULL;
    preview_open(editor->preview, path, take_photo, editor);
    hub_tell(editor->hub, EVENT_PHOTO);
}

static void open_first(void *data)
{
    Editor *editor = data;
    if (!editor->path && editor->folder->shown->len > 0)
        open_photo(editor, folder_shown(editor->folder, 0)->path);
}

void editor_open(Editor *editor, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const gboolean is_folder = g_file_test(whole, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(whole) : g_path_get_dirname(whole);
    if (g_strcmp0(whole, editor->path) == 0)
        return;
    open_photo(editor, is_folder ? NULL : whole);
    /* Undo must not change photos that are out of sight. */
    if (g_strcmp0(folder, editor->folder->path) != 0) {
        undo_free(editor->undo);
        editor->undo = undo_new();
    }
    if (is_folder || g_strcmp0(folder, editor->folder->path) != 0)
        folder_open(editor->folder, folder);
}

void editor_focus(Editor *editor, const char *address)
{
    g_autofree char *before = editor->focus;
    editor->focus = g_strdup(address);
    editor->armed = NULL;
    if (g_strcmp0(before, editor->focus) != 0)
        editor->preview->shows_mask = FALSE;
    hub_tell(editor->hub, EVENT_FOCUS | EVENT_VIEW);
}

void editor_set_tool(Editor *editor, Tool *tool, mt_trait hidden_traits)
{
    editor->tool = tool;
    editor->hidden_traits = hidden_traits;
    hub_tell(editor->hub, EVENT_VIEW);
}

void editor_arm(Editor *editor, Tool *tool)
{
    editor->armed = tool;
    hub_tell(editor->hub, EVENT_VIEW);
}

Tool *editor_tool(const Editor *editor)
{
    return !editor->document ? NULL : editor->armed ? editor->armed : editor->tool;
}

Editor *editor_new(const mt_settings *settings, GError **error)
{
    /* The main thread only plans, and reads a few pixels. */
    g_autoptr(mt_context) context =
        mt_context_new(&(mt_settings){"cpu", .threads = 1, .allow_missing = TRUE}, error);
    Renderer *renderer = context ? renderer_new(settings, error) : NULL;
    if (!renderer)
        return NULL;
    Editor *editor = g_new0(Editor, 1);
    editor->hub = hub_new();
    editor->notices = notices_new(editor->hub);
    editor->context = g_steal_pointer(&context);
    editor->folder = folder_new(editor->notices);
    editor->thumbnails = thumbnails_new(editor->hub);
    editor->undo = undo_new();
    editor->jobs = jobs_new(editor->notices, settings);
    editor->preview = preview_new(editor->notices, editor->context, renderer);
    hub_listen(editor->hub, EVENT_EDIT | EVENT_VIEW, show_edit, editor, NULL);
    hub_listen(editor->hub, EVENT_FOLDER, open_first, editor, NULL);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_SIDECAR, note_rating, editor, NULL);
    return editor;
}

void editor_free(Editor *editor)
{
    close_photo(editor);
    jobs_free(editor->jobs);
    undo_free(editor->undo);
    thumbnails_free(editor->thumbnails);
    folder_free(editor->folder);
    preview_free(editor->preview);
    mt_context_free(editor->context);
    notices_free(editor->notices);
    hub_free(editor->hub);
    g_free(editor->focus);
    g_free(editor);
}
