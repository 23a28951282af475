/* Making and removing versions, as actions. Each is the other's undoing. */
#include "model/action.h"
#include "model/chosen.h"

typedef struct {
    int version;
    GBytes *sidecar; /* as it was when it was last removed */
} Outcome;

static void outcome_free(void *data)
{
    g_bytes_unref(((Outcome *)data)->sidecar);
    g_free(data);
}

static gboolean take_away(const char *photo, Outcome *outcome, GError **error)
{
    g_autofree char *path = mt_sidecar_path(photo, outcome->version);
    g_autoptr(GBytes) sidecar = mt_sidecar_file(path, error);
    if (!sidecar || !mt_sidecar_remove_version(photo, outcome->version, error))
        return FALSE;
    g_bytes_unref(outcome->sidecar);
    outcome->sidecar = g_steal_pointer(&sidecar);
    return TRUE;
}

static gboolean bring_back(const char *photo, const Outcome *outcome, GError **error)
{
    g_autofree char *path = mt_sidecar_path(photo, outcome->version);
    return !outcome->sidecar || mt_sidecar_replace(path, NULL, outcome->sidecar, error);
}

static gboolean turn(Pass *pass, const Entry *entry, gboolean removes, GError **error)
{
    Outcome *outcome = action_outcome(pass->action, entry);
    return removes ? take_away(entry->path, outcome, error)
                   : bring_back(entry->path, outcome, error);
}

/* The action's data is the number of the last version that it has made. */
static gboolean add(Pass *pass, const JobItem *item, GError **error)
{
    const Entry *entry = item->entry;
    if (pass->direction != FIRST_TIME)
        return turn(pass, entry, pass->direction == UNDO, error);
    g_autoptr(Store) store = store_open(entry->path, entry->version);
    if (store->fault) {
        g_propagate_error(error, g_error_copy(store->fault));
        return FALSE;
    }
    const Outcome made = {mt_sidecar_add_version(entry->path, store_contents(store), NULL, error)};
    if (made.version)
        action_record(pass->action, entry, g_memdup2(&made, sizeof made));
    g_atomic_int_set((int *)pass->data, made.version);
    return made.version != 0;
}

static gboolean remove_one(Pass *pass, const JobItem *item, GError **error)
{
    const Entry *entry = item->entry;
    if (pass->direction != FIRST_TIME)
        return turn(pass, entry, pass->direction == REDO, error);
    Outcome removed = {entry->version};
    if (!take_away(entry->path, &removed, error))
        return FALSE;
    action_record(pass->action, entry, g_memdup2(&removed, sizeof removed));
    return TRUE;
}

void chosen_add_version(Editor *editor)
{
    static const ActionKind kind = {.doing = "Duplicating",
                                    .done = "Made a new version of",
                                    .effect = JOB_MOVES_FILES,
                                    .change = add,
                                    .free_data = g_atomic_rc_box_release,
                                    .free_outcome = outcome_free};
    g_autoptr(GPtrArray) chosen = editor_chosen(editor);
    int *made = g_atomic_rc_box_new0(int);
    action_start(editor, &kind, g_ptr_array_ref(chosen), g_atomic_rc_box_acquire(made));
    const int version = g_atomic_int_get(made);
    g_atomic_rc_box_release(made);
    if (chosen->len == 1 && version) {
        selection_set_all(editor->folder, FALSE);
        editor_go(editor, folder_entry(editor->folder, ((Entry *)chosen->pdata[0])->path, version));
    }
}

void entries_remove_version(Editor *editor, GPtrArray *entries)
{
    static const ActionKind kind = {.doing = "Removing version",
                                    .done = "Removed a version of",
                                    .effect = JOB_MOVES_FILES,
                                    .change = remove_one,
                                    .free_outcome = outcome_free};
    action_start(editor, &kind, g_ptr_array_ref(entries), NULL);
}
