#include "edits.h"

#include <metol/measuring.h>

#include "database.h"
#include "preferences.h"

static gboolean has_history(const mt_edit *edit)
{
    g_auto(GStrv) steps = mt_edit_list_steps(edit);
    return steps[0] != NULL;
}

/* The stars and keywords of a sidecar without an edit are kept. */
static mt_edit *edit_from_library(mt_context *context, const mt_photo *photo, const options *o,
                                  GBytes *history, const char *sidecar, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_parse(context, photo, history, o->library, error);
    if (!edit)
        g_prefix_error(error, "the library '%s': ", o->library);
    if (!edit || !sidecar)
        return g_steal_pointer(&edit);
    g_autoptr(GBytes) described = mt_sidecar_file(sidecar, error);
    g_autoptr(GBytes) both = described ? mt_sidecar_compose(edit, described, error) : NULL;
    return both ? mt_edit_parse(context, photo, both, sidecar, error) : NULL;
}

static mt_edit *start_edit(mt_context *context, const mt_photo *photo, const options *o,
                           const job *j, GError **error)
{
    if (o->bare)
        return mt_edit_new_bare(context, photo, error);
    const gboolean may_search = !o->sidecar && !is_stream(j->input);
    const char *sidecar = j->version.sidecar;
    g_autoptr(mt_edit) edit =
        sidecar ? mt_edit_load(context, photo, sidecar, error) : mt_edit_new(context, photo, error);
    g_autoptr(GBytes) history = NULL;
    if (!edit || (may_search && o->library && !has_history(edit) &&
                  !database_read_edit(o->library, j->input, j->version.number,
                                      mt_photo_get_info(photo)->is_raw, &history, error)))
        return NULL;
    if (history)
        return edit_from_library(context, photo, o, history, sidecar, error);
    return preferences_apply_to_edit(o, context, edit, sidecar, error) ? g_steal_pointer(&edit)
                                                                       : NULL;
}

static gboolean apply_change(mt_edit *edit, const change *c, GError **error)
{
    if (c->kind == CHANGE_PICK)
        return mt_edit_pick(edit, c->module, &(mt_pick){.picker = c->field, .area = c->area},
                            error);
    if (c->kind == CHANGE_SET)
        return mt_edit_set(edit, c->module, c->field, c->value, error);
    if (c->kind == CHANGE_PROFILE)
        return mt_edit_override_profile(edit, c->part, c->value, error);
    return mt_edit_enable(edit, c->module, c->kind == CHANGE_ENABLE, error);
}

static gboolean change_edit(mt_edit *edit, const options *o, GError **error)
{
    const mt_style_mode mode = o->style_overwrite ? MT_STYLE_REPLACE : MT_STYLE_APPEND;
    if (o->style && !mt_edit_apply_style(edit, o->style, mode, error))
        return FALSE;
    for (guint i = 0; i < o->changes->len; i++)
        if (!apply_change(edit, &g_array_index(o->changes, change, i), error))
            return FALSE;
    return TRUE;
}

mt_edit *edit_for_job(mt_context *context, const mt_photo *photo, const options *o, const job *j,
                      GError **error)
{
    g_autoptr(mt_edit) edit = start_edit(context, photo, o, j, error);
    return edit && change_edit(edit, o, error) ? g_steal_pointer(&edit) : NULL;
}
