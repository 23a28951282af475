/* Where Metol's own files are. They are found from the library's location, so a build folder and
 * an installed copy can both be moved. Free each result with g_free. */
#pragma once

#include "metol/data.h"

/* The folder of the "decoders" or of the "encoders", or for NULL that of all plugins. */
char *mt_plugin_folder(const char *kind);
/* A file in the user's cache. The folder is made if it can be. */
char *mt_cache_path(const char *name);
