/* What follows from the order of straightening and cropping. */
#pragma once

#include "model/document.h"

/* Removes the modules that have one of the traits. */
void leave_out(mt_edit *edit, mt_trait traits);

/* Straightening changes the shape of what is cropped, so after a change to such a module this gives
 * the crop its aspect ratio again. `edit` is of the document's context and photo. */
void keep_crop_in_shape(const Document *document, mt_edit *edit, const mt_module_info *changed);
