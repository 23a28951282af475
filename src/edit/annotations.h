/* Annotations as XMP properties. */
#pragma once

#include "edit/xmp.h"
#include "metol/metol.h"

/* Copies the file's own annotations into a packet, where that is silent. `file` may be NULL. */
void mt_annotations_adopt(xmlNode *root, const mt_metadata *file);
