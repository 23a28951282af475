/* A pasted edit or a style, as an action. */
#include <string.h>

#include "model/action.h"
#include "model/chosen.h"

enum {
    BEFORE,
    AFTER
};

typedef struct {
    CopiedEdit copied; /* to paste, unless there is a style */
    char *style;
    gboolean has_choice;
    ModuleChoice choice;
} Paste;

typedef struct {
    GBytes *sidecars[2]; /* NULL for none */
    gboolean had_file;   /* and not just another program's, under another name */
} Outcome;

void copied_edit_clear(CopiedEdit *copied)
{
    g_clear_pointer(&copied->sidecar, g_bytes_unref);
    g_clear_pointer(&copied->photo, g_free);
    g_clear_pointer(&copied->camera, g_free);
}

static void paste_free(void *data)
{
    Paste *paste = data;
    copied_edit_clear(&paste->copied);
    g_free(paste->style);
    g_strfreev(paste->choice.addresses);
    g_free(paste);
}

static void outcome_free(void *data)
{
    Outcome *outcome = data;
    g_bytes_unref(outcome->sidecars[BEFORE]);
    g_bytes_unref(outcome->sidecars[AFTER]);
    g_free(outcome);
}

static const char *label_of(const Paste *paste)
{
    return paste->style ? paste->style : "pasted edit";
}

static void record(const Pass *pass, const Entry *entry, Outcome outcome)
{
    for (int when = BEFORE; when <= AFTER; when++)
        if (outcome.sidecars[when])
            g_bytes_ref(outcome.sidecars[when]);
    action_record(pass->action, entry, g_memdup2(&outcome, sizeof outcome));
}

/* ---- The first time ---- */

/* Another camera's white balance can only be read with that camera's photo. */
static gboolean needs_origin(const Paste *paste, mt_context *context, const mt_photo *photo)
{
    if (g_strcmp0(paste->copied.camera, mt_photo_get_info(photo)->model) == 0)
        return FALSE;
    for (char **address = paste->choice.addresses; address && *address; address++) {
        g_autofree char *name = g_strndup(*address, strcspn(*address, ":"));
        const mt_module_info *module = mt_context_module(context, name, NULL);
        if (module && module->roles.gains)
            return TRUE;
    }
    return FALSE;
}

static gboolean apply(const Paste *paste, mt_context *context, const mt_photo *photo, mt_edit *edit,
                      GError **error)
{
    const char *const *chosen = (const char *const *)paste->choice.addresses;
    if (paste->style && paste->has_choice)
        return mt_edit_apply_style_chosen(edit, paste->style, chosen, paste->choice.mode, error);
    if (paste->style)
        return mt_edit_apply_style(edit, paste->style, MT_STYLE_MERGE, error);
    const CopiedEdit *copied = &paste->copied;
    g_autoptr(mt_photo) origin = NULL;
    if (needs_origin(paste, context, photo) &&
        !(origin = mt_photo_open(context, copied->photo, error)))
        return FALSE;
    g_autoptr(mt_edit) from =
        mt_edit_parse(context, origin ? origin : photo, copied->sidecar, "the copy", error);
    if (from && paste->has_choice)
        mt_edit_paste_chosen(edit, from, chosen, paste->choice.mode);
    else if (from)
        mt_edit_paste(edit, from);
    return from != NULL;
}

static gboolean paste_closed(Pass *pass, const JobItem *item, GError **error)
{
    g_autoptr(mt_photo) photo = mt_photo_open(item->context, item->entry->path, error);
    g_autoptr(Store) store = store_open(item->entry->path, item->entry->version);
    g_autoptr(mt_edit) edit = photo ? store_read(store, item->context, photo, error) : NULL;
    g_autoptr(mt_edit) before = edit ? mt_edit_copy(edit, item->context) : NULL;
    if (!edit || !apply(pass->data, item->context, photo, edit, error))
        return FALSE;
    if (mt_edit_equal(edit, before))
        return TRUE;
    const gboolean had_file = store->seen != NULL;
    const mt_history_step step = {.edit = edit, .label = label_of(pass->data)};
    if (!store_write(store, &step, 1, error))
        return FALSE;
    record(pass, item->entry,
           (Outcome){.sidecars = {store->base, store->seen}, .had_file = had_file});
    return TRUE;
}

