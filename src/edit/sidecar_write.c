#include "edit/sidecar_write.h"

#include "edit/annotations.h"
#include "edit/blending.h"
#include "edit/block.h"
#include "edit/late_shapes.h"
#include "edit/order.h"
#include "edit/records.h"
#include "edit/shapes.h"
#include "edit/sidecar.h"
#include "edit/steps.h"
#include "edit/substitutes.h"
#include "edit/upgrade.h"
#include "metol/error.h"
#include "metol/photo.h"

typedef struct {
    xmlNode *root;
    gboolean is_terse;  /* only the last state is wanted, and no steps to go back through */
    mt_edit *state;     /* what the packet says so far */
    int end;            /* of its history */
    GPtrArray *implied; /* the records that begin the next step */
} writer;

static void writer_clear(writer *w)
{
    mt_edit_free(w->state);
    g_ptr_array_unref(w->implied);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(writer, writer_clear)

static void insert(writer *w, int index, const GPtrArray *items, GPtrArray *added)
{
    mt_records_insert(w->root, index, (const mt_history_item *const *)items->pdata, (int)items->len,
                      added);
    for (guint i = 0; i < items->len; i++)
        mt_record_substitute(w->root, added->pdata[added->len - items->len + i], items->pdata[i],
                             w->state);
    w->end += (int)items->len;
}

static void mark(const writer *w, xmlNode *record, const char *name, const char *text)
{
    if (w->is_terse)
        return;
    mt_xmp_set_int(w->root, "metol:version", MT_OWN_FORMAT); /* which declares the namespace once */
    mt_xmp_set(record, name, text);
}

/* ---- What a history implies ---- */

static void add_required(const writer *w, GPtrArray *items)
{
    enum {
        OPERATION,
        VERSION,
        PARAMS
    };
    g_auto(GStrv) required =
        g_key_file_get_string_list(w->state->context->facts, "host", "required", NULL, NULL);
    g_autoptr(GPtrArray) records = mt_xmp_array(w->root, "history");
    g_autoptr(GBytes) params = mt_block_decode(required[PARAMS], NULL);
    const mt_history_item item = {.operation = required[OPERATION],
                                  .enabled = TRUE,
                                  .version = (int)g_ascii_strtoll(required[VERSION], NULL, 10),
                                  .params = params};
    if (!mt_records_name(records, item.operation))
        g_ptr_array_add(items, mt_history_item_copy(&item));
}

/* A new history has no earlier step that would miss it. */
static gboolean is_needless(const writer *w, const mt_history_item *implied, const mt_edit *edit)
{
    const mt_history_item *item = mt_edit_find(edit, implied->operation, implied->instance);
    return w->end == 0 &&
           (item ? w->is_terse && !mt_history_item_equal(item, implied)
                 : mt_module_is_listed(edit->context, "default edit", "look", implied->operation));
}

/* Moves those of Metol's own modules out of `items`, since darktable's history cannot hold them. */
static GPtrArray *take_own(GPtrArray *items)
{
    GPtrArray *own = g_ptr_array_new_with_free_func(mt_history_item_free);
    for (guint i = items->len; i-- > 0;)
        if (((const mt_history_item *)items->pdata[i])->is_own)
            g_ptr_array_add(own, g_ptr_array_steal_index(items, i));
    return own;
}

static void insert_own(writer *w, int position, const GPtrArray *own)
{
    for (guint i = 0; i < own->len && !w->is_terse; i++) {
        const mt_history_item *item = own->pdata[i];
        mt_order_place(w->state->order, w->state->context, item->operation, item->instance);
        xmlNode *record = mt_steps_add_own(w->root, "metol:history", item, w->state);
        mt_xmp_set_int(record, "metol:position", position);
        g_ptr_array_add(w->implied, record);
    }
}

/* The automatic look is no longer implied once the history counts as edited. So it goes in front,
 * where the earlier steps keep it. */
static gboolean write_implied(writer *w, gboolean edited, const mt_edit *first, GError **error)
{
    guint index = w->state->items->len;
    if (!(w->is_terse ? mt_edit_complete_without_presets : mt_edit_complete)(w->state, edited,
                                                                             error))
        return FALSE;
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(mt_history_item_free);
    add_required(w, items);
    while (index < w->state->items->len) {
        if (is_needless(w, w->state->items->pdata[index], first))
            g_ptr_array_remove_index(w->state->items, index);
        else
            g_ptr_array_add(items, mt_history_item_copy(w->state->items->pdata[index++]));
    }
    const gboolean precedes_steps = !edited && w->end > 0;
    const int start = edited ? w->end : 0;
    g_autoptr(GPtrArray) own = take_own(items);
    insert(w, start, items, w->implied);
    insert_own(w, start + (int)items->len, own);
    for (guint i = 0; i < w->implied->len; i++)
        mark(w, w->implied->pdata[i], "metol:joins_next", "1");
    if (precedes_steps)
        g_ptr_array_set_size(w->implied, 0);
    return TRUE;
}

/* ---- Shapes. An item may carry all of them, and they hold until another one does. ---- */

static int mask_of(const mt_history_item *item)
{
    return mt_item_peek_blend(item).mask_id;
}

/* The index of the first item whose mask is one of these shapes, or -1. */
static int first_to_use(const GPtrArray *items, GHashTable *by_id)
{
    for (guint i = 0; i < items->len; i++)
        if (g_hash_table_contains(by_id, GINT_TO_POINTER(mask_of(items->pdata[i]))))
            return (int)i;
    return -1;
}

/* No item can carry an empty list. Where the old shapes would be taken for the edit's, an empty
 * group takes their place. Otherwise they stay, unused. */
static void stand_in_for_no_shapes(mt_edit *next, const mt_edit *state)
{
    g_autoptr(GHashTable) old = mt_stored_shapes_by_id(state->shapes);
    if (first_to_use(next->items, old) < 0) {
        for (guint i = 0; i < state->shapes->len; i++)
            g_ptr_array_add(next->shapes, mt_stored_shape_copy(state->shapes->pdata[i]));
        return;
    }
    mt_shape group = {.id = G_MAXINT, .kind = MT_SHAPE_GROUP};
    while (g_hash_table_contains(old, GINT_TO_POINTER(group.id)))
        group.id--;
    mt_edit_set_shape(next, &group, NULL);
}

/* An instance that the edit has removed stays in the history, and can be switched on again. */
static void keep_shapes_of_removed(mt_edit *next, const mt_edit *state)
{
    g_autoptr(GHashTable) old = mt_stored_shapes_by_id(state->shapes);
    g_autoptr(GHashTable) new = mt_stored_shapes_by_id(next->shapes);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < state->items->len; i++) {
        const mt_history_item *item = state->items->pdata[i];
        if (!item->is_own && !mt_edit_find(next, item->operation, item->instance))
            mt_stored_shapes_reach(old, mask_of(item), used);
    }
    for (guint i = 0; i < state->shapes->len && next->shapes->len < MT_MOST_SHAPES; i++) {
        const mt_stored_shape *shape = state->shapes->pdata[i];
        if (g_hash_table_contains(used, GINT_TO_POINTER(shape->id)) &&
            !g_hash_table_contains(new, GINT_TO_POINTER(shape->id)))
            g_ptr_array_add(next->shapes, mt_stored_shape_copy(shape));
    }
}

