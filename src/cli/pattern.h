/* A path with variables, which may be changed as in a shell: $(TITLE-untitled), $(MAKER^^). */
#pragma once

#include "variables.h"

/* Text from a photo stays within one part of the path, and never makes that "", "." or "..". An
 * empty last part becomes the photo's name. Free with g_free. */
char *pattern_expand(const char *pattern, subject *s, GError **error);
