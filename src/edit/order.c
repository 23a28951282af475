#include "edit/order.h"

#include "metol/error.h"

static void clear_slot(void *slot)
{
    g_free(((mt_slot *)slot)->operation);
}

GArray *mt_order_new_empty(void)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(mt_slot));
    g_array_set_clear_func(order, clear_slot);
    return order;
}

void mt_order_insert(GArray *order, guint index, const char *operation, int instance)
{
    const mt_slot slot = {g_strdup(operation), instance};
    g_array_insert_val(order, index, slot);
}

int mt_order_find(const GArray *order, const char *operation, int instance)
{
    for (guint i = 0; i < order->len; i++) {
        const mt_slot *slot = &g_array_index(order, mt_slot, i);
        if (slot->instance == instance && g_str_equal(slot->operation, operation))
            return (int)i;
    }
    return -1;
}

static int find_last(const GArray *order, const char *operation)
{
    int index = (int)order->len - 1;
    while (index >= 0 && !g_str_equal(g_array_index(order, mt_slot, index).operation, operation))
        index--;
    return index;
}

static int find_first(const GArray *order, const char *operation)
{
    for (guint i = 0; i < order->len; i++)
        if (g_str_equal(g_array_index(order, mt_slot, i).operation, operation))
            return (int)i;
    return -1;
}

void mt_order_complete(GArray *order, const GArray *base)
{
    guint next = order->len;
    for (guint i = base->len; i-- > 0;) {
        const char *operation = g_array_index(base, mt_slot, i).operation;
        const int index = find_first(order, operation);
        if (index < 0)
            mt_order_insert(order, next, operation, 0);
        else
            next = index;
    }
}

GArray *mt_order_copy(const GArray *order)
{
    GArray *copy = mt_order_new_empty();
    for (guint i = 0; i < order->len; i++) {
        const mt_slot *slot = &g_array_index(order, mt_slot, i);
        mt_order_insert(copy, i, slot->operation, slot->instance);
    }
    return copy;
}

static int find_slot(const GArray *order, const GArray *from, guint index)
{
    const mt_slot *slot = &g_array_index(from, mt_slot, index);
    return mt_order_find(order, slot->operation, slot->instance);
}

void mt_order_adopt(GArray *order, const GArray *from)
{
    int previous = -1;
    for (guint i = 0; i < from->len; i++) {
        const mt_slot *slot = &g_array_index(from, mt_slot, i);
        const int index = find_slot(order, from, i);
        if (index < 0)
            mt_order_insert(order, previous + 1, slot->operation, slot->instance);
        previous = index < 0 ? previous + 1 : index;
    }
}

void mt_order_imitate(GArray *order, const GArray *from, guint index)
{
    if (index == 0 || index + 1 == from->len)
        return;
    const int place = find_slot(order, from, index);
    if (find_slot(order, from, index - 1) < place && place < find_slot(order, from, index + 1))
        return;
    const mt_slot *slot = &g_array_index(from, mt_slot, index);
    g_array_remove_index(order, place);
    mt_order_insert(order, find_slot(order, from, index - 1) + 1, slot->operation, slot->instance);
}

gboolean mt_order_is_arranged(const GArray *order, const mt_context *context)
{
    for (int version = MT_LEGACY_ORDER; version <= MT_LAST_ORDER; version++) {
        g_autoptr(GArray) known = mt_order_new(context, version, NULL, NULL);
        if (mt_orders_agree(known, order))
            return FALSE;
    }
    return TRUE;
}

gboolean mt_orders_agree(const GArray *a, const GArray *b)
{
    int last = -1;
    for (guint i = 0; i < a->len; i++) {
        const int index = find_slot(b, a, i);
        if (index >= 0 && index < last)
            return FALSE;
        last = MAX(last, index);
    }
    return TRUE;
}

static gboolean fill_from_version(GArray *order, GKeyFile *facts, int version, GError **error)
{
    g_autofree char *group = g_strdup_printf("order %d", version);
    g_auto(GStrv) keys = g_key_file_get_keys(facts, group, NULL, NULL);
    if (!keys)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks iop_order_version %d", version);

    g_auto(GStrv) moves = g_key_file_get_string_list(facts, group, "moves", NULL, NULL);
    if (moves) {
        fill_from_version(order, facts, g_key_file_get_integer(facts, group, "like", NULL), NULL);
        for (char **move = moves; *move; move += 2) {
            g_array_remove_index(order, find_last(order, move[0]));
            mt_order_insert(order, find_last(order, move[1]) + 1, move[0], 0);
        }
        return TRUE;
    }
    for (char **stage = keys; *stage; stage++) {
        g_auto(GStrv) operations = g_key_file_get_string_list(facts, group, *stage, NULL, NULL);
        for (char **operation = operations; *operation; operation++)
            mt_order_insert(order, order->len, *operation, 0);
    }
    return TRUE;
}

