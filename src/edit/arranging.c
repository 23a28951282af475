/* Adding, naming and moving instances. */
#include <string.h>

#include "edit/edit.h"
#include "edit/order.h"
#include "metol/error.h"

enum {
    LONGEST_LABEL = 127 /* in bytes, as in darktable */
};

/* It is added, switched off, if the edit lacks it. */
static mt_history_item *item_at(mt_edit *edit, const char *module, GError **error)
{
    return mt_edit_find_addressed(edit, module) || mt_edit_reset(edit, module, error)
               ? mt_edit_find_addressed(edit, module)
               : NULL;
}

static int slot_of(mt_edit *edit, const mt_history_item *item)
{
    if (!mt_order_place(edit->order, edit->context, item->operation, item->instance))
        mt_order_insert(edit->order, edit->order->len, item->operation, item->instance);
    return mt_order_find(edit->order, item->operation, item->instance);
}

static void put_beside(mt_edit *edit, const mt_history_item *item, const mt_history_item *other,
                       gboolean comes_after)
{
    g_array_remove_index(edit->order, slot_of(edit, item));
    mt_order_insert(edit->order, slot_of(edit, other) + comes_after, item->operation,
                    item->instance);
}

char *mt_edit_add_instance(mt_edit *edit, const char *module, GError **error)
{
    const mt_history_item *base = item_at(edit, module, error);
    if (!base)
        return NULL;
    int number = 1;
    while (mt_edit_find(edit, base->operation, number))
        number++;
    g_autofree char *address = g_strdup_printf("%s:%d", base->operation, number);
    mt_history_item *item = item_at(edit, address, error);
    if (!item)
        return NULL;
    item->enabled = TRUE;
    put_beside(edit, item, base, TRUE);
    return g_steal_pointer(&address);
}

gboolean mt_edit_set_label(mt_edit *edit, const char *module, const char *label, GError **error)
{
    if (strlen(label) > LONGEST_LABEL || !g_utf8_validate(label, -1, NULL))
        return mt_fail(error, MT_ERROR_USAGE, "an instance's name is at most %d bytes of UTF-8",
                       LONGEST_LABEL);
    mt_history_item *item = item_at(edit, module, error);
    if (!item)
        return FALSE;
    g_free(item->name);
    item->name = g_strdup(label);
    item->named_by_user = *label != 0;
    return TRUE;
}

/* Whether `later` may come to lie before `earlier`. */
static gboolean may_swap(const mt_context *context, const char *earlier, const char *later)
{
    return !mt_module_is_listed(context, "moving", "fences", earlier) &&
           !mt_module_is_listed(context, "moving", "fences", later) &&
           !mt_module_is_listed(context, "moving", earlier, later);
}

gboolean mt_edit_move(mt_edit *edit, const char *module, const char *past, GError **error)
{
    const mt_history_item *item = item_at(edit, module, error);
    const mt_history_item *other = item ? item_at(edit, past, error) : NULL;
    if (!other || other == item)
        return other != NULL;
    slot_of(edit, other); /* placing one may shift the other */
    const int from = slot_of(edit, item), to = slot_of(edit, other), step = to > from ? 1 : -1;
    for (int i = from + step; i != to + step; i += step) {
        const char *crossed = g_array_index(edit->order, mt_slot, i).operation;
        const char *earlier = step > 0 ? item->operation : crossed,
                   *later = step > 0 ? crossed : item->operation;
        if (!may_swap(edit->context, earlier, later))
            return mt_fail(error, MT_ERROR_USAGE, "%s must stay before %s", earlier, later);
    }
    put_beside(edit, item, other, step > 0);
    return TRUE;
}
