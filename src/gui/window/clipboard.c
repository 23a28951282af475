/* Copying an edit, and pasting it. */
#include "panels/module_chooser.h"
#include "window/window.h"

static void keep(Window *window, const mt_photo *photo, const mt_edit *edit, GError **error)
{
    GBytes *sidecar = mt_sidecar_compose(edit, NULL, error);
    if (!sidecar)
        return;
    clipboard_clear(&window->clipboard);
    const CopiedEdit copied = {sidecar, g_strdup(window->editor->current->path),
                               g_strdup(mt_photo_get_info(photo)->model)};
    window->clipboard = (Clipboard){copied, mt_edit_list_pastable(edit)};
}

/* An edit's defaults depend on its photo, so that has to be opened. */
static void keep_closed(Window *window, const Entry *entry, GError **error)
{
    mt_context *context = window->editor->context;
    g_autoptr(mt_photo) photo = mt_photo_open(context, entry->path, error);
    g_autoptr(Store) store = store_open(entry->path, entry->version);
    g_autoptr(mt_edit) edit = photo ? store_read(store, context, photo, error) : NULL;
    if (edit)
        keep(window, photo, edit, error);
}

void clipboard_copy(Window *window)
{
    const Editor *editor = window->editor;
    g_autoptr(GError) error = NULL;
    if (!editor->current)
        return;
    if (editor->document)
        keep(window, editor->document->photo, editor->document->edit, &error);
    else
        keep_closed(window, editor->current, &error);
    notices_report(editor->notices, error);
    if (!error)
        notices_say(editor->notices, NOTICE_PASSING, "Copied the edit of %s",
                    editor->current->name);
}

void clipboard_paste(Window *window, gboolean with_choice)
{
    Editor *editor = window->editor;
    const Clipboard *clipboard = &window->clipboard;
    g_autofree char *title = window_count_chosen(window, "Paste onto");
    const ModuleQuestion question = {title, "Paste", clipboard->instances, TRUE};
    ModuleChoice choice = {0};
    if (!clipboard->copied.sidecar)
        notices_say(editor->notices, NOTICE_PASSING, "Copy an edit first");
    else if (!with_choice || module_chooser_run(GTK_WIDGET(window->widget), &question, &choice))
        chosen_paste(editor, &clipboard->copied, with_choice ? &choice : NULL);
    g_strfreev(choice.addresses);
}

void clipboard_clear(Clipboard *clipboard)
{
    copied_edit_clear(&clipboard->copied);
    g_clear_pointer(&clipboard->instances, g_ptr_array_unref);
}
