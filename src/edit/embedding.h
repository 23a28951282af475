/* The metadata of an export: the photo's, its sidecar's, and the edit. */
#pragma once

#include "edit/edit.h"
#include "edit/regions.h"
#include "imageio/carrying.h"
#include "imageio/encoder.h"

/* `edit` may be NULL. */
gboolean mt_blocks_init(mt_blocks *blocks, const mt_photo *photo, const mt_edit *edit,
                        const mt_framing *framing, gboolean is_srgb, mt_omit omit, GError **error);
void mt_blocks_clear(mt_blocks *blocks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_blocks, mt_blocks_clear)
