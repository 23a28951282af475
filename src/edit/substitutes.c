#include "edit/substitutes.h"

#include "common/context.h"
#include "edit/block.h"
#include "edit/records.h"
#include "edit/sidecar.h"

#define LIST "metol:substitutes"

GBytes *mt_item_substitute(const mt_history_item *item, const mt_edit *edit)
{
    const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, item->operation, NULL);
    gsize size;
    const void *own = g_bytes_get_data(item->params, &size);
    if (!plugin || !plugin->iop->substitute || item->version != plugin->iop->info.version ||
        size != plugin->iop->info.params_size)
        return NULL;
    void *block = g_memdup2(own, size);
    plugin->iop->substitute(edit->photo, block);
    g_autoptr(GBytes) substitute = g_bytes_new_take(block, size);
    return g_bytes_equal(substitute, item->params) ? NULL : g_steal_pointer(&substitute);
}

static void write_both(xmlNode *root, xmlNode *record, GBytes *substitute, GBytes *own)
{
    g_autofree char *substitute_text = mt_block_encode(substitute);
    g_autofree char *own_text = mt_block_encode(own);
    mt_xmp_set_int(root, "metol:version", MT_OWN_FORMAT);
    mt_xmp_set(record, "params", substitute_text);
    mt_xmp_set(record, MT_OWN_PARAMS, own_text);
}

void mt_record_substitute(xmlNode *root, xmlNode *record, const mt_history_item *item,
                          const mt_edit *edit)
{
    g_autoptr(GBytes) substitute = mt_item_substitute(item, edit);
    if (substitute)
        write_both(root, record, substitute, item->params);
}

gboolean mt_record_has_own_params(const xmlNode *record)
{
    g_autofree char *text = mt_xmp_text(record, MT_OWN_PARAMS);
    return text != NULL;
}

/* ---- The list ---- */

void mt_substitutes_list(xmlNode *root, const mt_edit *edit)
{
    mt_xmp_remove(root, LIST);
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        g_autoptr(GBytes) substitute = mt_item_substitute(item, edit);
        if (!substitute)
            continue;
        xmlNode *entry = mt_xmp_add_item(mt_xmp_list(root, LIST), NULL);
        mt_xmp_set(entry, "operation", item->operation);
        mt_xmp_set_int(entry, "multi_priority", item->instance);
        write_both(root, entry, substitute, item->params);
    }
}

static gboolean is_same_instance(const xmlNode *a, const xmlNode *b)
{
    g_autofree char *first = mt_xmp_text(a, "operation");
    g_autofree char *second = mt_xmp_text(b, "operation");
    return g_strcmp0(first, second) == 0 &&
           mt_record_number(a, "multi_priority") == mt_record_number(b, "multi_priority");
}

static GBytes *darktables_block(const xmlNode *record)
{
    g_autofree char *text = mt_xmp_text(record, "params");
    return text ? mt_block_decode(text, NULL) : NULL;
}

static void restore(const xmlNode *entry, const GPtrArray *records, int end)
{
    int last = MIN(end, (int)records->len) - 1;
    while (last >= 0 && !is_same_instance(entry, records->pdata[last]))
        last--;
    g_autoptr(GBytes) listed = darktables_block(entry);
    g_autoptr(GBytes) found = last >= 0 ? darktables_block(records->pdata[last]) : NULL;
    g_autofree char *own = mt_xmp_text(entry, MT_OWN_PARAMS);
    if (listed && found && own && g_bytes_equal(listed, found))
        mt_xmp_set(records->pdata[last], MT_OWN_PARAMS, own);
}

void mt_substitutes_restore(xmlNode *root, int history_end)
{
    g_autoptr(GPtrArray) entries = mt_xmp_array(root, LIST);
    g_autoptr(GPtrArray) records = mt_xmp_array(root, "history");
    for (guint i = 0; i < records->len && entries->len > 0; i++)
        if (mt_record_has_own_params(records->pdata[i]))
            return;
    for (guint i = 0; i < entries->len; i++)
        restore(entries->pdata[i], records, history_end);
}
