/* The tables that come with Metol. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The path of a file in share/metol, wherever Metol is installed. Free it with g_free(). */
char *mt_data_path(const char *name);

/* Looks a camera up in a table of share/metol that has a row for each. Returns the cells that
 * follow the camera's name, or no cells for a camera that the table lacks; free them with
 * g_strfreev(). In a build without the table it fails, and says that `subject` is missing. */
char **mt_camera_row(const char *table, const char *subject, const char *make, const char *model,
                     GError **error);
/* Reads `count` numbers off the front of a cell, and returns the rest of the cell. */
const char *mt_cell_numbers(const char *cell, double *values, int count);

G_END_DECLS
