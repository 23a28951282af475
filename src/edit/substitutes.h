/* Choices that only Metol has, in modules that darktable has too; see mt_iop.substitute. A record
 * holds a substitute in darktable's `params`, and the true block beside it. */
#pragma once

#include "edit/edit.h"
#include "edit/xmp.h"

#define MT_OWN_PARAMS "metol:params"

/* The item's block for darktable, or NULL if that is the item's own. */
GBytes *mt_item_substitute(const mt_history_item *item, const mt_edit *edit);

/* For a record that has just been written from the item. */
void mt_record_substitute(xmlNode *root, xmlNode *record, const mt_history_item *item,
                          const mt_edit *edit);
gboolean mt_record_has_own_params(const xmlNode *record);

/* darktable writes its history afresh, and keeps only other programs' top-level properties. So the
 * edit's substitutes are listed there too. They are put back where darktable has changed nothing.
 */
void mt_substitutes_list(xmlNode *root, const mt_edit *edit);
void mt_substitutes_restore(xmlNode *root, int history_end);
