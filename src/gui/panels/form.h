/* All the controls of a block, from its module's parameter table and layout. */
#pragma once

#include "panels/control.h"

/* Takes over the block. */
GtkWidget *form_new(Block *block);

/* ---- The rows that work on several fields at once. Each gives NULL if the module lacks a field or
 * a role that the row needs. ---- */

GtkWidget *curves_new(Block *block, const mt_control *row);
GtkWidget *bands_new(Block *block, const mt_control *row);
GtkWidget *nodes_new(Block *block, const mt_control *row);
GtkWidget *lighting_new(Block *block);
GtkWidget *cropping_new(Block *block);
GtkWidget *levelling_new(Block *block, const mt_control *row);
GtkWidget *turning_new(Block *block);
GtkWidget *shapes_new(Block *block);
GtkWidget *spots_new(Block *block);
GtkWidget *warps_new(Block *block);
GtkWidget *ranges_new(Block *block);
