#include "edit/upgrade.h"

#include <math.h>

#include "edit/block.h"
#include "edit/order.h"
#include "edit/records.h"
#include "edit/shapes.h"
#include "metol/error.h"

enum {
    FIRST_WITH_RECORDS = 2,
    FIRST_WITH_NUMBERS = 3,
    FIRST_WITH_ORDER_LIST = 4,
    FIRST_WITH_ALL_MODULES = 5,
};

/* ---- Parallel lists ---- */

typedef struct {
    const char *list, *field;
} column;

static const column history_columns[] = {
    {"history_operation", "operation"},
    {"history_enabled", "enabled"},
    {"history_modversion", "modversion"},
    {"history_params", "params"},
    {"multi_name", "multi_name"},
    {"multi_priority", "multi_priority"},
    {"blendop_version", "blendop_version"},
    {"blendop_params", "blendop_params"},
    {0},
};

static const column shape_columns[] = {
    {"mask_id", "mask_id"},     {"mask_type", "mask_type"},
    {"mask_name", "mask_name"}, {"mask_version", "mask_version"},
    {"mask", "mask_points"},    {"mask_nb", "mask_nb"},
    {"mask_src", "mask_src"},   {0},
};

/* Turns a list for each field into one list of records. The first column says how many. */
static gboolean transpose(xmlNode *root, const column *columns, const char *name, guint most,
                          GError **error)
{
    g_autoptr(GPtrArray) records = mt_xmp_array(root, columns->list);
    if (records->len > most)
        return mt_fail(error, MT_ERROR_LIMIT, "%s has more than %u items", columns->list, most);
    if (records->len == 0)
        return TRUE;
    mt_xmp_remove(root, name);
    xmlNode *list = mt_xmp_list(root, name);
    for (guint i = 0; i < records->len; i++)
        records->pdata[i] = mt_xmp_add_item(list, NULL);
    for (const column *c = columns; c->list; c++) {
        g_autoptr(GPtrArray) cells = mt_xmp_array(root, c->list);
        for (guint i = 0; i < MIN(cells->len, records->len); i++) {
            g_autofree char *text = mt_xml_text(cells->pdata[i]);
            mt_xmp_set(records->pdata[i], c->field, text);
        }
        mt_xmp_remove(root, c->list);
    }
    return TRUE;
}

/* ---- Numbers ---- */

static int by_number(const void *a, const void *b)
{
    const int first = mt_record_number(*(xmlNode *const *)a, "num");
    const int second = mt_record_number(*(xmlNode *const *)b, "num");
    return (first > second) - (first < second);
}

/* Shapes that have no item of their own belong to the first. */
static void renumber(xmlNode *root, GPtrArray *items)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_ptr_array_sort(items, by_number);
    for (guint i = items->len; i-- > 0;) {
        xmlNode *item = items->pdata[i];
        g_hash_table_insert(places, GINT_TO_POINTER(mt_record_number(item, "num")),
                            GUINT_TO_POINTER(i));
        mt_xmp_set_int(item, "num", (int)i);
        if (i + 1 < items->len && item->next != items->pdata[i + 1])
            xmlAddPrevSibling(items->pdata[i + 1], item);
    }
    g_autoptr(GPtrArray) shapes = mt_xmp_array(root, "masks_history");
    for (guint i = 0; i < shapes->len; i++) {
        void *place;
        if (g_hash_table_lookup_extended(
                places, GINT_TO_POINTER(mt_record_number(shapes->pdata[i], "mask_num")), NULL,
                &place))
            mt_xmp_set_int(shapes->pdata[i], "mask_num", GPOINTER_TO_INT(place));
    }
}

/* ---- Order ---- */

typedef struct {
    const char *operation;
    int instance;
    double rank;
} ranked_slot;

static int by_rank(const void *a, const void *b)
{
    const double first = ((const ranked_slot *)a)->rank, second = ((const ranked_slot *)b)->rank;
    return (first > second) - (first < second);
}

/* Version 3 ranks each item itself. Before it, further instances precede the first. */
static double rank_of(const xmlNode *item, const ranked_slot *slot, const GArray *base, int version)
{
    if (version < FIRST_WITH_NUMBERS)
        return mt_order_find(base, slot->operation, 0) - slot->instance / (slot->instance + 1.0);
    g_autofree char *text = mt_xmp_text(item, "iop_order");
    /* Some locales wrote a decimal comma. */
    return text ? g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL) : NAN;
}

