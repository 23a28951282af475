/* Storing an edit. The packet that is written is an existing one, with the items added to its
 * history that bring it to the edit's state. So all that Metol does not understand stays. */
#pragma once

#include "edit/edit.h"

/* As mt_sidecar_compose(), but an empty sidecar too gets a history that starts at the default edit.
 */
GBytes *mt_sidecar_add_changes(const mt_edit *edit, GBytes *sidecar, GError **error);
