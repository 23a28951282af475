#include "edit/saving.h"

#include <glib/gstdio.h>

#include "edit/sidecar_file.h"
#include "edit/sidecar_write.h"
#include "metol/error.h"
#include "metol/photo.h"

/* ---- Origins ---- */

struct mt_origin {
    GMutex lock;
    char *path;
    GBytes *state;
};

mt_origin *mt_origin_new(void)
{
    mt_origin *origin = g_atomic_rc_box_new0(mt_origin);
    g_mutex_init(&origin->lock);
    return origin;
}

mt_origin *mt_origin_ref(mt_origin *origin)
{
    return g_atomic_rc_box_acquire(origin);
}

static void clear_origin(void *data)
{
    mt_origin *origin = data;
    g_mutex_clear(&origin->lock);
    g_free(origin->path);
    g_bytes_unref(origin->state);
}

void mt_origin_unref(mt_origin *origin)
{
    g_atomic_rc_box_release_full(origin, clear_origin);
}

void mt_origin_note(mt_origin *origin, const char *path, GBytes *state)
{
    g_mutex_lock(&origin->lock);
    g_free(origin->path);
    g_bytes_unref(origin->state);
    origin->path = mt_sidecar_key(path);
    origin->state = g_bytes_ref(state);
    g_mutex_unlock(&origin->lock);
}

static gboolean is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_str_equal(a, b) || (g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

/* NULL unless the origin is this file. */
static GBytes *state_at(mt_origin *origin, const char *path)
{
    g_autofree char *key = mt_sidecar_key(path);
    g_mutex_lock(&origin->lock);
    GBytes *state =
        origin->path && is_same_file(origin->path, key) ? g_bytes_ref(origin->state) : NULL;
    g_mutex_unlock(&origin->lock);
    return state;
}

/* ---- Saving ---- */

static gboolean check_storable(const mt_edit *edit, GError **error)
{
    for (guint i = 0; i < edit->items->len && edit->photo->cfa.period; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        if (!item->enabled &&
            mt_module_is_listed(edit->context, "default edit", "fixed", item->operation))
            return mt_fail(error, MT_ERROR_USAGE, "a sidecar cannot switch off %s",
                           item->operation);
    }
    return TRUE;
}

/* The file at `path` as it is, so that a picture there is refused as not being XML. */
static gboolean read_existing(const char *path, GBytes **contents, GError **error)
{
    return !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           (*contents = mt_sidecar_file(path, error)) != NULL;
}

static GBytes *unless_empty(GBytes *contents)
{
    return contents && g_bytes_get_size(contents) > 0 ? contents : NULL;
}

static GBytes *merged_into(GBytes *existing, GBytes *ancestor, const mt_edit *edit,
                           const char *path, GError **error)
{
    if (!existing || (ancestor && g_bytes_equal(existing, ancestor)))
        return mt_sidecar_add_changes(edit, existing ? existing : edit->packet, error);
    g_autoptr(mt_edit) theirs = mt_edit_parse(edit->context, edit->photo, existing, path, error);
    g_autoptr(mt_edit) earlier =
        theirs ? mt_edit_parse(edit->context, edit->photo, ancestor, path, error) : NULL;
    g_autoptr(mt_edit) merged = earlier ? mt_edit_merge(earlier, edit, theirs, error) : NULL;
    return merged ? mt_sidecar_add_changes(merged, existing, error) : NULL;
}

/* An attempt is only in vain if another program's has succeeded, so all of them get their turn. */
gboolean mt_save_in_turn(gboolean (*attempt)(const void *data, GError **error), const void *data,
                         GError **error)
{
    enum {
        MOST_ATTEMPTS = 1000
    };
    GError *cause = NULL;
    for (int count = 1; !attempt(data, &cause); count++) {
        if (count == MOST_ATTEMPTS || !g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
            g_propagate_error(error, cause);
            return FALSE;
        }
        g_clear_error(&cause);
    }
    return TRUE;
}

typedef struct {
    const mt_edit *edit;
    const char *path;
    GBytes *ancestor;
} saving;

static gboolean try_to_save(const void *data, GError **error)
{
    const saving *s = data;
    g_autoptr(GBytes) existing = NULL;
    if (!read_existing(s->path, &existing, error))
        return FALSE;
    g_autoptr(GBytes) text =
        merged_into(unless_empty(existing), unless_empty(s->ancestor), s->edit, s->path, error);
    if (!text)
        g_prefix_error(error, "cannot update '%s': ", s->path);
    return text && mt_sidecar_replace(s->path, existing, text, error);
}

gboolean mt_edit_save_since(const mt_edit *edit, const char *path, GBytes *seen, GError **error)
{
    g_autoptr(GBytes) state =
        check_storable(edit, error) ? mt_sidecar_compose(edit, NULL, error) : NULL;
    g_autoptr(GBytes) known = state_at(edit->origin, path);
    if (!state || !mt_save_in_turn(try_to_save, &(saving){edit, path, known ? known : seen}, error))
        return FALSE;
    mt_origin_note(edit->origin, path, state);
    return TRUE;
}

gboolean mt_edit_save(const mt_edit *edit, const char *path, GError **error)
{
    g_autoptr(GBytes) seen = NULL;
    return read_existing(path, &seen, error) && mt_edit_save_since(edit, path, seen, error);
}
