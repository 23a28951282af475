/* Stars, labels and words, as an action. */
#include "model/action.h"
#include "model/chosen.h"

/* Where each text lies in annotations, and in a change to them. */
#define TEXT(name) {offsetof(mt_annotations, name), offsetof(mt_annotation_change, name)}
static const struct {
    gsize noted, changed;
} texts[] = {TEXT(title), TEXT(description), TEXT(creator), TEXT(rights), TEXT(version_name)};

static const char *text_in(const mt_annotations *notes, gsize index)
{
    return G_STRUCT_MEMBER(char *, notes, texts[index].noted);
}

static const char **text_of(mt_annotation_change *change, gsize index)
{
    return &G_STRUCT_MEMBER(const char *, change, texts[index].changed);
}

static mt_annotation_change *change_copy(const mt_annotation_change *change)
{
    mt_annotation_change *copy = g_memdup2(change, sizeof *change);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        *text_of(copy, i) = g_strdup(*text_of(copy, i));
    copy->add_keywords = (const char *const *)g_strdupv((char **)change->add_keywords);
    copy->remove_keywords = (const char *const *)g_strdupv((char **)change->remove_keywords);
    return copy;
}

static void change_free(void *data)
{
    mt_annotation_change *change = data;
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free((char *)*text_of(change, i));
    g_strfreev((char **)change->add_keywords);
    g_strfreev((char **)change->remove_keywords);
    g_free(change);
}

char **keywords_without(char *const *keywords, char *const *others)
{
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();
    for (; *keywords; keywords++)
        if (!g_strv_contains((const char *const *)others, *keywords))
            g_strv_builder_add(rest, *keywords);
    return g_strv_builder_end(rest);
}

/* ---- One photo ---- */

typedef struct {
    mt_annotations *before, *after;
} Outcome;

static void outcome_free(void *data)
{
    Outcome *outcome = data;
    mt_annotations_free(outcome->before);
    mt_annotations_free(outcome->after);
    g_free(outcome);
}

static gboolean fail_as_changed(const char *what, GError **error)
{
    g_set_error(error, MT_ERROR, MT_ERROR_OUTPUT, "its %s were changed elsewhere in the meantime",
                what);
    return FALSE;
}

/* Changes only what differs between `from` and `to`. */
static gboolean turn(Store *store, const mt_annotations *now, const mt_annotations *from,
                     const mt_annotations *to, GError **error)
{
    g_auto(GStrv) added = keywords_without(to->keywords, from->keywords),
                  removed = keywords_without(from->keywords, to->keywords);
    mt_annotation_change change = {.sets_rating = from->rating != to->rating,
                                   .rating = to->rating,
                                   .add_labels = to->labels & ~from->labels,
                                   .remove_labels = from->labels & ~to->labels,
                                   .add_keywords = (const char *const *)added,
                                   .remove_keywords = (const char *const *)removed};
    if (change.sets_rating && now->rating != from->rating && now->rating != to->rating)
        return fail_as_changed("stars", error);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *start = text_in(from, i), *goal = text_in(to, i), *found = text_in(now, i);
        if (g_str_equal(start, goal))
            continue;
        if (!g_str_equal(found, start) && !g_str_equal(found, goal))
            return fail_as_changed("texts", error);
        *text_of(&change, i) = goal;
    }
    return store_annotate(store, &change, error);
}

static gboolean annotate(Pass *pass, const Entry *entry, Store *store, GError **error)
{
    g_autoptr(mt_metadata) file = mt_metadata_read(entry->path, NULL);
    g_autoptr(mt_annotations) now = mt_annotations_read(store_contents(store), file);
    if (pass->direction != FIRST_TIME) {
        const Outcome *done = action_outcome(pass->action, entry);
        return pass->direction == UNDO ? turn(store, now, done->after, done->before, error)
                                       : turn(store, now, done->before, done->after, error);
    }
    if (!store_annotate(store, pass->data, error))
        return FALSE;
    const Outcome outcome = {g_steal_pointer(&now),
                             mt_annotations_read(store_contents(store), file)};
    action_record(pass->action, entry, g_memdup2(&outcome, sizeof outcome));
    return TRUE;
}

static gboolean annotate_closed(Pass *pass, const JobItem *item, GError **error)
{
    g_autoptr(Store) store = store_open(item->entry->path, item->entry->version);
    return annotate(pass, item->entry, store, error);
}

static gboolean annotate_open(Pass *pass, const Entry *entry, Document *document, GError **error)
{
    return annotate(pass, entry, document->store, error);
}

/* ---- Many ---- */

void entries_annotate(Editor *editor, GPtrArray *entries, const mt_annotation_change *change)
{
    static const ActionKind kind = {.doing = "Marking",
                                    .done = "Marked",
                                    .change = annotate_closed,
                                    .change_open = annotate_open,
                                    .free_data = change_free,
                                    .free_outcome = outcome_free};
    action_start(editor, &kind, g_ptr_array_ref(entries), change_copy(change));
}

void chosen_annotate(Editor *editor, const mt_annotation_change *change)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(editor);
    entries_annotate(editor, chosen, change);
}

void chosen_rate(Editor *editor, int rating)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(editor);
    gboolean is_undone = ABS(rating) == 1;
    for (guint i = 0; i < chosen->len; i++)
        is_undone &= ((Entry *)chosen->pdata[i])->facts.rating == rating;
    entries_annotate(
        editor, chosen,
        &(mt_annotation_change){.sets_rating = TRUE, .rating = is_undone ? 0 : rating});
}

void chosen_toggle_label(Editor *editor, mt_label label)
{
    g_autoptr(GPtrArray) chosen = editor_chosen(editor);
    mt_label shared = label;
    for (guint i = 0; i < chosen->len; i++)
        shared &= ((Entry *)chosen->pdata[i])->facts.labels;
    entries_annotate(
        editor, chosen,
        &(mt_annotation_change){.add_labels = label & ~shared, .remove_labels = shared});
}
