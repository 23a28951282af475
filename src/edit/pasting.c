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

/* Of the modules that every edit has, only the orientation means the same for both kinds. */
static gboolean suits_kind(const mt_edit *edit, const mt_edit *look, const mt_history_item *item)
{
    if (is_same_kind(edit, look) || has_trait(edit, item, MT_TRAIT_FRAMING))
        return TRUE;
    return !has_trait(edit, item, MT_TRAIT_TONE_MAPPER | MT_TRAIT_FOR_RAWS) &&
           (mt_is_of_look(edit->context, item) ||
            !mt_module_is_listed(edit->context, "default edit", "always", item->operation));
}

static gboolean is_carried(const mt_edit *edit, const mt_edit *look, const mt_history_item *item)
{
    return mt_is_of_look(edit->context, item) && suits_kind(edit, look, item);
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
 * that shared an instance with its light too. If the look `is_part` of one, an instance that it
 * does not have keeps its mixer. */
static void keep_light(mt_edit *edit, mt_edit *look, gboolean is_part, GPtrArray *kept)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_ADAPTATION, NULL);
    g_autoptr(mt_edit) whole = mt_edit_copy(look, look->context);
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
        if (!light || (is_part && !mt_edit_find(whole, item->operation, item->instance)))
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

/* Whether the look was chosen with its white balance, and that can be used. */
static gboolean brings_light(const mt_edit *edit, const mt_edit *look)
{
    const mt_iop *gains = mt_module_for_role(edit->context, MT_ROLE_GAINS, NULL);
    return gains && is_same_kind(edit, look) && mt_edit_first_instance(look, gains->info.name);
}

/* Gains mean nothing to another sensor. Then the look loses them, and only the light's colour goes.
 */
static gboolean take_light_as_colour(const mt_edit *edit, mt_edit *look, const mt_edit *source,
                                     mt_light *light)
{
    const mt_iop *gains = mt_module_for_role(edit->context, MT_ROLE_GAINS, NULL);
    return g_strcmp0(edit->photo->model, source->photo->model) != 0 &&
           mt_edit_get_light(source, light, NULL) &&
           g_ptr_array_remove(look->items, mt_edit_first_instance(look, gains->info.name));
}

/* The target's instances that adapt the whole picture go, since the look's light takes over. */
static void drop_light(mt_edit *edit)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_ADAPTATION, NULL);
    for (guint i = edit->items->len; i-- > 0;) {
        g_autofree void *light = adapting_params(edit, iop, edit->items->pdata[i]);
        if (light && !mt_item_blends(edit->items->pdata[i]))
            g_ptr_array_remove_index(edit->items, i);
    }
}

/* ---- Brightness. A raw is brightened for its tone mapper, and a finished picture is not. ---- */

static gboolean has_tone_mapper(const mt_edit *edit)
{
    g_autofree char *name = mt_edit_get_tone_mapper(edit);
    return name != NULL;
}

static void fit_brightness(const mt_edit *edit, mt_edit *look, gboolean was_tone_mapped)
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
    const gboolean is_brightened = to_raw ? has_tone_mapper(edit) : params && was_tone_mapped;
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

/* A module that was moved by hand takes its place along. */
static void take_places(mt_edit *edit, const mt_edit *look, GPtrArray *kept)
{
    if (!is_same_kind(edit, look) || !mt_order_is_arranged(look->order, edit->context))
        return;
    for (guint i = 0; i < look->order->len; i++) {
        const mt_slot *slot = &g_array_index(look->order, mt_slot, i);
        const mt_history_item *item = mt_edit_find(look, slot->operation, slot->instance);
        if (item && makes_way(mt_edit_find(edit, item->operation, item->instance), item, kept))
            mt_order_imitate(edit->order, look->order, i);
    }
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

typedef struct {
    gboolean replaces; /* all of the target's look, and not only the default part of it */
    gboolean has_order;
    gboolean is_chosen; /* all its items are wanted, also those of one photo */
    gboolean is_part;   /* the target keeps the modules that it lacks */
} carrying;

static gboolean is_displaced(const mt_edit *edit, const mt_edit *look, const mt_history_item *item,
                             carrying how)
{
    if (!is_carried(edit, look, item))
        return FALSE;
    if (how.is_part)
        return item->enabled && has_trait(edit, item, MT_TRAIT_TONE_MAPPER) &&
               has_tone_mapper(look);
    return how.replaces || is_of_default_look(edit, item);
}

static gboolean has_brightness(const mt_edit *look)
{
    const mt_iop *iop = mt_module_for_role(look->context, MT_ROLE_BRIGHTENING, NULL);
    return iop && mt_edit_find(look, iop->info.name, 0);
}

/* `look` is used up. `source` is the edit that it came from. */
static void carry(mt_edit *edit, mt_edit *look, const mt_edit *source, carrying how)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    mt_light light;
    const gboolean translates_light = how.is_chosen && brings_light(edit, look) &&
                                      take_light_as_colour(edit, look, source, &light);
    if (how.is_chosen && brings_light(edit, look))
        drop_light(edit);
    else
        keep_light(edit, look, how.is_part, kept);
    if (!how.is_part || has_brightness(look))
        fit_brightness(edit, look, has_tone_mapper(source));
    for (guint i = look->items->len; i-- > 0;)
        if (!(how.is_chosen ? suits_kind : is_carried)(edit, look, look->items->pdata[i]))
            g_ptr_array_remove_index(look->items, i);
    for (guint i = edit->items->len; i-- > 0;) {
        const mt_history_item *item = edit->items->pdata[i];
        if (!g_ptr_array_find(kept, item, NULL) && is_displaced(edit, look, item, how))
            g_ptr_array_remove_index(edit->items, i);
    }
    if (how.replaces)
        drop_unused_shapes(edit);
    move_shapes(edit, look);

    /* A finished picture has an order of its own. */
    if (how.has_order && is_same_kind(edit, look)) {
        GArray *own = edit->order;
        edit->order = look->order;
        look->order = own;
    }
    mt_order_adopt(edit->order, look->order);
    if (!how.has_order)
        take_places(edit, look, kept);
    move_items(edit, look, kept);
    if (translates_light)
        mt_edit_set_light(edit, light, NULL);
}