static gboolean has_changed_shape(const mt_history_item *item, GHashTable *old, GHashTable *new)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    mt_stored_shapes_reach(new, mask_of(item), ids);
    GHashTableIter each;
    g_hash_table_iter_init(&each, ids);
    for (void *id; g_hash_table_iter_next(&each, &id, NULL);) {
        const mt_stored_shape *before = g_hash_table_lookup(old, id);
        if (!before || !mt_stored_shape_equal(before, g_hash_table_lookup(new, id)))
            return TRUE;
    }
    return FALSE;
}

/* The item of a module whose mask has changed, or NULL. */
static const mt_history_item *redrawn_item(const mt_edit *state, const mt_edit *next)
{
    g_autoptr(GHashTable) old = mt_stored_shapes_by_id(state->shapes);
    g_autoptr(GHashTable) new = mt_stored_shapes_by_id(next->shapes);
    for (guint i = 0; i < next->items->len; i++) {
        const mt_history_item *item = next->items->pdata[i];
        if (!item->is_own && has_changed_shape(item, old, new))
            return item;
    }
    return NULL;
}

static void write_shapes(const writer *w, const GPtrArray *shapes, int number)
{
    xmlNode *list = mt_xmp_list(w->root, "masks_history");
    for (guint i = 0; i < shapes->len; i++)
        mt_record_write_shape(mt_xmp_add_item(list, NULL), shapes->pdata[i], number);
}

