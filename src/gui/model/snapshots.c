#include "model/snapshots.h"

struct Snapshots {
    GHashTable *lists; /* arrays of Snapshot, by sidecar */
    int taken;
};

static void snapshot_clear(void *data)
{
    g_free(((Snapshot *)data)->title);
    g_bytes_unref(((Snapshot *)data)->edit);
}

Snapshots *snapshots_new(void)
{
    const Snapshots snapshots = {
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref)};
    return g_memdup2(&snapshots, sizeof snapshots);
}

void snapshots_free(Snapshots *snapshots)
{
    g_hash_table_unref(snapshots->lists);
    g_free(snapshots);
}

static GArray *list_of(const Editor *editor)
{
    return editor->document ? g_hash_table_lookup(editor->snapshots->lists, editor->opened->sidecar)
                            : NULL;
}

const Snapshot *snapshot_at(const Editor *editor, int index)
{
    const GArray *list = list_of(editor);
    return list && (guint)index < list->len ? &g_array_index(list, Snapshot, index) : NULL;
}

void snapshot_take(Editor *editor)
{
    g_autoptr(GError) error = NULL;
    GBytes *edit = mt_sidecar_compose(editor->document->edit, NULL, &error);
    notices_report(editor->notices, error);
    if (!edit)
        return;
    if (!list_of(editor)) {
        GArray *list = g_array_new(FALSE, FALSE, sizeof(Snapshot));
        g_array_set_clear_func(list, snapshot_clear);
        g_hash_table_insert(editor->snapshots->lists, g_strdup(editor->opened->sidecar), list);
    }
    const Snapshot snapshot = {g_strdup_printf("#%d  %s", ++editor->snapshots->taken,
                                               history_step(editor->document->history, 0)->label),
                               edit};
    g_array_append_val(list_of(editor), snapshot);
    hub_tell(editor->hub, EVENT_VIEW);
}

static gboolean is_reference(const Editor *editor, int index)
{
    const Snapshot *snapshot = snapshot_at(editor, index);
    return snapshot && g_strcmp0(snapshot->title, editor->preview->reference_title) == 0;
}

void snapshot_remove(Editor *editor, int index)
{
    if (is_reference(editor, index))
        preview_compare_with(editor->preview, NULL, NULL);
    g_array_remove_index(list_of(editor), index);
    hub_tell(editor->hub, EVENT_VIEW);
}

gboolean snapshot_is_compared(const Editor *editor, int index)
{
    return editor->preview->shows_before && is_reference(editor, index);
}

static mt_edit *edit_at(const Editor *editor, int index)
{
    g_autoptr(GError) error = NULL;
    mt_edit *edit = mt_edit_parse(editor->context, editor->document->photo,
                                  snapshot_at(editor, index)->edit, "the snapshot", &error);
    notices_report(editor->notices, error);
    return edit;
}

void snapshot_compare(Editor *editor, int index)
{
    g_autoptr(mt_edit) edit = edit_at(editor, index);
    preview_compare_with(editor->preview, edit, snapshot_at(editor, index)->title);
}

void snapshot_restore(Editor *editor, int index)
{
    mt_edit *edit = edit_at(editor, index);
    if (!edit)
        return;
    document_replace(editor->document, edit, "snapshot restored");
    preview_compare_with(editor->preview, NULL, NULL);
}
