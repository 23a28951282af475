/* The tables that tools/make-camera-tables writes during the build, with a row for each camera. */
#pragma once

#include <glib.h>

/* The cells that follow the camera's name, or none for a camera that the table lacks. Fails in a
 * build without the table, and then says that `subject` is missing. Free with g_strfreev. */
char **mt_camera_row(const char *table, const char *subject, const char *make, const char *model,
                     GError **error);
/* Reads `count` numbers off the front of a cell, and returns the rest. */
const char *mt_cell_numbers(const char *cell, double *values, int count);
