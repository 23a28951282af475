/* Reading a .dtstyle. */
#include "edit/block.h"
#include "edit/order.h"
#include "edit/sidecar.h"
#include "edit/style.h"
#include "metol/error.h"

static xmlNode *next_named(xmlNode *node, const char *name)
{
    while (node && (node->type != XML_ELEMENT_NODE || !xmlStrEqual(node->name, BAD_CAST name)))
        node = node->next;
    return node;
}

static xmlNode *child_named(const xmlNode *parent, const char *name)
{
    return parent ? next_named(parent->children, name) : NULL;
}

/* Empty if there is no such child. Free with g_free. */
static char *text_of(const xmlNode *parent, const char *name)
{
    const xmlNode *child = child_named(parent, name);
    return child ? mt_xml_text(child) : g_strdup("");
}

static gboolean read_int(const xmlNode *parent, const char *name, int *value, GError **error)
{
    g_autofree char *text = text_of(parent, name);
    gint64 number = 0;
    if (*text && !g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &number, NULL))
        return mt_fail(error, MT_ERROR_INPUT, "%s is '%.40s', not a whole number", name, text);
    *value = (int)number;
    return TRUE;
}

static gboolean read_block(const xmlNode *parent, const char *name, GBytes **block, gsize *total,
                           GError **error)
{
    g_autofree char *text = text_of(parent, name);
    if (!(*block = mt_block_decode(text, error))) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    return mt_sidecar_count_bytes(total, *block, NULL, error);
}

typedef struct {
    int number;
    mt_history_item *item;
} entry;

static void clear_entry(void *data)
{
    mt_history_item_free(((entry *)data)->item);
}

static int latest_first(const void *a, const void *b)
{
    const int first = ((const entry *)a)->number, second = ((const entry *)b)->number;
    return (first < second) - (first > second);
}

static gboolean read_entry(const xmlNode *node, entry *e, gsize *total, GError **error)
{
    mt_history_item *item = e->item = g_new(mt_history_item, 1);
    *item = (mt_history_item){text_of(node, "operation"), .name = text_of(node, "multi_name")};
    if (!read_int(node, "num", &e->number, error) ||
        !read_int(node, "module", &item->version, error) ||
        !read_int(node, "enabled", &item->enabled, error) ||
        !read_int(node, "multi_priority", &item->instance, error) ||
        !read_int(node, "multi_name_hand_edited", &item->named_by_user, error) ||
        !read_int(node, "blendop_version", &item->blend_version, error) ||
        !read_block(node, child_named(node, "metol_params") ? "metol_params" : "op_params",
                    &item->params, total, error) ||
        !read_block(node, "blendop_params", &item->blend, total, error))
        return FALSE;
    if (g_bytes_get_size(item->blend) == 0)
        g_clear_pointer(&item->blend, g_bytes_unref);
    return *item->operation || mt_fail(error, MT_ERROR_INPUT, "it has no operation");
}

static GArray *read_entries(const xmlNode *root, GError **error)
{
    const xmlNode *list = child_named(root, "style");
    if (!list) {
        mt_set_error(error, MT_ERROR_INPUT, "XML, but not a darktable style");
        return NULL;
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, TRUE, sizeof(entry));
    g_array_set_clear_func(entries, clear_entry);
    gsize total = 0;
    for (xmlNode *node = child_named(list, "plugin"); node;
         node = next_named(node->next, "plugin")) {
        const guint index = entries->len;
        if (index == MT_MOST_INSTANCES) {
            mt_set_error(error, MT_ERROR_LIMIT, "a style has at most %d modules",
                         MT_MOST_INSTANCES);
            return NULL;
        }
        g_array_set_size(entries, index + 1);
        if (!read_entry(node, &g_array_index(entries, entry, index), &total, error)) {
            g_prefix_error(error, "plugin %u: ", index);
            return NULL;
        }
    }
    return g_steal_pointer(&entries);
}

/* Metol's first styles did not say what they were made from. Since darktable has had the field
 * multi_name_hand_edited, it has always written a description, which they lack. */
static gboolean is_metols(const xmlNode *root)
{
    const xmlNode *info = child_named(root, "info");
    const xmlNode *first = child_named(child_named(root, "style"), "plugin");
    return child_named(info, "metol_source") || (info && !child_named(info, "description") &&
                                                 child_named(first, "multi_name_hand_edited"));
}

/* NULL if it is absent or empty. */
static char *info_text(const xmlNode *root, const char *name)
{
    g_autofree char *text = text_of(child_named(root, "info"), name);
    return *text ? g_steal_pointer(&text) : NULL;
}

mt_style *mt_style_new(void)
{
    mt_style *style = g_new0(mt_style, 1);
    style->items = g_ptr_array_new_with_free_func(mt_history_item_free);
    return style;
}

mt_style *mt_style_parse(GBytes *contents, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xml_parse(contents, error);
    if (!document)
        return NULL;
    const xmlNode *root = next_named(xmlDocGetRootElement(document), "darktable_style");
    g_autoptr(GArray) entries = read_entries(root, error);
    if (!entries)
        return NULL;
    g_array_sort(entries, latest_first);
    mt_style *style = mt_style_new();
    for (guint i = 0; i < entries->len; i++) {
        mt_history_item *item = g_steal_pointer(&g_array_index(entries, entry, i).item);
        item->instance = MAX(item->instance, 0);
        g_ptr_array_add(style->items, item);
    }
    style->is_metols = is_metols(root);
    if (style->is_metols) {
        style->is_partial = child_named(child_named(root, "info"), "metol_partial") != NULL;
        style->source = info_text(root, "metol_source");
        style->order = info_text(root, "iop_list");
    }
    return style;
}

char *mt_style_parse_name(GBytes *contents)
{
    g_autoptr(xmlDoc) document = mt_xml_parse(contents, NULL);
    return document ? info_text(xmlDocGetRootElement(document), "name") : NULL;
}

void mt_style_free(mt_style *style)
{
    if (!style)
        return;
    g_ptr_array_unref(style->items);
    g_free(style->source);
    g_free(style->order);
    g_free(style);
}
