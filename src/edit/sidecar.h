/* darktable's sidecars. */
#pragma once

#include "edit/edit.h"
#include "edit/xmp.h"

enum {
    MT_LARGEST_SIDECAR = 64 << 20,
    MT_OWN_FORMAT = 1, /* metol:version */
};

/* As mt_sidecar_file(), but of a picture its XMP packet. */
GBytes *mt_sidecar_contents(const char *path, GError **error);
/* Upgrades the packet, and fills an empty edit with its state at history_end. `edited` tells
 * whether darktable has given the photo its automatic look. */
gboolean mt_sidecar_read(xmlNode *root, mt_edit *edit, gboolean *edited, GError **error);
/* Adds blocks to `total`, and refuses more than MT_LARGEST_SIDECAR: a few compressed ones could
 * otherwise fill any memory. `second` may be NULL. */
gboolean mt_sidecar_count_bytes(gsize *total, GBytes *first, GBytes *second, GError **error);
/* How many of the history's items count. */
int mt_sidecar_end(const xmlNode *root);
