#include "edit/history.h"

void mt_history_item_free(void *item)
{
    mt_history_item *self = item;
    if (!self)
        return;
    g_free(self->operation);
    g_clear_pointer(&self->params, g_bytes_unref);
    g_clear_pointer(&self->blend, g_bytes_unref);
    g_free(self);
}

void mt_history_clear(mt_history *history)
{
    g_clear_pointer(&history->items, g_ptr_array_unref);
    g_clear_pointer(&history->order_list, g_free);
}