/* New shapes come with the first of the items that needs any, and old ones stay until the last. So
 * no module is without its mask at any of them. */
static void write_shapes_for(const writer *w, const GPtrArray *items, const mt_edit *next)
{
    g_autoptr(GHashTable) new = mt_stored_shapes_by_id(next->shapes);
    const int first = first_to_use(items, new), last = (int)items->len - 1;
    const int start = w->end - (int)items->len;
    if (first >= 0 && first < last) {
        g_autoptr(GPtrArray) both = g_ptr_array_new();
        g_ptr_array_extend(both, next->shapes, NULL, NULL);
        for (guint i = 0; i < w->state->shapes->len; i++) {
            mt_stored_shape *shape = w->state->shapes->pdata[i];
            if (!g_hash_table_contains(new, GINT_TO_POINTER(shape->id)))
                g_ptr_array_add(both, shape);
        }
        write_shapes(w, both, start + first);
        if (both->len == next->shapes->len)
            return;
    }
    write_shapes(w, next->shapes, start + last);
}

/* ---- A step ---- */

/* The edit with a slot for each of its instances and the history's. darktable leaves out one that
 * its order lacks, even in a step that is undone. */
static mt_edit *next_state(const writer *w, const mt_edit *edit)
{
    mt_edit *next = mt_edit_copy(edit, edit->context);
    for (guint i = next->items->len; i-- > 0;) {
        const mt_history_item *item = next->items->pdata[i];
        if (mt_module_is_listed(edit->context, "host", "bookkeeping", item->operation))
            g_ptr_array_remove_index(next->items, i);
    }
    for (guint i = 0; i < next->items->len; i++) {
        const mt_history_item *item = next->items->pdata[i];
        mt_order_place(next->order, edit->context, item->operation, item->instance);
    }
    mt_order_adopt(next->order, w->state->order);
    keep_shapes_of_removed(next, w->state);
    if (next->shapes->len == 0)
        stand_in_for_no_shapes(next, w->state);
    return next;
}

/* Shapes and an order need an item to belong to, and repeating one changes nothing. */
static void add_carrier(GPtrArray *items, const mt_edit *state, const mt_edit *next)
{
    g_autoptr(GHashTable) new = mt_stored_shapes_by_id(next->shapes);
    const mt_history_item *carrier =
        first_to_use(items, new) < 0 ? redrawn_item(state, next) : NULL;
    for (guint i = next->items->len; i-- > 0 && !carrier && items->len == 0;)
        if (!((const mt_history_item *)next->items->pdata[i])->is_own)
            carrier = next->items->pdata[i];
    if (carrier)
        g_ptr_array_insert(items, 0, mt_history_item_copy(carrier));
}

/* Its place in the order goes with it. */
static gboolean drops_own_module(const mt_edit *state, const mt_edit *next)
{
    for (guint i = 0; i < state->items->len; i++) {
        const mt_history_item *item = state->items->pdata[i];
        if (item->is_own && !mt_edit_find(next, item->operation, item->instance))
            return TRUE;
    }
    return FALSE;
}

