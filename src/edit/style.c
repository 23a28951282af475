/* Applying styles. */
#include "edit/style.h"

#include "edit/order.h"
#include "edit/pasting.h"
#include "edit/roles.h"
#include "metol/error.h"

/* ---- darktable's ---- */

/* How well an instance of the edit suits a style's item as its place; 0 for not at all. An item
 * that `adds` takes only an instance that is off. */
static int suitability(const mt_history_item *old, const mt_history_item *item, gboolean adds)
{
    if (!adds && g_str_equal(old->name ? old->name : "", item->name))
        return 3;
    if (!old->enabled)
        return 2;
    return !adds && !old->named_by_user ? 1 : 0;
}

static int instance_for(const mt_edit *edit, const mt_history_item *item, mt_style_mode mode,
                        const GPtrArray *placed)
{
    const gboolean is_single = mt_module_has_trait(edit->context, item->operation, MT_TRAIT_SINGLE);
    const gboolean adds =
        mode == MT_STYLE_APPEND && item->enabled && g_bytes_get_size(item->params) > 0;
    int best = 0, chosen = -1, unused = 0;
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *old = edit->items->pdata[i];
        if (!g_str_equal(old->operation, item->operation))
            continue;
        if (is_single)
            return old->instance;
        const int score =
            g_ptr_array_find((GPtrArray *)placed, old, NULL) ? 0 : suitability(old, item, adds);
        if (score > best) {
            best = score;
            chosen = old->instance;
        }
        unused = MAX(unused, MIN(old->instance, G_MAXINT - 1) + 1);
    }
    return chosen >= 0 ? chosen : unused;
}

/* darktable puts a style's new instance before the one with the highest number. */
static void place(mt_edit *edit, const mt_history_item *item)
{
    const int newest = mt_order_find(edit->order, item->operation, item->instance - 1);
    if (newest >= 0 && mt_order_find(edit->order, item->operation, item->instance) < 0)
        mt_order_insert(edit->order, newest, item->operation, item->instance);
    mt_order_place(edit->order, edit->context, item->operation, item->instance);
}

static gboolean apply_darktables(mt_edit *edit, const mt_style *style, mt_style_mode mode,
                                 GError **error)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    for (guint i = 0; i < style->items->len; i++) {
        const mt_history_item *stored = style->items->pdata[i];
        if (mt_module_is_listed(edit->context, "host", "bookkeeping", stored->operation))
            continue;
        mt_history_item *item = mt_history_item_copy(stored);
        item->instance = instance_for(edit, item, mode, placed);
        item->is_own = mt_order_is_own(edit->context, item->operation);
        place(edit, item);
        g_ptr_array_add(placed, item);
        if (!mt_edit_put(edit, item, error))
            return FALSE;
    }
    mt_edit_enable_fixed(edit);
    return TRUE;
}

/* ---- Metol's ---- */

/* The style as an edit of this photo. Of two items for one instance, the later counts. */
static mt_edit *look_of(mt_context *context, const mt_photo *photo, const mt_style *style,
                        GError **error)
{
    g_autoptr(mt_edit) look = mt_edit_new_empty(context, photo);
    if (style->source)
        look->is_of_raw = g_str_equal(style->source, "raw");
    if (style->order) {
        g_array_unref(look->order);
        if (!(look->order = mt_order_new(context, MT_CUSTOM_ORDER, style->order, error)))
            return NULL;
    }
    for (guint i = style->items->len; i-- > 0;) {
        mt_history_item *item = mt_history_item_copy(style->items->pdata[i]);
        item->is_own = mt_order_is_own(context, item->operation);
        look->is_of_raw |=
            !style->source && mt_module_has_trait(context, item->operation, MT_TRAIT_TONE_MAPPER);
        if (!mt_edit_put(look, item, error))
            return NULL;
    }
    return g_steal_pointer(&look);
}

static char **addresses_in(const mt_edit *look)
{
    char **addresses = g_new0(char *, look->items->len + 1);
    for (guint i = 0; i < look->items->len; i++) {
        const mt_history_item *item = look->items->pdata[i];
        addresses[i] = g_strdup_printf("%s:%d", item->operation, item->instance);
    }
    return addresses;
}

