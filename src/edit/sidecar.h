/* darktable's sidecars. */
#pragma once

#include "edit/edit.h"
#include "edit/xmp.h"

/* The module that is on in the edit of a raw file, and in no other. It is not in modules.ini
 * because mt_sidecar_find() needs it and has no context through which to read that file. */
#define MT_RAW_ONLY_MODULE "rawprepare"

enum {
    MT_LARGEST_SIDECAR = 64 << 20,
    MT_OWN_FORMAT = 1, /* metol:version */
};

/* Upgrades the packet, and fills an empty edit with its state at history_end. `edited` tells
 * whether darktable has given the photo its automatic look. */
gboolean mt_sidecar_read(xmlNode *root, mt_edit *edit, gboolean *edited, GError **error);
/* The parts of that: the state after `count` of an upgraded history's items, with their shapes; and
 * after `count` of a list's records of Metol's own modules. */
gboolean mt_sidecar_read_items(const xmlNode *root, int count, mt_edit *edit, GError **error);
gboolean mt_sidecar_read_own(const GPtrArray *nodes, int count, mt_edit *edit, GError **error);
/* Adds blocks to `total`, and refuses more than MT_LARGEST_SIDECAR: a few compressed ones could
 * otherwise fill any memory. `second` may be NULL. */
gboolean mt_sidecar_count_bytes(gsize *total, GBytes *first, GBytes *second, GError **error);
/* How many of the history's items count. */
int mt_sidecar_end(const xmlNode *root);
/* Whether any does, in a packet of any version. */
gboolean mt_sidecar_has_history(const xmlNode *root);
