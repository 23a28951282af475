/* The blend parameters of a history item. */
#pragma once

#include "edit/edit.h"

/* Whether the item has blending switched on, in whatever version. */
gboolean mt_item_blends(const mt_history_item *item);
/* In the current version; the defaults if the item has none. */
gboolean mt_item_get_blend(const mt_history_item *item, const mt_iop *iop, mt_blend_params *blend,
                           GError **error);
/* The same without the module, so that its colour space may be wrong. All zero if it is damaged. */
mt_blend_params mt_item_peek_blend(const mt_history_item *item);
void mt_item_set_blend(mt_history_item *item, const mt_blend_params *blend);
