#include "model/history.h"

#include <metol/measuring.h>

static void clear_step(void *data)
{
    Step *step = data;
    g_free(step->label);
    g_free(step->detail);
    g_clear_pointer(&step->edit, mt_edit_free);
}

static Step *step_at(const History *history, guint index)
{
    return &g_array_index(history->steps, Step, index);
}

static void append(History *history, const char *label)
{
    const Step step = {.label = g_utf8_make_valid(label, -1)};
    history->current = history->steps->len;
    history->revision++;
    g_array_append_val(history->steps, step);
}

History *history_new(mt_context *context, const mt_edit *opened)
{
    History *history = g_new(History, 1);
    *history = (History){.steps = g_array_new(FALSE, FALSE, sizeof(Step)),
                         .opened = mt_edit_copy(opened, context),
                         .context = context};
    g_array_set_clear_func(history->steps, clear_step);
    append(history, "original");
    g_auto(GStrv) modules = mt_edit_list_steps(opened);
    for (int i = 0; modules[i]; i++) {
        const mt_module_info *info = mt_context_module(context, modules[i], NULL);
        if (!mt_context_is_bookkeeping(context, modules[i])) /* that joins the step before */
            append(history, info ? info->label : modules[i]);
        step_at(history, history->current)->stored = i + 1;
    }
    step_at(history, history->current)->edit = mt_edit_copy(opened, context);
    history->first_new = history->current;
    return history;
}

void history_free(History *history)
{
    g_array_unref(history->steps);
    mt_edit_free(history->opened);
    g_free(history->open_key);
    g_free(history);
}

void history_add(History *history, const mt_edit *edit, const char *label, const char *key)
{
    if (!key || g_strcmp0(key, history->open_key) != 0) {
        history->first_new = MIN(history->first_new, history->current);
        g_array_set_size(history->steps, history->current + 1);
        append(history, label);
        history_seal(history);
        history->open_key = g_strdup(key);
    }
    Step *step = step_at(history, history->current);
    g_clear_pointer(&step->edit, mt_edit_free);
    step->edit = mt_edit_copy(edit, history->context);
    step->made_at = g_get_monotonic_time();
    step->is_described = FALSE;
    history->revision++;
}

void history_seal(History *history)
{
    g_clear_pointer(&history->open_key, g_free);
}

Step *history_step(const History *history, int offset)
{
    const guint index = history->current + offset;
    return index < history->steps->len ? step_at(history, index) : NULL;
}

/* The first of them is a change only if it is not the state that the sidecar was read in. */
GArray *history_new_steps(const History *history)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(mt_history_step));
    for (guint i = MIN(history->first_new, history->current); i <= history->current; i++) {
        const mt_history_step step = {.edit = step_at(history, i)->edit,
                                      .label = steps->len ? step_at(history, i)->label
                                                          : "another state"};
        g_array_append_val(steps, step);
    }
    return steps;
}

void history_restart(History *history)
{
    history->first_new = history->current;
    history_seal(history);
}

const mt_edit *history_edit_at(const History *history, guint index, GError **error)
{
    Step *step = step_at(history, index);
    if (!step->edit)
        step->edit = mt_edit_after_steps(history->opened, step->stored, error);
    return step->edit;
}

mt_edit *history_visit(History *history, guint index, GError **error)
{
    const mt_edit *edit = history_edit_at(history, index, error);
    if (!edit)
        return NULL;
    history->current = index;
    history_seal(history);
    return mt_edit_copy(edit, history->context);
}

void history_describe(History *history, guint index)
{
    Step *step = step_at(history, index);
    const mt_edit *before = index > 0 ? history_edit_at(history, index - 1, NULL) : NULL;
    const mt_edit *after = before ? history_edit_at(history, index, NULL) : NULL;
    g_free(step->detail);
    step->detail = after ? mt_edit_describe_change(before, after) : NULL;
    step->is_described = TRUE;
}