static gboolean fill_from_list(GArray *order, const char *list, GError **error)
{
    g_auto(GStrv) words = g_strsplit(list, ",", 2 * MT_LONGEST_ORDER + 1);
    for (char **pair = words; pair[0] && (*pair[0] || pair[1]); pair += 2) {
        guint64 instance;
        if (!pair[1] ||
            !g_ascii_string_to_unsigned(g_strstrip(pair[1]), 10, 0, G_MAXINT, &instance, NULL))
            return mt_fail(error, MT_ERROR_INPUT,
                           "iop_order_list is not up to %d pairs of a module and a number",
                           MT_LONGEST_ORDER);
        if (mt_order_find(order, g_strstrip(pair[0]), (int)instance) < 0)
            mt_order_insert(order, order->len, pair[0], (int)instance);
    }
    return TRUE;
}

GArray *mt_order_new(const mt_context *context, int version, const char *list, GError **error)
{
    g_autoptr(GArray) order = mt_order_new_empty();
    const gboolean filled = list && *list
                                ? fill_from_list(order, list, error)
                                : fill_from_version(order, context->facts, version, error);
    if (filled && list && *list) {
        /* An older list lacks the modules added since. */
        g_autoptr(GArray) current = mt_order_new(context, MT_CURRENT_ORDER, NULL, NULL);
        mt_order_complete(order, current);
    }
    return filled ? g_steal_pointer(&order) : NULL;
}

static gboolean is_own(const mt_context *context, const GArray *current, const char *operation)
{
    return find_first(current, operation) < 0 && mt_plugins_get(context->plugins, operation, NULL);
}

gboolean mt_order_is_own(const mt_context *context, const char *operation)
{
    g_autoptr(GArray) current = mt_order_new(context, MT_CURRENT_ORDER, NULL, NULL);
    return is_own(context, current, operation);
}

char *mt_order_describe(const GArray *order, const mt_context *context)
{
    g_autoptr(GArray) current =
        context ? mt_order_new(context, MT_CURRENT_ORDER, NULL, NULL) : NULL;
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < order->len; i++) {
        const mt_slot *slot = &g_array_index(order, mt_slot, i);
        if (!context || !is_own(context, current, slot->operation))
            g_string_append_printf(list, "%s%s,%d", list->len ? "," : "", slot->operation,
                                   slot->instance);
    }
    return g_string_free(list, FALSE);
}

int mt_order_version(const GArray *order, const mt_context *context)
{
    g_autofree char *list = mt_order_describe(order, context);
    int version = MT_LAST_ORDER;
    for (; version > MT_CUSTOM_ORDER; version--) {
        g_autoptr(GArray) known = mt_order_new(context, version, NULL, NULL);
        g_autofree char *known_list = mt_order_describe(known, context);
        if (g_str_equal(list, known_list))
            break;
    }
    return version;
}

static gboolean place(GArray *order, mt_context *context, const char *operation, int instance,
                      int depth)
{
    enum {
        LONGEST_CHAIN = 16
    }; /* of plugins that follow each other; a longer one is a circle */
    if (mt_order_find(order, operation, instance) >= 0)
        return TRUE;
    const int sibling = find_last(order, operation);
    int index = sibling + 1;
    if (sibling < 0) {
        const mt_plugin *plugin = mt_plugins_get(context->plugins, operation, NULL);
        const char *follows = plugin ? plugin->iop->follows : NULL;
        if (!follows || depth == LONGEST_CHAIN || !place(order, context, follows, 0, depth + 1))
            return FALSE;
        index = find_last(order, follows) + 1;
    }
    mt_order_insert(order, index, operation, instance);
    return TRUE;
}

gboolean mt_order_place(GArray *order, mt_context *context, const char *operation, int instance)
{
    return place(order, context, operation, instance, 0);
}

char **mt_context_list_modules(mt_context *context)
{
    g_autoptr(GPtrArray) installed = mt_plugins_list(context->plugins);
    g_autoptr(GArray) order = mt_order_new(context, MT_CURRENT_ORDER, NULL, NULL);
    for (guint i = 0; i < installed->len; i++)
        mt_order_place(order, context, installed->pdata[i], 0);

    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < order->len; i++) {
        const char *operation = g_array_index(order, mt_slot, i).operation;
        if (g_ptr_array_find_with_equal_func(installed, operation, g_str_equal, NULL))
            g_strv_builder_add(names, operation);
    }
    return g_strv_builder_end(names);
}
