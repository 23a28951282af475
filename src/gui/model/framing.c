#include "model/framing.h"

void leave_out(mt_edit *edit, mt_trait traits)
{
    g_autoptr(GPtrArray) instances = mt_edit_list_instances(edit);
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        if (instance->enabled && instance->info && (instance->info->traits & traits))
            mt_edit_remove(edit, instance->address);
    }
}

void keep_crop_in_shape(const Document *document, mt_edit *edit, const mt_module_info *changed)
{
    mt_crop crop;
    if (!changed->roles.trim || !mt_edit_get_crop(edit, &crop, NULL) || crop.aspect.long_side == 0)
        return;
    g_autoptr(mt_edit) uncropped = mt_edit_copy(edit, document->context);
    leave_out(uncropped, MT_TRAIT_DEPENDS_ON_CROP);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(document->context, document->photo);
    if (!mt_pipe_update(pipe, uncropped, &(mt_view){.kind = MT_VIEW_GEOMETRY}, NULL))
        return;
    const mt_extent extent = mt_pipe_get_extent(pipe);
    mt_crop_fit(&crop, (double)extent.full_width / extent.full_height);
    mt_edit_set_crop(edit, &crop, NULL);
}
