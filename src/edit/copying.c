/* Copying and comparing whole edits. */
#include "edit/edit.h"
#include "edit/order.h"
#include "edit/saving.h"

mt_edit *mt_edit_copy(const mt_edit *edit, mt_context *context)
{
    mt_edit *copy = g_memdup2(edit, sizeof *edit);
    copy->context = context;
    copy->items = g_ptr_array_new_with_free_func(mt_history_item_free);
    copy->order = mt_order_copy(edit->order);
    copy->shapes = g_ptr_array_new_with_free_func(mt_stored_shape_free);
    copy->packet = edit->packet ? g_bytes_ref(edit->packet) : NULL;
    copy->origin = mt_origin_ref(edit->origin);
    copy->overrides = g_strdupv(edit->overrides);
    for (guint i = 0; i < edit->items->len; i++)
        g_ptr_array_add(copy->items, mt_history_item_copy(edit->items->pdata[i]));
    for (guint i = 0; i < edit->shapes->len; i++)
        g_ptr_array_add(copy->shapes, mt_stored_shape_copy(edit->shapes->pdata[i]));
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
