/* Carrying a look from one photo's edit to another's. */
#pragma once

#include "edit/edit.h"

/* Whether an item is part of a look, and not of one photo. */
gboolean mt_is_of_look(const mt_context *context, const mt_history_item *item);
/* As mt_edit_paste(), for a style of Metol's: the modules that it does not name stay, but for those
 * of the default edit and the tone mappers. It brings its order only if `has_order`. */
void mt_edit_merge_look(mt_edit *edit, const mt_edit *style, gboolean has_order);
/* Whether an item's address is among these. */
gboolean mt_is_chosen(const mt_history_item *item, const char *const *chosen);
/* A copy of the edit with only the chosen instances, and those that they bring with them; see
 * mt_edit_paste_chosen(). */
mt_edit *mt_edit_copy_chosen(const mt_edit *edit, const char *const *chosen);
