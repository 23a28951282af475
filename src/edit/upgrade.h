/* Sidecars of every xmp_version, brought to the current one as darktable does when it reads them.
 */
#pragma once

#include "common/context.h"
#include "edit/xmp.h"

enum {
    MT_XMP_VERSION = 5,
    MT_LONGEST_HISTORY = 10000
};

/* Afterwards each history item's `num` is its place in the list. */
gboolean mt_sidecar_upgrade(const mt_context *context, xmlNode *root, GError **error);
