/* Keywords that an export leaves out. */
#pragma once

#include "edit/properties.h"

/* Removes darktable's internal tags from a packet's keywords. If it `omits_location`, those that
 * are known to be places go too, so the packet must still have its properties that name places. */
void mt_keywords_prune(xmlNode *root, gboolean omits_location);
