/* All the controls of a block: from its parameter table, arranged by panels.ini if that knows it.
 */
#pragma once

#include "panels/control.h"

/* Takes over the block. */
GtkWidget *form_new(Block *block);

/* panels.ini, which lives as long as the program. */
GKeyFile *form_hints(void);

/* ---- Controls for several fields at once. `words` follow the control's name in panels.ini. ----
 */

GtkWidget *curves_new(Block *block, char **words);
GtkWidget *hue_curves_new(Block *block, char **words);
GtkWidget *bands_new(Block *block, char **words);
GtkWidget *nodes_new(Block *block, char **words);
GtkWidget *hue_nodes_new(Block *block, char **words);
GtkWidget *lighting_new(Block *block, char **words);
GtkWidget *cropping_new(Block *block, char **words);
GtkWidget *levelling_new(Block *block, char **words);
GtkWidget *turning_new(Block *block, char **words);
GtkWidget *shapes_new(Block *block, char **words);
GtkWidget *spots_new(Block *block, char **words);
GtkWidget *ranges_new(Block *block, char **words);
