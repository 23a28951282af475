/* Carrying a look from one photo's edit to another's. */
#pragma once

#include "edit/edit.h"

/* Whether an item is part of a look, and not of one photo. */
gboolean mt_is_of_look(const mt_context *context, const mt_history_item *item);
/* As mt_edit_paste(), for a style of Metol's: the modules that it does not name stay, but for those
 * of the default edit and the tone mappers. It brings its order only if `has_order`. */
void mt_edit_merge_look(mt_edit *edit, const mt_edit *style, gboolean has_order);
