/* The steps of a history. darktable's items and the records of Metol's own modules make one series,
 * in which a step is one record or several that are joined. docs/sidecars.md has the properties. */
#pragma once

#include "edit/edit.h"
#include "edit/xmp.h"

/* Adds the records to metol:history that bring it to the state of metol:modules, as needed where an
 * earlier version wrote the file, and keeps their positions within the history. */
gboolean mt_steps_reconcile_own(const mt_edit *stored, xmlNode *root, GError **error);
/* The records of instances that take `from` to `to`: those of Metol's own modules, or the others.
 * One that only `from` has is switched off. */
GPtrArray *mt_steps_changes(const mt_edit *from, const mt_edit *to, gboolean own);
/* A record of one of Metol's own modules, with its place in the edit's order, last in a list. */
xmlNode *mt_steps_add_own(xmlNode *root, const char *list, const mt_history_item *item,
                          const mt_edit *edit);
