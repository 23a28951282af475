#include "model/undo.h"

#include "model/action.h"

enum {
    MOST_ACTIONS = 200
};

struct Undo {
    GQueue done, undone; /* of Action; the next to turn is at the head */
    gint64 undone_at;
    GHashTable *times; /* by a closed photo's sidecar: when its steps were made, from the last */
};

Undo *undo_new(void)
{
    const Undo undo = {.times = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)g_array_unref)};
    return g_memdup2(&undo, sizeof undo);
}

void undo_free(Undo *undo)
{
    g_queue_clear_full(&undo->done, action_unref);
    g_queue_clear_full(&undo->undone, action_unref);
    g_hash_table_unref(undo->times);
    g_free(undo);
}

void undo_add(Undo *undo, Action *action)
{
    g_queue_clear_full(&undo->undone, action_unref);
    g_queue_push_head(&undo->done, action);
    if (undo->done.length > MOST_ACTIONS)
        action_unref(g_queue_pop_tail(&undo->done));
}

/* A step that has an action's time is a part of that action. */
static gboolean comes_first(const Action *action, const Step *step, gboolean forwards)
{
    return !step ||
           (forwards ? action_time(action) <= step->made_at : action_time(action) >= step->made_at);
}

void undo_step(Editor *editor, gboolean forwards)
{
    Undo *undo = editor->undo;
    Document *document = editor->document;
    const Step *step = document ? history_step(document->history, forwards ? 1 : 0) : NULL;
    if (document && history_step(document->history, 0)->made_at > undo->undone_at)
        g_queue_clear_full(&undo->undone, action_unref);
    GQueue *from = forwards ? &undo->undone : &undo->done;
    Action *action = g_queue_peek_head(from);
    if (action && comes_first(action, step, forwards)) {
        g_queue_push_head(forwards ? &undo->done : &undo->undone, g_queue_pop_head(from));
        action_turn(action, editor, forwards);
        undo->undone_at = g_get_monotonic_time();
    } else if (document) {
        document_go_to(document, document->history->current + (forwards ? 1 : -1));
    }
}

/* Each is a moment early, since the sidecar's steps need not be exactly these, and so must not be
 * taken for parts of actions. */
void undo_note_closing(Undo *undo, const Document *document)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (const Step *step;
         (step = history_step(document->history, -(int)times->len)) && step->made_at > 0;)
        g_array_append_vals(times, &(gint64){step->made_at - 1}, 1);
    if (times->len > 0)
        g_hash_table_insert(undo->times, g_strdup(document->store->path), g_steal_pointer(&times));
}

void undo_note_opening(Undo *undo, Document *document)
{
    const GArray *times = g_hash_table_lookup(undo->times, document->store->path);
    for (guint i = 0; times && i < MIN(times->len, document->history->current); i++)
        history_step(document->history, -(int)i)->made_at = g_array_index(times, gint64, i);
    g_hash_table_remove(undo->times, document->store->path);
}
