/* Regions of a photo, such as faces, in the three forms that XMP has for them: the Metadata Working
 * Group's, Microsoft's and IPTC's. All refer to the picture as it is stored, before it is turned.
 */
#pragma once

#include "edit/properties.h"
#include "metol/types.h"

/* How an export shows its photo. */
typedef struct {
    mt_point photo_size, export_size;
    double resolution; /* pixels per inch */
    /* From shares of the photo to shares of the export. FALSE if a crop hides the point. */
    gboolean (*locate)(mt_point *point, const void *data);
    const void *data;
} mt_framing;

/* Moves each region to its place in the export. One whose centre is hidden goes, with its name, and
 * so does one that cannot be followed. */
void mt_regions_follow(xmlNode *root, const mt_framing *framing);
