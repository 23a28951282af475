#include "edit/first_spots.h"

#include "edit/params.h"
#include "edit/shapes.h"
#include "edit/shapes_legacy.h"

static int unused_id(const mt_edit *edit)
{
    g_autoptr(GHashTable) taken = mt_stored_shapes_by_id(edit->shapes);
    int id = G_MAXINT;
    while (g_hash_table_contains(taken, GINT_TO_POINTER(id)))
        id--;
    return id;
}

static gboolean add_group(mt_edit *edit, const char *address, GArray *members, GError **error)
{
    const mt_shape group = {.id = unused_id(edit),
                            .kind = MT_SHAPE_GROUP,
                            .use = MT_USE_CLONE,
                            .name = "spots",
                            .count = (int)members->len,
                            .points = members->data};
    for (int i = 0; i < group.count; i++)
        group.members[i].parentid = group.id;
    mt_blend_params blend;
    if (!mt_edit_set_shape(edit, &group, error) || !mt_edit_get_blend(edit, address, &blend, error))
        return FALSE;
    blend.mask_id = group.id;
    return mt_edit_set_blend(edit, address, &blend, error);
}

static gboolean lift(mt_edit *edit, const mt_module_info *module, const char *address,
                     GPtrArray *shapes, GError **error)
{
    const mt_spots_role *role = module->roles.spots;
    g_autofree void *params = mt_params_new(module);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(mt_member));
    for (int i = 0; i < (int)shapes->len; i++) {
        mt_shape *shape = shapes->pdata[i];
        shape->id = unused_id(edit);
        mt_shape_lift(shape, 1, edit->photo);
        if (!mt_edit_set_shape(edit, shape, error))
            return FALSE;
        const mt_member member = {.formid = shape->id,
                                  .state =
                                      MT_MEMBER_USED | MT_MEMBER_SHOWN | (i ? MT_MEMBER_UNION : 0),
                                  .opacity = 1};
        g_array_append_val(members, member);
        role->start(params, i);
        mt_param_put(mt_module_field(module, role->shape_field), params, i, shape->id);
    }
    return mt_edit_set_params(edit, address, params, error) &&
           (members->len == 0 || add_group(edit, address, members, error));
}

gboolean mt_edit_lift_first_spots(mt_edit *edit, GError **error)
{
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        const mt_module_info *module =
            item->version == 1 && mt_module_is_listed(edit->context, "old sidecars", "first spots",
                                                      item->operation)
                ? mt_context_module(edit->context, item->operation, NULL)
                : NULL;
        if (!module)
            continue;
        g_autoptr(GPtrArray) shapes = module->roles.spots->list_first_shapes(
            g_bytes_get_data(item->params, NULL), g_bytes_get_size(item->params));
        g_autofree char *address = g_strdup_printf("%s:%d", item->operation, item->instance);
        const gboolean is_enabled = item->enabled;
        if (shapes && !(lift(edit, module, address, shapes, error) &&
                        mt_edit_enable(edit, address, is_enabled, error)))
            return FALSE;
    }
    return TRUE;
}
