/* All the controls of a block, from its module's parameter table and layout. */
#pragma once

#include "panels/control.h"

/* Takes over the block. */
GtkWidget *form_new(Block *block);
/* Keeps the block up to date for the controls that are then put into the box, and frees it with
 * them. */
void form_hold(GtkWidget *box, Block *block);
/* A button for each of the pickers that are named. */
void add_pickers(GtkWidget *box, Block *block, const char *const *names);

/* ---- The rows that work on several fields at once. Each gives NULL if the module lacks a field or
 * a role that the row needs. ---- */

GtkWidget *curves_new(Block *block, const mt_control *row);
GtkWidget *bands_new(Block *block, const mt_control *row);
GtkWidget *nodes_new(Block *block, const mt_control *row);
GtkWidget *response_new(Block *block);
GtkWidget *levels_new(Block *block, const mt_control *row);
GtkWidget *colour_new(Block *block, const mt_control *row);
GtkWidget *wheels_new(Block *block, const mt_control *row);
GtkWidget *menu_new(Block *block, const mt_control *row);
GtkWidget *element_new(Block *block, const mt_control *row);
GtkWidget *pickers_new(Block *block, const mt_control *row);
GtkWidget *guiding_new(Block *block, const mt_control *row);
GtkWidget *lighting_new(Editor *editor);
GtkWidget *cropping_new(Block *block);
GtkWidget *levelling_new(Block *block, const mt_control *row);
GtkWidget *turning_new(Block *block);
GtkWidget *shapes_new(Block *block);
GtkWidget *spots_new(Block *block);
GtkWidget *warps_new(Block *block);
GtkWidget *ranges_new(Block *block);