static gboolean paste_open(Pass *pass, const Entry *entry, Document *document, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_copy(document->edit, document->context);
    if (!apply(pass->data, document->context, document->photo, edit, error))
        return FALSE;
    if (mt_edit_equal(edit, document->edit))
        return TRUE;
    g_autoptr(GBytes) before = document_sidecar(document, NULL);
    const gboolean had_file = document->store->seen != NULL;
    document_replace(document, g_steal_pointer(&edit), label_of(pass->data));
    history_step(document->history, 0)->made_at = action_time(pass->action);
    g_autoptr(GBytes) after = document_sidecar(document, NULL);
    record(pass, entry, (Outcome){.sidecars = {before, after}, .had_file = had_file});
    return TRUE;
}

/* ---- Undoing and redoing ---- */

static int goal_of(const Pass *pass)
{
    return pass->direction == UNDO ? BEFORE : AFTER;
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
static gboolean turn_closed(Pass *pass, const JobItem *item, GError **error)
{
    const int to = goal_of(pass);
    const Outcome *outcome = action_outcome(pass->action, item->entry);
    g_autoptr(Store) store = store_open(item->entry->path, item->entry->version);
    if (is_same(store_contents(store), outcome->sidecars[!to]))
        return store_replace(store, to == AFTER || outcome->had_file ? outcome->sidecars[to] : NULL,
                             error);
    g_autoptr(mt_photo) photo = mt_photo_open(item->context, item->entry->path, error);
    g_autoptr(mt_edit) now = photo ? store_read(store, item->context, photo, error) : NULL;
    g_autoptr(mt_edit) edit = now ? turned(outcome, to, item->context, photo, now, error) : NULL;
    const mt_history_step step = {.edit = edit,
                                  .label = to == AFTER ? label_of(pass->data) : "undone"};
    return edit && store_write(store, &step, 1, error);
}

/* Where the action is a step of the photo's history, it moves along that history. */
static gboolean turn_open(Pass *pass, const Entry *entry, Document *document, GError **error)
{
    const int to = goal_of(pass);
    const Outcome *outcome = action_outcome(pass->action, entry);
    History *history = document->history;
    Step *step = history_step(history, to == AFTER ? 1 : 0);
    if (to == BEFORE && history->current > 0 && !document->is_unsaved &&
        is_same(store_contents(document->store), outcome->sidecars[AFTER]))
        step->made_at = action_time(pass->action);
    if (step && step->made_at == action_time(pass->action)) {
        document_go_to(document, history->current + (to == AFTER ? 1 : -1));
        return TRUE;
    }
    mt_edit *edit = turned(outcome, to, document->context, document->photo, document->edit, error);
    const guint current = history->current;
    if (edit)
        document_replace(document, edit, to == AFTER ? label_of(pass->data) : "undone");
    if (history->current != current)
        history_step(history, 0)->made_at = 0; /* so that the next undo goes further back */
    return edit != NULL;
}

/* ---- The action ---- */

static gboolean change_closed(Pass *pass, const JobItem *item, GError **error)
{
    return (pass->direction == FIRST_TIME ? paste_closed : turn_closed)(pass, item, error);
}

static gboolean change_open(Pass *pass, const Entry *entry, Document *document, GError **error)
{
    return (pass->direction == FIRST_TIME ? paste_open : turn_open)(pass, entry, document, error);
}

static void start(Editor *editor, Paste paste, const ModuleChoice *choice)
{
    static const ActionKind kind = {.doing = "Changing",
                                    .done = "Changed",
                                    .opens_photos = TRUE,
                                    .is_history = TRUE,
                                    .change = change_closed,
                                    .change_open = change_open,
                                    .free_data = paste_free,
                                    .free_outcome = outcome_free};
    paste.has_choice = choice != NULL;
    if (choice)
        paste.choice = (ModuleChoice){g_strdupv(choice->addresses), choice->mode};
    action_start(editor, &kind, editor_chosen(editor), g_memdup2(&paste, sizeof paste));
}

void chosen_paste(Editor *editor, const CopiedEdit *copied, const ModuleChoice *choice)
{
    const CopiedEdit own = {g_bytes_ref(copied->sidecar), g_strdup(copied->photo),
                            g_strdup(copied->camera)};
    start(editor, (Paste){.copied = own}, choice);
}

void chosen_apply_style(Editor *editor, const char *style, const ModuleChoice *choice)
{
    start(editor, (Paste){.style = g_strdup(style)}, choice);
}
