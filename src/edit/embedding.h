/* The metadata of an export: the photo's, its sidecar's, and the edit. */
#pragma once

#include "edit/edit.h"
#include "imageio/carrying.h"
#include "imageio/encoder.h"

/* `edit` may be NULL. Of `destination`, the size and `is_srgb` count. */
gboolean mt_blocks_init(mt_blocks *blocks, const mt_photo *photo, const mt_edit *edit,
                        mt_destination destination, mt_omit omit, GError **error);
void mt_blocks_clear(mt_blocks *blocks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_blocks, mt_blocks_clear)