/* The modules of a partial style were chosen when it was saved. */
static gboolean apply_metols(mt_edit *edit, const mt_style *style, const char *const *chosen,
                             GError **error)
{
    g_autoptr(mt_edit) look = look_of(edit->context, edit->photo, style, error);
    if (!look)
        return FALSE;
    g_auto(GStrv) all = addresses_in(look);
    gboolean is_whole = !style->is_partial;
    for (guint i = 0; i < look->items->len && chosen; i++)
        is_whole &= mt_is_chosen(look->items->pdata[i], chosen);
    if (is_whole)
        mt_edit_merge_look(edit, look, style->order != NULL);
    else
        mt_edit_paste_chosen(edit, look, chosen ? chosen : (const char *const *)all, MT_PASTE_ADD);
    return TRUE;
}

/* ---- A whole style ---- */

/* Without what its file asks for, a photo's samples may not even be linear. */
static void remove_all_but_corrections(mt_edit *edit)
{
    for (guint i = edit->items->len; i-- > 0;) {
        const mt_history_item *item = edit->items->pdata[i];
        if (!mt_module_is_listed(edit->context, "default edit", "new if corrections",
                                 item->operation))
            g_ptr_array_remove_index(edit->items, i);
    }
}

gboolean mt_style_apply(mt_edit *edit, const mt_style *style, mt_style_mode mode, GError **error)
{
    if (mode == MT_STYLE_REPLACE) {
        remove_all_but_corrections(edit);
        g_ptr_array_set_size(edit->shapes, 0);
        /* Metol's styles rely on the photo's own light, half of which is in the look. */
        if (!mt_edit_add_automatic(edit, edit->is_bare ? "bare" : "always", error) ||
            (style->is_metols && !edit->is_bare && !mt_edit_add_look(edit, error)))
            return FALSE;
    }
    return style->is_metols ? apply_metols(edit, style, NULL, error)
                            : apply_darktables(edit, style, mode, error);
}

static gboolean blame(const char *name, GError **error)
{
    g_prefix_error(error, "the style '%s': ", name);
    return FALSE;
}

gboolean mt_edit_apply_style(mt_edit *edit, const char *name, mt_style_mode mode, GError **error)
{
    g_autoptr(mt_style) style = mt_style_find(edit->context, name, error);
    return style && (mt_style_apply(edit, style, mode, error) || blame(name, error));
}

/* ---- A choice of its modules ---- */

GPtrArray *mt_style_list_pastable(mt_context *context, const char *name, GError **error)
{
    g_autoptr(mt_style) style = mt_style_find(context, name, error);
    g_autoptr(mt_photo) any = style ? mt_photo_new_stand_in(context, error) : NULL;
    g_autoptr(mt_edit) look = any ? look_of(context, any, style, error) : NULL;
    GPtrArray *instances = look ? mt_edit_list_pastable(look) : NULL;
    for (guint i = 0; instances && i < instances->len && style->is_partial; i++)
        ((mt_instance *)instances->pdata[i])->is_of_one_photo = FALSE;
    return instances;
}

static gboolean is_tone_mapping(const mt_context *context, const mt_history_item *item)
{
    return item->enabled && mt_module_has_trait(context, item->operation, MT_TRAIT_TONE_MAPPER);
}

/* A picture gets one tone mapper, so the style's takes over from the edit's. */
static gboolean apply_part_of_darktables(mt_edit *edit, mt_style *style, const char *const *chosen,
                                         GError **error)
{
    for (guint i = style->items->len; i-- > 0;) {
        const mt_history_item *item = style->items->pdata[i];
        if (chosen ? !mt_is_chosen(item, chosen) : !mt_is_of_look(edit->context, item))
            g_ptr_array_remove_index(style->items, i);
        else if (is_tone_mapping(edit->context, item))
            mt_edit_set_tone_mapper(edit, NULL, NULL);
    }
    return apply_darktables(edit, style, MT_STYLE_MERGE, error);
}

gboolean mt_edit_apply_style_chosen(mt_edit *edit, const char *name, const char *const *chosen,
                                    mt_paste_mode mode, GError **error)
{
    g_autoptr(mt_style) style = mt_style_find(edit->context, name, error);
    if (!style)
        return FALSE;
    if (mode == MT_PASTE_REPLACE) {
        g_autoptr(mt_edit) fresh = mt_edit_new(edit->context, edit->photo, error);
        if (!fresh)
            return FALSE;
        mt_edit_paste(edit, fresh);
    }
    return (style->is_metols ? apply_metols(edit, style, chosen, error)
                             : apply_part_of_darktables(edit, style, chosen, error)) ||
           blame(name, error);
}
