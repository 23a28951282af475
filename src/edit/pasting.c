/* The look is a copy of the source's edit, which is first fitted to the target and then moved in.
 */
#include "edit/pasting.h"

#include <string.h>

#include "edit/blending.h"
#include "edit/order.h"
#include "edit/params.h"
#include "edit/roles.h"
#include "metol/photo.h"

static gboolean has_trait(const mt_edit *edit, const mt_history_item *item, mt_trait traits)
{
    return mt_module_has_trait(edit->context, item->operation, traits);
}

gboolean mt_is_of_look(const mt_context *context, const mt_history_item *item)
{
    return !mt_module_has_trait(context, item->operation, MT_TRAIT_OF_ONE_PHOTO) &&
           !mt_module_is_listed(context, "host", "bookkeeping", item->operation);
}

/* Both are raws, or both finished pictures. */
static gboolean is_same_kind(const mt_edit *edit, const mt_edit *look)
{
    return !look->is_of_raw != !edit->photo->is_picture;
}

static gboolean is_carried(const mt_edit *edit, const mt_edit *look, const mt_history_item *item)
{
    return mt_is_of_look(edit->context, item) &&
           (is_same_kind(edit, look) ||
            !has_trait(edit, item, MT_TRAIT_TONE_MAPPER | MT_TRAIT_FOR_RAWS));
}

/* ---- Parameters ---- */

/* NULL unless the item is an instance of this module that is on and can be read. */
static void *params_of(const mt_edit *edit, const mt_iop *iop, const mt_history_item *item)
{
    return iop && item && item->enabled && g_str_equal(item->operation, iop->info.name)
               ? mt_edit_item_params(edit, iop, item, NULL)
               : NULL;
}

static void put_params(mt_history_item *item, const mt_iop *iop, const void *params)
{
    g_bytes_unref(item->params);
    item->params = g_bytes_new(params, iop->info.params_size);
    item->version = iop->info.version;
}

static void copy_fields_of_photo(const mt_iop *iop, void *to, const void *from)
{
    for (const mt_param *field = iop->info.params; field->name; field++)
        for (int i = 0; (field->flags & MT_PARAM_OF_ONE_PHOTO) && i < mt_param_count(field); i++)
            mt_param_put(field, to, i, mt_param_get(field, from, i));
}

/* Whether a block has its table's defaults, apart from the fields that describe one photo. */
static gboolean is_plain(const mt_iop *iop, const void *params)
{
    g_autofree void *plain = mt_params_new(&iop->info);
    copy_fields_of_photo(iop, plain, params);
    return memcmp(plain, params, iop->info.params_size) == 0;
}

/* ---- The light. One module both adapts to it and mixes channels. The target keeps its light, and
 * takes the look's mixer. ---- */

/* The parameters of an item that adapts, or NULL. */
static void *adapting_params(const mt_edit *edit, const mt_iop *iop, const mt_history_item *item)
{
    g_autofree void *params = params_of(edit, iop, item);
    mt_light light;
    return params && iop->info.roles.adaptation->get(params, &light) != MT_ADAPTS_TO_NOTHING
               ? g_steal_pointer(&params)
               : NULL;
}

/* The target's instances that adapt join `kept`. They lose their own mixers, and take the look's if
 * that shared an instance with its light too. */
static void keep_light(mt_edit *edit, mt_edit *look, GPtrArray *kept)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_ADAPTATION, NULL);
    g_autoptr(GPtrArray) mixers = g_ptr_array_new();
    for (guint i = look->items->len; i-- > 0;) {
        mt_history_item *item = look->items->pdata[i];
        g_autofree void *params = adapting_params(look, iop, item);
        if (params && (mt_item_blends(item) || is_plain(iop, params))) {
            g_ptr_array_remove_index(look->items, i);
        } else if (params) {
            iop->info.roles.adaptation->set(params, NULL);
            put_params(item, iop, params);
            g_ptr_array_add(mixers, item);
        }
    }
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *item = edit->items->pdata[i];
        g_autofree void *light = adapting_params(edit, iop, item);
        if (!light)
            continue;
        mt_history_item *other = mt_edit_find(look, item->operation, item->instance);
        const gboolean shares = !mt_item_blends(item) && g_ptr_array_remove(mixers, other);
        g_autofree void *params = shares ? params_of(look, iop, other) : mt_params_new(&iop->info);
        copy_fields_of_photo(iop, params, light);
        put_params(item, iop, params);
        g_ptr_array_add(kept, item);
        if (shares || (other && !other->enabled))
            g_ptr_array_remove(look->items, other);
    }
}