void mt_edit_paste(mt_edit *edit, const mt_edit *from)
{
    mt_edit_paste_chosen(edit, from, NULL, MT_PASTE_REPLACE);
}

void mt_edit_merge_look(mt_edit *edit, const mt_edit *style, gboolean has_order)
{
    g_autoptr(mt_edit) look = mt_edit_copy(style, edit->context);
    carry(edit, look, style, (carrying){.has_order = has_order});
}

/* ---- A choice of modules ---- */

gboolean mt_is_chosen(const mt_history_item *item, const char *const *chosen)
{
    g_autofree char *address = g_strdup_printf("%s:%d", item->operation, item->instance);
    return g_strv_contains(chosen, address) ||
           (item->instance == 0 && g_strv_contains(chosen, item->operation));
}

static void add_with_mask_sources(GHashTable *wanted, const mt_edit *edit, mt_history_item *item)
{
    while (item && g_hash_table_add(wanted, item)) {
        const mt_blend_params blend = mt_item_peek_blend(item);
        g_autofree char *source =
            g_strndup(blend.raster_mask_source, sizeof blend.raster_mask_source);
        item = blend.mask_mode & MT_MASK_RASTER
                   ? mt_edit_find(edit, source, blend.raster_mask_instance)
                   : NULL;
    }
}

mt_edit *mt_edit_copy_chosen(const mt_edit *edit, const char *const *chosen)
{
    mt_edit *copy = mt_edit_copy(edit, edit->context);
    const mt_iop *gains = mt_module_for_role(edit->context, MT_ROLE_GAINS, NULL);
    const mt_iop *adapter = mt_module_for_role(edit->context, MT_ROLE_ADAPTATION, NULL);
    const mt_history_item *balance = gains ? mt_edit_first_instance(copy, gains->info.name) : NULL;
    const gboolean has_light = balance && mt_is_chosen(balance, chosen);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < copy->items->len; i++) {
        mt_history_item *item = copy->items->pdata[i];
        g_autofree void *light = has_light ? adapting_params(copy, adapter, item) : NULL;
        if (mt_is_chosen(item, chosen) || (light && !mt_item_blends(item)))
            add_with_mask_sources(wanted, copy, item);
    }
    for (guint i = copy->items->len; i-- > 0;)
        if (!g_hash_table_contains(wanted, copy->items->pdata[i]))
            g_ptr_array_remove_index(copy->items, i);
    return copy;
}

/* Where a module of the default look was not chosen, the default edit's stands in for it; but not
 * for the light, which is the target's own or was chosen. */
static void fill_with_defaults(const mt_edit *edit, mt_edit *look, const mt_edit *source)
{
    const mt_iop *adapter = mt_module_for_role(edit->context, MT_ROLE_ADAPTATION, NULL);
    const gboolean lacks_tone_mapper = has_tone_mapper(source) && !has_tone_mapper(look);
    g_autoptr(mt_edit) fresh =
        is_same_kind(edit, look) ? mt_edit_new(edit->context, edit->photo, NULL) : NULL;
    for (guint i = 0; fresh && i < fresh->items->len; i++) {
        const mt_history_item *item = fresh->items->pdata[i];
        g_autofree void *light = adapting_params(fresh, adapter, item);
        const gboolean is_left_out = mt_edit_find(source, item->operation, item->instance) &&
                                     !mt_edit_find(look, item->operation, item->instance);
        if (is_of_default_look(edit, item) && !light &&
            (has_trait(edit, item, MT_TRAIT_TONE_MAPPER) ? lacks_tone_mapper : is_left_out))
            mt_edit_put(look, mt_history_item_copy(item), NULL);
    }
}

void mt_edit_paste_chosen(mt_edit *edit, const mt_edit *from, const char *const *chosen,
                          mt_paste_mode mode)
{
    const gboolean replaces = mode == MT_PASTE_REPLACE;
    g_autoptr(mt_edit) source = mt_edit_copy(from, edit->context);
    g_autoptr(mt_edit) look =
        chosen ? mt_edit_copy_chosen(source, chosen) : mt_edit_copy(source, edit->context);
    if (chosen && replaces)
        fill_with_defaults(edit, look, source);
    carry(edit, look, source,
          (carrying){.replaces = replaces,
                     .has_order = replaces,
                     .is_chosen = chosen != NULL,
                     .is_part = !replaces});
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
