/* Where Metol's own files are. They are found from the library's location, so a build folder and
 * an installed copy can both be moved. Free each result with g_free. */
#pragma once

char *mt_data_path(const char *name);
/* That of the modules built for one value of mt_settings.vectors, or that of the "encoders". */
char *mt_plugin_folder(const char *kind);
/* A file in the user's cache. The folder is made if it can be. */
char *mt_cache_path(const char *name);