/* ---- Brightness. A raw is brightened for its tone mapper, and a finished picture is not. ---- */

static gboolean has_tone_mapper(const mt_edit *edit)
{
    g_autofree char *name = mt_edit_get_tone_mapper(edit);
    return name != NULL;
}

static void fit_brightness(const mt_edit *edit, mt_edit *look)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_BRIGHTENING, NULL);
    const gboolean to_raw = !edit->photo->is_picture;
    if (!iop || is_same_kind(edit, look))
        return;
    mt_history_item *item = mt_edit_find(look, iop->info.name, 0);
    /* One with a mask is a local correction, and becomes a further instance. */
    if (item && mt_item_blends(item)) {
        int unused = 1;
        while (mt_edit_find(look, item->operation, unused))
            unused++;
        item->instance = unused;
        g_autofree char *address = g_strdup_printf("%s:%d", item->operation, unused);
        if (item->enabled)
            mt_edit_duplicate_params(look, address, address, NULL);
        item = NULL;
    }
    g_autofree void *params = params_of(look, iop, item);
    const gboolean is_brightened = to_raw ? has_tone_mapper(edit) : params && has_tone_mapper(look);
    if (!params)
        params = mt_params_new(&iop->info);
    if (is_brightened)
        iop->info.roles.brightening->add(params, to_raw ? 1 : -1);
    g_autofree void *own = params_of(edit, iop, mt_edit_find(edit, iop->info.name, 0));
    g_autofree void *plain = mt_params_new(&iop->info);
    copy_fields_of_photo(iop, params, own ? own : plain);

    g_ptr_array_remove(look->items, item);
    g_autofree char *first = g_strconcat(iop->info.name, ":0", NULL);
    if (!is_plain(iop, params))
        mt_edit_set_params(look, first, params, NULL);
}

/* ---- Shapes ---- */

static void drop_unused_shapes(mt_edit *edit)
{
    g_autoptr(GHashTable) by_id = mt_stored_shapes_by_id(edit->shapes);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edit->items->len; i++)
        mt_stored_shapes_reach(by_id, mt_item_peek_blend(edit->items->pdata[i]).mask_id, used);
    for (guint i = edit->shapes->len; i-- > 0;)
        if (!g_hash_table_contains(
                used, GINT_TO_POINTER(((mt_stored_shape *)edit->shapes->pdata[i])->id)))
            g_ptr_array_remove_index(edit->shapes, i);
}

static void rename_id(GHashTable *new_ids, int *id)
{
    void *new_id;
    if (g_hash_table_lookup_extended(new_ids, GINT_TO_POINTER(*id), NULL, &new_id))
        *id = GPOINTER_TO_INT(new_id);
}

static void rename_shapes(mt_edit *look, GHashTable *new_ids)
{
    for (guint i = 0; i < look->shapes->len; i++) {
        mt_stored_shape *shape = look->shapes->pdata[i];
        rename_id(new_ids, &shape->id);
        if (!(shape->type & MT_SHAPE_GROUP))
            continue;
        gsize size;
        mt_member *members = g_bytes_unref_to_data(shape->points, &size);
        for (gsize k = 0; k < size / sizeof *members; k++) {
            rename_id(new_ids, &members[k].formid);
            rename_id(new_ids, &members[k].parentid);
        }
        shape->points = g_bytes_new_take(members, size);
    }
    for (guint i = 0; i < look->items->len; i++) {
        mt_history_item *item = look->items->pdata[i];
        const mt_plugin *plugin = mt_plugins_get(look->context->plugins, item->operation, NULL);
        mt_blend_params blend = mt_item_peek_blend(item);
        if (!g_hash_table_contains(new_ids, GINT_TO_POINTER(blend.mask_id)))
            continue;
        if (plugin)
            mt_item_get_blend(item, plugin->iop, &blend, NULL);
        rename_id(new_ids, &blend.mask_id);
        mt_item_set_blend(item, &blend);
    }
}

