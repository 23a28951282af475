/* Metol's first release stored a save's shapes only with its last item, so the steps before lack
 * their masks.
 */
#pragma once

#include "edit/xmp.h"

/* Also stores such shapes with the first item that needs them. The state at history_end stays as it
 * is. The packet has been upgraded. */
void mt_mend_late_shapes(xmlNode *root);
