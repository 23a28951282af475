/* Named settings of one module: the built-in ones, and the user's. */
#pragma once

#include "model/block.h"

/* Free with g_strfreev. */
char **presets_list(const Block *block, gboolean are_users);
/* The user's comes before a built-in one of its name. */
void presets_apply(Block *block, const char *name);
void presets_save(const Block *block, const char *name);
void presets_delete(const Block *block, const char *name);