/* Those whose ids the target uses, as for its spots, get others. */
static void move_shapes(mt_edit *edit, mt_edit *look)
{
    drop_unused_shapes(look);
    g_autoptr(GHashTable) taken = mt_stored_shapes_by_id(edit->shapes);
    g_autoptr(GHashTable) coming = mt_stored_shapes_by_id(look->shapes);
    g_autoptr(GHashTable) new_ids = g_hash_table_new(NULL, NULL);
    int unused = G_MAXINT;
    for (guint i = 0; i < look->shapes->len; i++) {
        void *id = GINT_TO_POINTER(((mt_stored_shape *)look->shapes->pdata[i])->id);
        if (!g_hash_table_contains(taken, id))
            continue;
        while (g_hash_table_contains(taken, GINT_TO_POINTER(unused)) ||
               g_hash_table_contains(coming, GINT_TO_POINTER(unused)))
            unused--;
        g_hash_table_insert(new_ids, id, GINT_TO_POINTER(unused--));
    }
    rename_shapes(look, new_ids);
    for (guint i = 0; i < look->shapes->len; i++)
        g_ptr_array_add(edit->shapes, mt_stored_shape_copy(look->shapes->pdata[i]));
}

/* ---- The whole ---- */

/* A local correction of the target's does not make way for a style's instance of the same number.
 */
static gboolean makes_way(const mt_history_item *old, const mt_history_item *item, GPtrArray *kept)
{
    if (!old)
        return TRUE;
    if (g_ptr_array_find(kept, old, NULL))
        return FALSE;
    return old->instance == 0 || !old->enabled ||
           (!(mt_item_peek_blend(old).mask_mode & MT_MASK_DRAWN) &&
            (!old->named_by_user || g_strcmp0(old->name, item->name) == 0));
}

static void move_items(mt_edit *edit, mt_edit *look, GPtrArray *kept)
{
    for (guint i = 0; i < look->items->len; i++) {
        mt_history_item *item = look->items->pdata[i];
        for (int other = 0;
             !makes_way(mt_edit_find(edit, item->operation, item->instance), item, kept); other++)
            if (!mt_edit_find(look, item->operation, other))
                item->instance = other;
        mt_edit_put(edit, mt_history_item_copy(item), NULL);
        mt_order_place(edit->order, edit->context, item->operation, item->instance);
    }
}

static gboolean is_of_default_look(const mt_edit *edit, const mt_history_item *item)
{
    return has_trait(edit, item, MT_TRAIT_TONE_MAPPER) ||
           (item->instance == 0 &&
            mt_module_is_listed(edit->context, "default edit", "look", item->operation));
}

static void carry(mt_edit *edit, const mt_edit *from, gboolean replaces, gboolean has_order)
{
    g_autoptr(mt_edit) look = mt_edit_copy(from, edit->context);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    keep_light(edit, look, kept);
    fit_brightness(edit, look);
    for (guint i = look->items->len; i-- > 0;)
        if (!is_carried(edit, look, look->items->pdata[i]))
            g_ptr_array_remove_index(look->items, i);
    for (guint i = edit->items->len; i-- > 0;) {
        const mt_history_item *item = edit->items->pdata[i];
        if (is_carried(edit, look, item) && !g_ptr_array_find(kept, item, NULL) &&
            (replaces || is_of_default_look(edit, item)))
            g_ptr_array_remove_index(edit->items, i);
    }
    if (replaces)
        drop_unused_shapes(edit);
    move_shapes(edit, look);

    /* A finished picture has an order of its own. */
    if (has_order && is_same_kind(edit, look)) {
        GArray *own = edit->order;
        edit->order = look->order;
        look->order = own;
    }
    mt_order_adopt(edit->order, look->order);
    move_items(edit, look, kept);
}

void mt_edit_paste(mt_edit *edit, const mt_edit *from)
{
    carry(edit, from, TRUE, TRUE);
}

void mt_edit_merge_look(mt_edit *edit, const mt_edit *style, gboolean has_order)
{
    carry(edit, style, FALSE, has_order);
}

void mt_edit_copy_framing(mt_edit *edit, const mt_edit *from)
{
    for (guint i = 0; i < from->items->len; i++) {
        const mt_history_item *item = from->items->pdata[i];
        if (!item->enabled || !has_trait(edit, item, MT_TRAIT_FRAMING))
            continue;
        g_autofree char *address = g_strdup_printf("%s:%d", item->operation, item->instance);
        g_autofree void *params = mt_edit_get_params(from, address, NULL);
        if (params)
            mt_edit_set_params(edit, address, params, NULL);
    }
}
