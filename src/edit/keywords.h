/* Keywords that an export leaves out. */
#pragma once

#include "edit/properties.h"

/* Removes darktable's internal tags from a packet's keywords, and the `private` ones with all below
 * them. If it `omits_location`, those that are known to be places go too, so the packet must still
 * have its properties that name places. `private` may be NULL. */
void mt_keywords_prune(xmlNode *root, char **private, gboolean omits_location);
