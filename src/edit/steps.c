#include "edit/steps.h"

#include "edit/late_shapes.h"
#include "edit/order.h"
#include "edit/records.h"
#include "edit/saving.h"
#include "edit/sidecar.h"
#include "edit/upgrade.h"
#include "metol/error.h"

GPtrArray *mt_steps_changes(const mt_edit *from, const mt_edit *to, gboolean own)
{
    GPtrArray *changes = g_ptr_array_new_with_free_func(mt_history_item_free);
    for (guint i = 0; i < from->items->len; i++) {
        const mt_history_item *old = from->items->pdata[i];
        const mt_history_item *item = mt_edit_find(to, old->operation, old->instance);
        if (old->enabled && !old->is_own == !own && (!item || !item->is_own != !own)) {
            mt_history_item *off = mt_history_item_copy(old);
            off->enabled = FALSE;
            g_ptr_array_add(changes, off);
        }
    }
    for (guint i = 0; i < to->items->len; i++) {
        const mt_history_item *item = to->items->pdata[i];
        const mt_history_item *old = mt_edit_find(from, item->operation, item->instance);
        if (!item->is_own == !own &&
            (!old || !old->is_own != !own || !mt_history_item_equal(old, item)))
            g_ptr_array_add(changes, mt_history_item_copy(item));
    }
    return changes;
}

/* ---- Metol's own modules ---- */

xmlNode *mt_steps_add_own(xmlNode *root, const char *list, const mt_history_item *item,
                          const mt_edit *edit)
{
    mt_xmp_set_int(root, "metol:version", MT_OWN_FORMAT);
    xmlNode *node = mt_xmp_add_item(mt_xmp_list(root, list), NULL);
    mt_record_write_item(node, item);
    for (int i = mt_order_find(edit->order, item->operation, item->instance) - 1; i >= 0; i--) {
        const mt_slot *before = &g_array_index(edit->order, mt_slot, i);
        if (mt_edit_find(edit, before->operation, before->instance) ||
            !mt_order_is_own(edit->context, before->operation)) {
            mt_xmp_set(node, "metol:after", before->operation);
            mt_xmp_set_int(node, "metol:after_instance", before->instance);
            break;
        }
    }
    return node;
}

gboolean mt_steps_reconcile_own(const mt_edit *stored, xmlNode *root, GError **error)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "metol:history");
    g_autoptr(mt_edit) recorded = mt_edit_new_empty(stored->context, stored->photo);
    if (nodes->len > MT_LONGEST_HISTORY)
        return mt_fail(error, MT_ERROR_LIMIT, "a history has at most %d items", MT_LONGEST_HISTORY);
    if (!mt_sidecar_read_own(nodes, (int)nodes->len, recorded, error))
        return FALSE;
    const int end = mt_sidecar_end(root);
    for (guint i = 0; i < nodes->len; i++)
        if (mt_record_number(nodes->pdata[i], "metol:position") > end)
            mt_xmp_set_int(nodes->pdata[i], "metol:position", end);
    g_autoptr(GPtrArray) changes = mt_steps_changes(recorded, stored, TRUE);
    for (guint i = 0; i < changes->len; i++)
        mt_xmp_set_int(mt_steps_add_own(root, "metol:history", changes->pdata[i], stored),
                       "metol:position", end);
    return TRUE;
}

/* ---- Listing ---- */

typedef struct {
    xmlNode *last;  /* of its records */
    int items, own; /* how many of each list's records it completes */
} step;

typedef struct {
    xmlDoc *document;
    mt_edit *stored;
    gboolean edited;
    GPtrArray *own, *records; /* the second has those of both lists, in turn */
    GArray *steps;
} series;

static void series_clear(series *s)
{
    g_clear_pointer(&s->document, xmlFreeDoc);
    g_clear_pointer(&s->stored, mt_edit_free);
    g_clear_pointer(&s->records, g_ptr_array_unref);
    g_clear_pointer(&s->own, g_ptr_array_unref);
    g_clear_pointer(&s->steps, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(series, series_clear)

static gboolean series_read(series *s, const mt_edit *edit, GError **error)
{
    s->stored = mt_edit_new_empty(edit->context, edit->photo);
    s->steps = g_array_new(FALSE, FALSE, sizeof(step));
    s->document = mt_xmp_parse(edit->packet, error);
    xmlNode *root = s->document ? mt_xmp_root(s->document) : NULL;
    if (!root || !mt_sidecar_read(root, s->stored, &s->edited, error) ||
        !mt_steps_reconcile_own(s->stored, root, error))
        return FALSE;
    mt_mend_late_shapes(root);
    g_autoptr(GPtrArray) items = mt_xmp_array(root, "history");
    s->records = g_ptr_array_new();
    s->own = mt_xmp_array(root, "metol:history");
    const int end = mt_sidecar_end(root), own_end = (int)s->own->len;
    for (step at = {0}; at.items < end || at.own < own_end;) {
        const gboolean is_own = at.own < own_end && mt_record_number(s->own->pdata[at.own],
                                                                     "metol:position") <= at.items;
        at.last = is_own ? s->own->pdata[at.own++] : items->pdata[at.items++];
        g_ptr_array_add(s->records, at.last);
        if (!mt_record_number(at.last, "metol:joins_next") ||
            (at.items == end && at.own == own_end))
            g_array_append_val(s->steps, at);
    }
    return TRUE;
}

char **mt_edit_list_steps(const mt_edit *edit)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_auto(series) s = {0};
    series_read(&s, edit, NULL);
    for (guint i = 0; i < s.steps->len; i++) {
        const xmlNode *last = g_array_index(s.steps, step, i).last;
        g_autofree char *label = mt_xmp_text(last, "metol:label");
        g_autofree char *operation = mt_xmp_text(last, "operation");
        g_strv_builder_add(names, label ? label : operation);
    }
    return g_strv_builder_end(names);
}

/* darktable has one order for all steps, so a record that changed it notes the one before. */
static GArray *order_after(const series *s, guint records, GError **error)
{
    for (guint i = records; i < s->records->len; i++) {
        g_autofree char *list = mt_xmp_text(s->records->pdata[i], "metol:earlier_order");
        if (list)
            return mt_order_new(s->stored->context, MT_CUSTOM_ORDER, list, error);
    }
    return mt_order_copy(s->stored->order);
}

mt_edit *mt_edit_after_steps(const mt_edit *edit, int count, GError **error)
{
    g_auto(series) s = {0};
    if (!series_read(&s, edit, error))
        return NULL;
    count = CLAMP(count, 0, (int)s.steps->len);
    const step at = count > 0 ? g_array_index(s.steps, step, count - 1) : (step){0};
    g_autoptr(mt_edit) earlier = mt_edit_new_empty(edit->context, edit->photo);
    mt_origin_unref(earlier->origin);
    earlier->origin = mt_origin_ref(edit->origin);
    earlier->packet = edit->packet ? g_bytes_ref(edit->packet) : NULL;
    g_array_unref(earlier->order);
    earlier->order = order_after(&s, at.items + at.own, error);
    return earlier->order &&
                   mt_sidecar_read_items(mt_xmp_root(s.document), at.items, earlier, error) &&
                   mt_sidecar_read_own(s.own, at.own, earlier, error) &&
                   mt_edit_complete(earlier, s.edited && at.items > 0, error)
               ? g_steal_pointer(&earlier)
               : NULL;
}
