#include "model/action.h"

#include "model/undo.h"

struct Action {
    const ActionKind *kind;
    void *data;
    gint64 made_at;
    GPtrArray *entries;
    GMutex lock;          /* for the table */
    GHashTable *outcomes; /* by sidecar, for the photos that it has changed */
};

static void action_clear(void *data)
{
    Action *action = data;
    if (action->kind->free_data)
        action->kind->free_data(action->data);
    g_hash_table_unref(action->outcomes);
    g_ptr_array_unref(action->entries);
    g_mutex_clear(&action->lock);
}

void action_unref(void *action)
{
    g_atomic_rc_box_release_full(action, action_clear);
}

gint64 action_time(const Action *action)
{
    return action->made_at;
}

void action_record(Action *action, const Entry *entry, void *outcome)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&action->lock);
    g_hash_table_insert(action->outcomes, g_strdup(entry->sidecar), outcome);
}

void *action_outcome(Action *action, const Entry *entry)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&action->lock);
    return g_hash_table_lookup(action->outcomes, entry->sidecar);
}

/* ---- Passes ---- */

typedef struct {
    Pass pass;
    const Entry *done; /* the photo that has been dealt with as the open one, or NULL */
} Run;

static void run_free(void *data)
{
    Run *run = data;
    if (run->pass.scratch)
        run->pass.action->kind->free_scratch(run->pass.scratch);
    action_unref(run->pass.action);
    g_free(run);
}

static gboolean concerns(const Pass *pass, const Entry *entry)
{
    return pass->direction == FIRST_TIME || action_outcome(pass->action, entry);
}

static gboolean change_closed(const JobItem *item, void *data, GError **error)
{
    Run *run = data;
    return item->entry == run->done || !concerns(&run->pass, item->entry) ||
           run->pass.action->kind->change(&run->pass, item, error);
}

static gboolean is_same_version(const void *a, const void *b)
{
    return g_str_equal(((const Entry *)a)->sidecar, ((const Entry *)b)->sidecar);
}

static void change_open(Run *run, Editor *editor, GError **error)
{
    const Action *action = run->pass.action;
    guint index;
    if (!editor->document ||
        !g_ptr_array_find_with_equal_func(action->entries, editor->opened, is_same_version,
                                          &index) ||
        !action->kind->change_open || !concerns(&run->pass, editor->opened))
        return;
    document_refresh(editor->document);
    run->done = action->entries->pdata[index];
    action->kind->change_open(&run->pass, run->done, editor->document, error);
}

/* Returns whether a job does the rest. Culling must not wait, so one photo is changed at once if it
 * need not be opened, and no earlier change to it is on its way. */
static gboolean run_pass(Action *action, Editor *editor, Direction direction)
{
    const ActionKind *kind = action->kind;
    const char *const doing[] = {kind->doing, "Undoing", "Redoing"};
    const char *const done[] = {kind->done, "Undone for", "Redone for"};
    const Entry *first = action->entries->pdata[0];
    Run *run = g_new(Run, 1);
    *run = (Run){.pass = {g_atomic_rc_box_acquire(action), action->data, direction}};
    g_autoptr(GError) error = NULL;
    if (editor->document && !kind->change_open)
        document_flush(editor->document);
    change_open(run, editor, &error);
    const gboolean needs_job =
        action->entries->len > 1 ||
        (!run->done && (kind->opens_photos || jobs_are_changing(editor->jobs, first)));
    if (!needs_job && !error)
        change_closed(&(JobItem){.entry = first}, run, &error);
    notices_report(editor->notices, error);
    if (needs_job) {
        jobs_add(editor->jobs, &(Job){.doing = doing[direction],
                                      .done = done[direction],
                                      .entries = g_ptr_array_ref(action->entries),
                                      .effect = kind->effect,
                                      .opens_photos = kind->opens_photos,
                                      .allow_missing = TRUE,
                                      .work = change_closed,
                                      .data = run,
                                      .free_data = run_free});
        return TRUE;
    }
    g_autofree char *title = entry_title(first);
    if (!error && (direction != FIRST_TIME || kind->effect == JOB_MOVES_FILES))
        notices_say(editor->notices, NOTICE_PASSING, "%s %s", done[direction], title);
    run_free(run);
    if (kind->effect == JOB_MOVES_FILES)
        folder_relist(editor->folder);
    else
        folder_reread(editor->folder, first->sidecar);
    return FALSE;
}

void action_start(Editor *editor, const ActionKind *kind, GPtrArray *entries, void *data)
{
    if (editor->document) {
        document_refresh(editor->document);
        history_seal(editor->document->history);
    }
    Action *action = g_atomic_rc_box_new(Action);
    *action = (Action){
        .kind = kind,
        .data = data,
        .made_at = g_get_monotonic_time(),
        .entries = entries,
        .outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, kind->free_outcome),
    };
    g_mutex_init(&action->lock);
    if (entries->len > 0 && (run_pass(action, editor, FIRST_TIME) ||
                             (!kind->is_history && action_outcome(action, entries->pdata[0]))))
        undo_add(editor->undo, action);
    else
        action_unref(action);
}

void action_turn(Action *action, Editor *editor, gboolean forwards)
{
    run_pass(action, editor, forwards ? REDO : UNDO);
}
