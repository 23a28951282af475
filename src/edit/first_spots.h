/* Before darktable had drawn shapes, a module kept its spots in its own parameters. */
#pragma once

#include "edit/edit.h"

/* Turns such spots into shapes of the edit, and their module into its current version. */
gboolean mt_edit_lift_first_spots(mt_edit *edit, GError **error);
