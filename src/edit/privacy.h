/* What the user has marked as private in darktable. Sidecars hold it like all the rest, and only
 * darktable's data.db knows. */
#pragma once

#include "metol/metol.h"

typedef struct {
    char **tags;       /* such as "people|Ann" */
    char **properties; /* Exiv2's keys, such as "Xmp.dc.publisher" */
} mt_privacy;

/* Both lists are empty if there is no database. It is read without its lock. */
mt_privacy mt_privacy_read(const mt_context *context);
void mt_privacy_clear(mt_privacy *privacy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_privacy, mt_privacy_clear)
