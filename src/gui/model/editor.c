#include "model/editor.h"

#include "base/settings.h"
#include "model/browsing.h"
#include "model/snapshots.h"
#include "model/undo.h"

static void show_edit(void *data)
{
    const Editor *editor = data;
    if (editor->document)
        preview_show(editor->preview, editor->document->edit, editor->focus, editor->hidden_traits);
}

static void note_sidecar(void *data)
{
    const Editor *editor = data;
    if (editor->opened)
        folder_suspect(editor->folder, editor->opened->sidecar);
}

/* Not while a slider moves. The picture without a tool's hidden modules is not the photo's. */
static void offer_picture(void *data)
{
    const Editor *editor = data;
    const Frame *last = editor->preview->overviews[LAYER_AFTER];
    if (last && editor->document && !editor->document->is_unsaved && !editor->hidden_traits &&
        (editor->opened->facts.is_edited ||
         !thumbnails_get(editor->thumbnails, editor->opened, THUMBNAIL_STRIP)))
        thumbnails_offer(editor->thumbnails, editor->opened, last->surface);
}

/* The view has the processor first. */
static void refresh_map(void *data)
{
    const Editor *editor = data;
    if (preview_is_current(editor->preview))
        meter_refresh(editor->meter);
}

static void take_photo(const mt_photo *photo, const GError *failure, void *data)
{
    Editor *editor = data;
    g_autoptr(GError) error = failure ? g_error_copy(failure) : NULL;
    if (photo)
        editor->document = document_new(editor->notices, editor->context, photo, editor->path,
                                        editor->opened->version, &error);
    if (editor->document)
        undo_note_opening(editor->undo, editor->document);
    if (error)
        notices_say(editor->notices, NOTICE_PICTURE, "%s", error->message);
    meter_open(editor->meter, editor->document);
    show_edit(editor);
    hub_tell(editor->hub, EVENT_PHOTO);
}

static void close_photo(Editor *editor)
{
    Document *document = g_steal_pointer(&editor->document);
    meter_open(editor->meter, NULL);
    if (document) {
        document_flush(document);
        undo_note_closing(editor->undo, document);
        document_free(document);
    }
    for (NoticeKind kind = NOTICE_PICTURE; kind <= NOTICE_LIGHTROOM; kind++)
        notices_clear(editor->notices, kind);
}

void editor_develop(Editor *editor, Entry *entry)
{
    if (entry == editor->opened)
        return;
    close_photo(editor);
    entry_set(&editor->opened, entry);
    editor->path = entry ? entry->path : NULL;
    editor->armed = NULL;
    thumbnails_spare(editor->thumbnails, entry);
    preview_open(editor->preview, editor->path, take_photo, editor);
    hub_tell(editor->hub, EVENT_PHOTO);
}

void editor_set_display_profile(Editor *editor, GBytes *profile)
{
    GBytes *last = editor->preview->display_profile;
    if (last && profile ? g_bytes_equal(last, profile) : last == profile)
        return;
    thumbnails_set_display_profile(editor->thumbnails, profile);
    comparison_set_display_profile(editor->comparison, profile);
    preview_set_display_profile(editor->preview, profile);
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

Editor *editor_new(const mt_settings *given, GError **error)
{
    const mt_settings settings = editor_settings(given);
    /* The main thread only plans, and reads a few pixels. */
    const mt_settings own =
        editor_settings(&(mt_settings){"cpu", .threads = 1, .allow_missing = TRUE});
    g_autoptr(mt_context) context = mt_context_new(&own, error);
    Renderer *renderer = context ? renderer_new(&settings, error) : NULL;
    if (!renderer)
        return NULL;
    Editor *editor = g_new0(Editor, 1);
    editor->hub = hub_new();
    editor->notices = notices_new(editor->hub);
    editor->context = g_steal_pointer(&context);
    editor->folder = folder_new(editor->notices);
    editor->session = session_load();
    editor->comparison = comparison_new(editor->folder, editor->context, &settings);
    editor->thumbnails = thumbnails_new(editor->hub);
    editor->undo = undo_new();
    editor->snapshots = snapshots_new();
    editor->jobs = jobs_new(editor->folder, &settings);
    editor->preview = preview_new(editor->notices, editor->context, renderer);
    editor->meter = meter_new(editor->hub);
    hub_listen(editor->hub, EVENT_EDIT | EVENT_VIEW, show_edit, editor, NULL);
    hub_listen(editor->hub, EVENT_EDIT | EVENT_FOCUS | EVENT_VIEW | EVENT_FRAME | EVENT_MEASURED,
               refresh_map, editor, NULL);
    hub_listen(editor->hub, EVENT_SAVED | EVENT_SIDECAR, note_sidecar, editor, NULL);
    hub_listen(editor->hub, EVENT_SAVED | EVENT_FRAME | EVENT_FACTS, offer_picture, editor, NULL);
    browsing_begin(editor);
    return editor;
}

void editor_free(Editor *editor)
{
    close_photo(editor);
    jobs_free(editor->jobs);
    undo_free(editor->undo);
    snapshots_free(editor->snapshots);
    thumbnails_free(editor->thumbnails);
    comparison_free(editor->comparison);
    entry_set(&editor->opened, NULL);
    entry_set(&editor->current, NULL);
    folder_free(editor->folder);
    meter_free(editor->meter);
    g_key_file_unref(editor->session);
    preview_free(editor->preview);
    mt_context_free(editor->context);
    notices_free(editor->notices);
    hub_free(editor->hub);
    g_free(editor->focus);
    g_free(editor);
}
