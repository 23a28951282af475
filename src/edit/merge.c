/* A three-way merge of edits. Its units are an instance, a shape, and the order of the pipe. */
#include "edit/blending.h"
#include "edit/edit.h"
#include "edit/order.h"
#include "metol/error.h"

/* A sidecar can only switch off what an edit has removed, so the two count as one. */
static gboolean is_same_item(const mt_history_item *a, const mt_history_item *b)
{
    if (a && b)
        return mt_history_item_equal(a, b);
    return !(a && a->enabled) && !(b && b->enabled);
}

static gboolean merge_item(mt_edit *merged, const mt_history_item *earlier,
                           const mt_history_item *mine, GError **error)
{
    const mt_history_item *named = mine ? mine : earlier;
    mt_history_item *theirs = mt_edit_find(merged, named->operation, named->instance);
    if (earlier && is_same_item(earlier, mine))
        return TRUE;
    if (!is_same_item(earlier, theirs) && !is_same_item(mine, theirs))
        return is_same_item(earlier, mine) ||
               mt_fail(error, MT_ERROR_OUTPUT, "%s was changed elsewhere in the meantime",
                       named->operation);
    if (mine)
        return mt_edit_put(merged, mt_history_item_copy(mine), error);
    g_ptr_array_remove(merged->items, theirs);
    return TRUE;
}

static gboolean merge_items(mt_edit *merged, const mt_edit *ancestor, const mt_edit *mine,
                            GError **error)
{
    for (guint i = 0; i < mine->items->len; i++) {
        const mt_history_item *item = mine->items->pdata[i];
        if (!merge_item(merged, mt_edit_find(ancestor, item->operation, item->instance), item,
                        error))
            return FALSE;
    }
    for (guint i = 0; i < ancestor->items->len; i++) {
        const mt_history_item *item = ancestor->items->pdata[i];
        if (!mt_edit_find(mine, item->operation, item->instance) &&
            !merge_item(merged, item, NULL, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_same_shape(const mt_stored_shape *a, const mt_stored_shape *b)
{
    return a && b ? mt_stored_shape_equal(a, b) : a == b;
}

/* The ids of the shapes that show in the picture. A sidecar may keep others that an edit has
 * removed, and those are nobody's change. */
static GHashTable *shapes_in_use(const mt_edit *edit, GHashTable *by_id)
{
    GHashTable *ids = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        if (item->enabled)
            mt_stored_shapes_reach(by_id, mt_item_peek_blend(item).mask_id, ids);
    }
    return ids;
}

static gboolean merge_shapes(mt_edit *merged, const mt_edit *ancestor, const mt_edit *mine,
                             const mt_edit *theirs, GError **error)
{
    g_autoptr(GHashTable) earlier_shapes = mt_stored_shapes_by_id(ancestor->shapes);
    g_autoptr(GHashTable) my_shapes = mt_stored_shapes_by_id(mine->shapes);
    g_autoptr(GHashTable) their_shapes = mt_stored_shapes_by_id(theirs->shapes);
    g_autoptr(GHashTable) their_used = shapes_in_use(theirs, their_shapes);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, mine->shapes, NULL, NULL);
    g_ptr_array_extend(all, theirs->shapes, NULL, NULL);
    g_ptr_array_set_size(merged->shapes, 0);
    for (guint i = 0; i < all->len; i++) {
        const mt_stored_shape *named = all->pdata[i];
        void *id = GINT_TO_POINTER(named->id);
        const mt_stored_shape *earlier = g_hash_table_lookup(earlier_shapes, id),
                              *own = g_hash_table_lookup(my_shapes, id),
                              *other = g_hash_table_lookup(their_shapes, id);
        const gboolean is_mine = !is_same_shape(earlier, own);
        if (is_mine && !is_same_shape(earlier, other) && !is_same_shape(own, other) &&
            (earlier || g_hash_table_contains(their_used, id)))
            return mt_fail(error, MT_ERROR_OUTPUT, "shape %d was changed elsewhere in the meantime",
                           named->id);
        const mt_stored_shape *chosen = is_mine ? own : other;
        if (chosen && g_hash_table_add(done, id))
            g_ptr_array_add(merged->shapes, mt_stored_shape_copy(chosen));
    }
    return TRUE;
}

static gboolean merge_order(mt_edit *merged, const mt_edit *ancestor, const mt_edit *mine,
                            const mt_edit *theirs, GError **error)
{
    if (mt_orders_agree(ancestor->order, mine->order)) {
        mt_order_adopt(merged->order, mine->order);
        return TRUE;
    }
    if (!mt_orders_agree(ancestor->order, theirs->order) &&
        !mt_orders_agree(mine->order, theirs->order))
        return mt_fail(error, MT_ERROR_OUTPUT,
                       "the order of modules was changed elsewhere in the meantime");
    g_array_unref(merged->order);
    merged->order = mt_order_copy(mine->order);
    mt_order_adopt(merged->order, theirs->order);
    return TRUE;
}

mt_edit *mt_edit_merge(const mt_edit *ancestor, const mt_edit *mine, const mt_edit *theirs,
                       GError **error)
{
    g_autoptr(mt_edit) merged = mt_edit_copy(theirs, mine->context);
    return merge_items(merged, ancestor, mine, error) &&
                   merge_shapes(merged, ancestor, mine, theirs, error) &&
                   merge_order(merged, ancestor, mine, theirs, error)
               ? g_steal_pointer(&merged)
               : NULL;
}
