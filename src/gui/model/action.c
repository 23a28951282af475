#include "model/action.h"

enum {
    BEFORE,
    AFTER
};

/* What an action did to one photo. */
typedef struct {
    int ratings[2];
    GBytes *sidecars[2]; /* NULL for none */
    gboolean had_file;   /* and not just another program's, under another name */
} Outcome;

struct Action {
    Change change;
    gint64 made_at;
    char **paths;
    Folder *folder;
    GMutex lock;          /* for the table; its values never change */
    GHashTable *outcomes; /* by path, for the photos that it has changed */
};

static void outcome_free(void *data)
{
    Outcome *outcome = data;
    g_bytes_unref(outcome->sidecars[BEFORE]);
    g_bytes_unref(outcome->sidecars[AFTER]);
    g_free(outcome);
}

static void action_clear(void *data)
{
    Action *action = data;
    g_bytes_unref(action->change.sidecar);
    g_free(action->change.style);
    g_strfreev(action->paths);
    g_hash_table_unref(action->outcomes);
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

static gboolean is_rating(const Action *action)
{
    return !action->change.sidecar && !action->change.style;
}

static const char *label_of(const Action *action)
{
    return action->change.style ? action->change.style : "pasted edit";
}

static void record(Action *action, const char *path, Outcome outcome)
{
    for (int when = BEFORE; when <= AFTER; when++)
        if (outcome.sidecars[when])
            g_bytes_ref(outcome.sidecars[when]);
    g_mutex_lock(&action->lock);
    g_hash_table_insert(action->outcomes, g_strdup(path), g_memdup2(&outcome, sizeof outcome));
    g_mutex_unlock(&action->lock);
}

static const Outcome *outcome_for(Action *action, const char *path)
{
    g_mutex_lock(&action->lock);
    const Outcome *outcome = g_hash_table_lookup(action->outcomes, path);
    g_mutex_unlock(&action->lock);
    return outcome;
}

/* ---- Stars ---- */

typedef struct {
    Folder *folder;
    char *path;
    int rating;
} Rating;

static gboolean note_rating(void *data)
{
    const Rating *rating = data;
    folder_note_rating(rating->folder, rating->path, rating->rating);
    return G_SOURCE_REMOVE;
}

static void rating_free(void *data)
{
    g_free(((Rating *)data)->path);
    g_free(data);
}

static gboolean put_rating(Action *action, Store *store, const char *path, int rating,
                           GError **error)
{
    if (!store_rate(store, rating, error))
        return FALSE;
    if (g_main_context_is_owner(NULL)) {
        folder_note_rating(action->folder, path, rating);
        return TRUE;
    }
    const Rating done = {.folder = action->folder, .path = g_strdup(path), .rating = rating};
    g_idle_add_full(G_PRIORITY_DEFAULT, note_rating, g_memdup2(&done, sizeof done), rating_free);
    return TRUE;
}

static gboolean rate(Action *action, Store *store, const char *path, GError **error)
{
    const Outcome outcome = {.ratings = {store_rating(store), action->change.rating}};
    if (!put_rating(action, store, path, action->change.rating, error))
        return FALSE;
    record(action, path, outcome);
    return TRUE;
}

static gboolean turn_rating(Action *action, Store *store, const char *path, int to, GError **error)
{
    const int *ratings = outcome_for(action, path)->ratings, now = store_rating(store);
    if (now == ratings[BEFORE] || now == ratings[AFTER])
        return put_rating(action, store, path, ratings[to], error);
    g_set_error(error, MT_ERROR, MT_ERROR_OUTPUT,
                "its stars were changed elsewhere in the meantime");
    return FALSE;
}

/* ---- Edits ---- */

static gboolean apply(const Change *change, mt_context *context, const mt_photo *photo,
                      mt_edit *edit, GError **error)
{
    if (change->style)
        return mt_edit_apply_style(edit, change->style, MT_STYLE_MERGE, error);
    g_autoptr(mt_edit) from = mt_edit_parse(context, photo, change->sidecar, "the copy", error);
    if (from)
        mt_edit_paste(edit, from);
    return from != NULL;
}

static gboolean change_closed(Action *action, const JobItem *item, GError **error)
{
    g_autoptr(mt_photo) photo = mt_photo_open(item->context, item->path, error);
    g_autoptr(Store) store = store_open(item->path);
    g_autoptr(mt_edit) edit = photo ? store_read(store, item->context, photo, error) : NULL;
    g_autoptr(mt_edit) before = edit ? mt_edit_copy(edit, item->context) : NULL;
    if (!edit || !apply(&action->change, item->context, photo, edit, error))
        return FALSE;
    if (mt_edit_equal(edit, before))
        return TRUE;
    const gboolean had_file = store->seen != NULL;
    if (!store_write(store, &(mt_history_step){.edit = edit, .label = label_of(action)}, 1, error))
        return FALSE;
    record(action, item->path,
           (Outcome){.sidecars = {store->base, store->seen}, .had_file = had_file});
    return TRUE;
}

static gboolean change_open(Action *action, Document *document, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_copy(document->edit, document->context);
    if (!apply(&action->change, document->context, document->photo, edit, error))
        return FALSE;
    if (mt_edit_equal(edit, document->edit))
        return TRUE;
    g_autoptr(GBytes) before = document_sidecar(document, NULL);
    const gboolean had_file = document->store->seen != NULL;
    document_replace(document, g_steal_pointer(&edit), label_of(action));
    history_step(document->history, 0)->made_at = action->made_at;
    g_autoptr(GBytes) after = document_sidecar(document, NULL);
    record(action, document->path, (Outcome){.sidecars = {before, after}, .had_file = had_file});
    return TRUE;
}

static gboolean is_same(GBytes *a, GBytes *b)
{
    return a && b ? g_bytes_equal(a, b) : a == b;
}

/* `edit` with the outcome taken back, or put back. */
static mt_edit *turned(const Outcome *outcome, int to, mt_context *context, const mt_photo *photo,
                       const mt_edit *edit, GError **error)
{
    g_autoptr(mt_edit) start = mt_edit_parse(context, photo, outcome->sidecars[!to], "", error);
    g_autoptr(mt_edit) goal =
        start ? mt_edit_parse(context, photo, outcome->sidecars[to], "", error) : NULL;
    return goal ? mt_edit_merge(start, goal, edit, error) : NULL;
}

/* A sidecar that nothing has touched since becomes the very file that it was. */
static gboolean turn_closed(Action *action, const JobItem *item, int to, GError **error)
{
    const Outcome *outcome = outcome_for(action, item->path);
    g_autoptr(Store) store = store_open(item->path);
    if (is_same(store_contents(store), outcome->sidecars[!to]))
        return store_replace(store, to == AFTER || outcome->had_file ? outcome->sidecars[to] : NULL,
                             error);
    g_autoptr(mt_photo) photo = mt_photo_open(item->context, item->path, error);
    g_autoptr(mt_edit) now = photo ? store_read(store, item->context, photo, error) : NULL;
    g_autoptr(mt_edit) edit = now ? turned(outcome, to, item->context, photo, now, error) : NULL;
    const mt_history_step step = {.edit = edit, .label = to == AFTER ? label_of(action) : "undone"};
    return edit && store_write(store, &step, 1, error);
}

/* Where the action is a step of the photo's history, it moves along that history. */
static gboolean turn_open(Action *action, Document *document, int to, GError **error)
{
    const Outcome *outcome = outcome_for(action, document->path);
    History *history = document->history;
    Step *step = history_step(history, to == AFTER ? 1 : 0);
    if (to == BEFORE && history->current > 0 && !document->is_unsaved &&
        is_same(store_contents(document->store), outcome->sidecars[AFTER]))
        step->made_at = action->made_at;
    if (step && step->made_at == action->made_at) {
        document_go_to(document, history->current + (to == AFTER ? 1 : -1));
        return TRUE;
    }
    mt_edit *edit = turned(outcome, to, document->context, document->photo, document->edit, error);
    const guint current = history->current;
    if (edit)
        document_replace(document, edit, to == AFTER ? label_of(action) : "undone");
    if (history->current != current)
        history_step(history, 0)->made_at = 0; /* so that the next undo goes further back */
    return edit != NULL;
}

/* ---- All the photos ---- */

typedef enum {
    FIRST_TIME,
    UNDO,
    REDO
} Direction;

typedef struct {
    Action *action;
    Direction direction;
    char *done; /* the photo that has been dealt with as the open one, or NULL */
} Pass;

static void pass_free(void *data)
{
    Pass *pass = data;
    action_unref(pass->action);
    g_free(pass->done);
    g_free(pass);
}

static gboolean pass_open(const Pass *pass, Document *document, GError **error)
{
    Action *action = pass->action;
    const int to = pass->direction == UNDO ? BEFORE : AFTER;
    document_refresh(document);
    if (pass->direction == FIRST_TIME)
        return is_rating(action) ? rate(action, document->store, document->path, error)
                                 : change_open(action, document, error);
    return is_rating(action) ? turn_rating(action, document->store, document->path, to, error)
                             : turn_open(action, document, to, error);
}

static gboolean pass_closed(const JobItem *item, void *data, GError **error)
{
    const Pass *pass = data;
    Action *action = pass->action;
    const int to = pass->direction == UNDO ? BEFORE : AFTER;
    const gboolean is_first = pass->direction == FIRST_TIME;
    if (g_strcmp0(item->path, pass->done) == 0 || (!is_first && !outcome_for(action, item->path)))
        return TRUE;
    if (!is_rating(action))
        return is_first ? change_closed(action, item, error) : turn_closed(action, item, to, error);
    g_autoptr(Store) store = store_open(item->path);
    return is_first ? rate(action, store, item->path, error)
                    : turn_rating(action, store, item->path, to, error);
}

/* Returns whether a job does the rest. Culling is quicker than opening, so one photo is rated at
 * once even if it is not yet open. */
static gboolean run(Action *action, Editor *editor, Direction direction)
{
    static const char *const doing[] = {"Changing", "Undoing", "Redoing"};
    static const char *const done[] = {"Changed", "Undone for", "Redone for"};
    Pass pass = {.action = action, .direction = direction};
    g_autoptr(GError) error = NULL;
    const gboolean has_open = editor->document &&
                              g_strv_contains((const char *const *)action->paths, editor->path) &&
                              (direction == FIRST_TIME || outcome_for(action, editor->path));
    const gboolean needs_job = action->paths[1] || !(has_open || is_rating(action));
    if (has_open)
        pass_open(&pass, editor->document, &error);
    else if (!needs_job)
        pass_closed(&(JobItem){.path = action->paths[0]}, &pass, &error);
    notices_report(editor->notices, error);
    if (!needs_job) {
        g_autofree char *name = g_filename_display_basename(action->paths[0]);
        if (!error && direction != FIRST_TIME)
            notices_say(editor->notices, NOTICE_PASSING, "%s %s", done[direction], name);
        return FALSE;
    }

    const gboolean rates = is_rating(action) && direction == FIRST_TIME;
    pass.action = g_atomic_rc_box_acquire(action);
    pass.done = has_open ? g_strdup(editor->path) : NULL;
    jobs_add(editor->jobs, &(Job){.doing = rates ? "Rating" : doing[direction],
                                  .done = rates ? "Rated" : done[direction],
                                  .paths = g_strdupv(action->paths),
                                  .allow_missing = TRUE,
                                  .work = pass_closed,
                                  .data = g_memdup2(&pass, sizeof pass),
                                  .free_data = pass_free});
    return TRUE;
}

Action *action_start(Editor *editor, Change change)
{
    if (editor->document) {
        document_refresh(editor->document);
        history_seal(editor->document->history);
    }
    Action *action = g_atomic_rc_box_new(Action);
    *action = (Action){
        .change = change,
        .made_at = g_get_monotonic_time(),
        .paths = folder_chosen(editor->folder, editor->path),
        .folder = editor->folder,
        .outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, outcome_free),
    };
    g_mutex_init(&action->lock);
    if (action->paths[0] && (run(action, editor, FIRST_TIME) ||
                             (is_rating(action) && outcome_for(action, action->paths[0]))))
        return action;
    action_unref(action);
    return NULL;
}

void action_turn(Action *action, Editor *editor, gboolean forwards)
{
    run(action, editor, forwards ? REDO : UNDO);
}