/* Without a label, each module that has changed is a step of its own. */
static void write_step(writer *w, const mt_edit *edit, const char *label)
{
    mt_edit *next = next_state(w, edit);
    g_autoptr(GPtrArray) items = mt_steps_changes(w->state, next, FALSE);
    g_autoptr(GPtrArray) own = mt_steps_changes(w->state, next, TRUE);
    const gboolean is_redrawn = !mt_stored_shapes_equal(w->state->shapes, next->shapes);
    const gboolean is_reordered = !w->is_terse && (!mt_orders_agree(w->state->order, next->order) ||
                                                   drops_own_module(w->state, next));
    const guint changed = items->len;
    if (is_redrawn || (is_reordered && own->len == 0))
        add_carrier(items, w->state, next);

    g_autoptr(GPtrArray) records = g_ptr_array_new();
    insert(w, w->end, items, records);
    if (is_redrawn && items->len > 0)
        write_shapes_for(w, items, next);
    for (guint i = 0; i < items->len; i++)
        mark(w, records->pdata[i], "metol:is_change", "1");
    for (guint i = 0; i < own->len && !w->is_terse; i++) {
        xmlNode *record = mt_steps_add_own(w->root, "metol:history", own->pdata[i], next);
        mt_xmp_set_int(record, "metol:position", w->end);
        g_ptr_array_add(records, record);
    }

    if (is_reordered && records->len > 0) {
        g_autofree char *list = mt_order_describe(w->state->order, NULL);
        mark(w, records->pdata[0], "metol:earlier_order", list);
    }
    for (guint i = 0; i + 1 < records->len; i++)
        if (label || (changed == 0 && i < items->len))
            mark(w, records->pdata[i], "metol:joins_next", "1");
    if (label && changed + own->len != 1 && records->len > 0)
        mark(w, records->pdata[records->len - 1], "metol:label", label);
    if (records->len > 0)
        g_ptr_array_set_size(w->implied, 0);

    /* What the edit has removed stays in the history, switched off. */
    for (guint i = 0; i < w->state->items->len; i++) {
        mt_history_item *old = w->state->items->pdata[i];
        old->enabled = FALSE;
        if (!old->is_own && !mt_edit_find(next, old->operation, old->instance))
            g_ptr_array_add(next->items, mt_history_item_copy(old));
    }
    mt_edit_free(w->state);
    w->state = next;
}

/* ---- The whole ---- */

static gsize size_of_shapes(const mt_edit *edit)
{
    enum {
        RECORD = 300 /* about, without the points */
    };
    gsize size = 0;
    for (guint i = 0; i < edit->shapes->len; i++)
        size += RECORD + g_bytes_get_size(((mt_stored_shape *)edit->shapes->pdata[i])->points);
    return size;
}

/* The first step to be stored, which then stands for those before it too. The allowance shrinks as
 * a sidecar nears its limits. */
static int first_kept(const writer *w, GBytes *sidecar, const mt_history_step *steps, int count)
{
    const gssize size = sidecar ? (gssize)g_bytes_get_size(sidecar) : 0;
    gssize bytes = (MT_LARGEST_SIDECAR / 2 - size) / 32;
    const int most = (MT_LONGEST_HISTORY - w->end) / 100;
    int first = count - 1;
    for (; first > 0 && count - first < most && bytes > 0; first--)
        if (!mt_stored_shapes_equal(steps[first - 1].edit->shapes, steps[first].edit->shapes))
            bytes -= (gssize)size_of_shapes(steps[first - 1].edit);
    return first;
}

/* darktable would drop these from its history, but keeps other programs' properties. */
static void write_own_modules(const writer *w)
{
    mt_xmp_remove(w->root, "metol:modules");
    for (guint i = 0; i < w->state->order->len; i++) {
        const mt_slot *slot = &g_array_index(w->state->order, mt_slot, i);
        const mt_history_item *item = mt_edit_find(w->state, slot->operation, slot->instance);
        if (item && item->is_own)
            mt_steps_add_own(w->root, "metol:modules", item, w->state);
    }
}

