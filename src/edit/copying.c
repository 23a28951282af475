/* Copying, comparing and pasting whole edits. */
#include "edit/edit.h"
#include "edit/order.h"

static GArray *copy_order(const GArray *order)
{
    GArray *copy = mt_order_new_empty();
    for (guint i = 0; i < order->len; i++) {
        const mt_slot *slot = &g_array_index(order, mt_slot, i);
        mt_order_insert(copy, i, slot->operation, slot->instance);
    }
    return copy;
}

static void copy_shapes(GPtrArray *to, const GPtrArray *from)
{
    g_ptr_array_set_size(to, 0);
    for (guint i = 0; i < from->len; i++)
        g_ptr_array_add(to, mt_stored_shape_copy(from->pdata[i]));
}

mt_edit *mt_edit_copy(const mt_edit *edit, mt_context *context)
{
    mt_edit *copy = g_memdup2(edit, sizeof *edit);
    copy->context = context;
    copy->items = g_ptr_array_new_with_free_func(mt_history_item_free);
    copy->order = copy_order(edit->order);
    copy->shapes = g_ptr_array_new_with_free_func(mt_stored_shape_free);
    copy->packet = edit->packet ? g_bytes_ref(edit->packet) : NULL;
    for (guint i = 0; i < edit->items->len; i++)
        g_ptr_array_add(copy->items, mt_history_item_copy(edit->items->pdata[i]));
    copy_shapes(copy->shapes, edit->shapes);
    return copy;
}

/* An order gains slots as it is used, so only the items that both have placed can disagree. */
static gboolean have_same_order(const mt_edit *a, const mt_edit *b)
{
    int last = -1;
    for (guint i = 0; i < a->order->len; i++) {
        const mt_slot *slot = &g_array_index(a->order, mt_slot, i);
        const int index = mt_edit_find(a, slot->operation, slot->instance)
                              ? mt_order_find(b->order, slot->operation, slot->instance)
                              : -1;
        if (index >= 0 && index < last)
            return FALSE;
        last = MAX(last, index);
    }
    return TRUE;
}

gboolean mt_edit_equal(const mt_edit *a, const mt_edit *b)
{
    gboolean equal = a->items->len == b->items->len && a->is_bare == b->is_bare;
    for (guint i = 0; i < a->items->len && equal; i++) {
        const mt_history_item *item = a->items->pdata[i];
        const mt_history_item *other = mt_edit_find(b, item->operation, item->instance);
        equal = other && mt_history_item_equal(item, other);
    }
    return equal && mt_stored_shapes_equal(a->shapes, b->shapes) && have_same_order(a, b);
}

static gboolean stays_with_photo(const mt_edit *edit, const mt_history_item *item)
{
    return mt_module_is_listed(edit->context, "host", "of_one_photo", item->operation);
}

void mt_edit_paste(mt_edit *edit, const mt_edit *from)
{
    for (guint i = edit->items->len; i-- > 0;)
        if (!stays_with_photo(edit, edit->items->pdata[i]))
            g_ptr_array_remove_index(edit->items, i);
    for (guint i = 0; i < from->items->len; i++)
        if (!stays_with_photo(edit, from->items->pdata[i]))
            g_ptr_array_add(edit->items, mt_history_item_copy(from->items->pdata[i]));
    copy_shapes(edit->shapes, from->shapes);
    g_array_unref(edit->order);
    edit->order = copy_order(from->order);
}
