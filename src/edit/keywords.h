/* A packet's keywords. */
#pragma once

#include "edit/properties.h"

/* Sorted, and without darktable's internal ones. NULL if the packet is silent about keywords. Free
 * with g_strfreev. */
char **mt_keywords_read(const xmlNode *root);
/* As for mt_annotation_change. Either list may be NULL. */
void mt_keywords_change(xmlNode *root, const char *const *removed, const char *const *added);

/* For an export. Removes darktable's internal tags from a packet's keywords, and the `private` ones
 * with all below them. If it `omits_location`, those that are known to be places go too, so the
 * packet must still have its properties that name places. `private` may be NULL. */
void mt_keywords_prune(xmlNode *root, char **private, gboolean omits_location);