static gboolean update(writer *w, GBytes *sidecar, const mt_history_step *steps, int count,
                       GError **error)
{
    const mt_context *context = w->state->context;
    gboolean edited;
    if (!mt_sidecar_read(w->root, w->state, &edited, error) ||
        !mt_steps_reconcile_own(w->state, w->root, error))
        return FALSE;
    mt_mend_late_shapes(w->root);
    const int stored_end = w->end = mt_sidecar_end(w->root);
    const int first = first_kept(w, sidecar, steps, count);
    g_autofree char *stored_order = mt_order_describe(w->state->order, context);
    mt_xmp_set_int(w->root, "auto_presets_applied", 1);
    mt_xmp_set_int(w->root, "history_end", w->end);
    if (!write_implied(w, edited, steps[first].edit, error))
        return FALSE;
    for (int i = first; i < count; i++)
        write_step(w, steps[i].edit, i == first && i > 0 ? "earlier changes" : steps[i].label);
    if (w->implied->len > 0) {
        xmlNode *last = w->implied->pdata[w->implied->len - 1];
        mt_xmp_remove(last, "metol:joins_next");
        mark(w, last, "metol:label", "defaults");
    }

    g_autofree char *order = mt_order_describe(w->state->order, context);
    g_autofree char *version = mt_xmp_text(w->root, "iop_order_version");
    if (!edited || !version || !g_str_equal(order, stored_order))
        mt_record_write_order(w->root, w->state->order, context);
    write_own_modules(w);
    mt_substitutes_list(w->root, w->state);

    /* Without its digests, darktable works out afresh whether the photo has been changed. */
    static const char *const digests[] = {"history_basic_hash", "history_auto_hash",
                                          "history_current_hash"};
    for (gsize i = 0; i < G_N_ELEMENTS(digests) && w->end > stored_end; i++)
        mt_xmp_remove(w->root, digests[i]);

    g_autoptr(GPtrArray) items = mt_xmp_array(w->root, "history");
    g_autoptr(GPtrArray) own = mt_xmp_array(w->root, "metol:history");
    return MAX(items->len, own->len) <= MT_LONGEST_HISTORY ||
           mt_fail(error, MT_ERROR_LIMIT, "a history has at most %d items", MT_LONGEST_HISTORY);
}

static GBytes *compose(GBytes *sidecar, const mt_history_step *steps, int count, gboolean is_terse,
                       GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, error);
    if (!document)
        return NULL;
    g_auto(writer) w = {.root = mt_xmp_root(document),
                        .is_terse = is_terse,
                        .state = mt_edit_new_empty(steps->edit->context, steps->edit->photo),
                        .implied = g_ptr_array_new()};
    if (!update(&w, sidecar, steps, count, error))
        return NULL;
    if (!sidecar && !is_terse)
        mt_annotations_adopt(w.root, steps->edit->photo->metadata);
    g_autoptr(GBytes) result = mt_xml_write(document);
    if (g_bytes_get_size(result) > 0 && g_bytes_get_size(result) <= MT_LARGEST_SIDECAR)
        return g_steal_pointer(&result);
    mt_set_error(error, MT_ERROR_LIMIT, "a sidecar has at most %d MB", MT_LARGEST_SIDECAR >> 20);
    return NULL;
}

GBytes *mt_sidecar_compose(const mt_edit *edit, GBytes *sidecar, GError **error)
{
    return compose(sidecar, &(mt_history_step){.edit = edit}, 1, !sidecar, error);
}

GBytes *mt_sidecar_add_changes(const mt_edit *edit, GBytes *sidecar, GError **error)
{
    return compose(sidecar, &(mt_history_step){.edit = edit}, 1, FALSE, error);
}

GBytes *mt_sidecar_add_steps(GBytes *sidecar, const mt_history_step *steps, int count,
                             GError **error)
{
    g_return_val_if_fail(count > 0, NULL);
    return compose(sidecar, steps, count, FALSE, error);
}