static gboolean list_order(const mt_context *context, xmlNode *root, const GPtrArray *items,
                           int version, GError **error)
{
    const gboolean is_legacy =
        version < FIRST_WITH_NUMBERS || mt_record_number(root, "iop_order_version") < 3;
    g_autoptr(GArray) base =
        mt_order_new(context, is_legacy ? MT_LEGACY_ORDER : MT_CURRENT_ORDER, NULL, NULL);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(ranked_slot));
    for (guint i = items->len; i-- > 0;) {
        g_autofree char *operation = mt_xmp_text(items->pdata[i], "operation");
        ranked_slot slot = {g_string_chunk_insert(names, operation ? operation : ""),
                            mt_record_number(items->pdata[i], "multi_priority")};
        slot.rank = rank_of(items->pdata[i], &slot, base, version);
        if (slot.instance >= 0 && mt_order_find(base, slot.operation, 0) >= 0 &&
            isfinite(slot.rank) &&
            g_hash_table_add(seen, g_strdup_printf("%d %s", slot.instance, slot.operation)))
            g_array_append_val(slots, slot);
    }
    if (slots->len > MT_MOST_INSTANCES)
        return mt_fail(error, MT_ERROR_LIMIT, "an edit has at most %d modules", MT_MOST_INSTANCES);
    g_array_sort(slots, by_rank);

    g_autoptr(GArray) order = mt_order_new_empty();
    for (guint i = 0; i < slots->len; i++) {
        const ranked_slot *slot = &g_array_index(slots, ranked_slot, i);
        mt_order_insert(order, i, slot->operation, slot->instance);
    }
    mt_order_complete(order, base);
    mt_record_write_order(root, order, context);
    return TRUE;
}

/* ---- Modules that old versions imply ---- */

static void prepend(xmlNode *root, char *operation, int version, GBytes *params)
{
    const mt_history_item item = {operation, .enabled = TRUE, .version = version, .params = params};
    mt_records_insert(root, 0, (const mt_history_item *[]){&item}, 1, NULL);
}

static void add_implied(const mt_context *context, xmlNode *root, const GPtrArray *items)
{
    enum {
        OPERATION,
        VERSION,
        PARAMS,
        SIGN
    };
    g_auto(GStrv) implied =
        g_key_file_get_string_list(context->facts, "old sidecars", "implied", NULL, NULL);
    g_autoptr(GBytes) params = mt_block_decode(implied[PARAMS], NULL);
    if (mt_records_name(items, implied[SIGN]) && !mt_records_name(items, implied[OPERATION]))
        prepend(root, implied[OPERATION], (int)g_ascii_strtoll(implied[VERSION], NULL, 10), params);
}

/* The top byte of raw_params is the user's turn. The first version of the module that took over
 * holds the same bits, and counts as no turn when it is off. */
static void add_turn(const mt_context *context, xmlNode *root, const GPtrArray *items)
{
    g_autofree char *module = g_key_file_get_string(context->facts, "old sidecars", "turn", NULL);
    const int turn = (int)((guint)mt_record_number(root, "raw_params") >> 24);
    g_autoptr(GBytes) params = g_bytes_new(&turn, sizeof turn);
    if (turn != 0 && turn != 0xff && !mt_records_name(items, module))
        prepend(root, module, 1, params);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *operation = mt_xmp_text(items->pdata[i], "operation");
        if (g_strcmp0(operation, module) == 0 &&
            mt_record_number(items->pdata[i], "modversion") == 1 &&
            !mt_record_number(items->pdata[i], "enabled")) {
            mt_xmp_set_int(items->pdata[i], "enabled", 1);
            mt_xmp_set(items->pdata[i], "params", "00000000");
        }
    }
}

gboolean mt_sidecar_upgrade(const mt_context *context, xmlNode *root, GError **error)
{
    int version = 0;
    if (!mt_xmp_int(root, "xmp_version", &version, error))
        return FALSE;
    if (version < 0 || version > MT_XMP_VERSION)
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "Metol reads xmp_version 0 to %d, not %d, which is a newer darktable's",
                       MT_XMP_VERSION, version);
    if ((version < FIRST_WITH_RECORDS &&
         !transpose(root, history_columns, "history", MT_LONGEST_HISTORY, error)) ||
        (version < FIRST_WITH_NUMBERS &&
         !transpose(root, shape_columns, "masks_history", MT_MOST_SHAPES, error)))
        return FALSE;

    g_autoptr(GPtrArray) items = mt_xmp_array(root, "history");
    if (items->len > MT_LONGEST_HISTORY)
        return mt_fail(error, MT_ERROR_LIMIT, "a history has at most %d items", MT_LONGEST_HISTORY);
    renumber(root, items);
    if (version < FIRST_WITH_ORDER_LIST && items->len > 0 &&
        !list_order(context, root, items, version, error))
        return FALSE;
    if (version < FIRST_WITH_ALL_MODULES)
        add_implied(context, root, items);
    add_turn(context, root, items);
    mt_xmp_set_int(root, "xmp_version", MT_XMP_VERSION);
    return TRUE;
}
