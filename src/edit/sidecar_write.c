/* Writing an edit as a sidecar that darktable 5.4 opens. */
#include <errno.h>

#include "common/error.h"
#include "common/new_file.h"
#include "edit/edit.h"
#include "edit/order.h"
#include "edit/xmp.h"

static void append_hex(GString *text, const char *name, GBytes *block)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(block, &size);
    g_string_append_printf(text, "\n      darktable:%s=\"", name);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", bytes[i]);
    g_string_append_c(text, '"');
}

static void append_item(GString *text, const mt_history_item *item, guint number)
{
    g_autofree char *head = g_markup_printf_escaped(
        "     <rdf:li darktable:num=\"%u\" darktable:operation=\"%s\" darktable:enabled=\"%d\"\n"
        "      darktable:modversion=\"%d\" darktable:multi_name=\"\" "
        "darktable:multi_priority=\"%d\"",
        number, item->operation, item->enabled != 0, item->version, item->instance);
    g_string_append(text, head);
    append_hex(text, "params", item->params);
    if (item->blend) {
        g_string_append_printf(text, "\n      darktable:blendop_version=\"%d\"",
                               item->blend_version);
        append_hex(text, "blendop_params", item->blend);
    }
    g_string_append(text, "/>\n");
}

/* Empty for the current order, which its version says more briefly. */
static char *order_attribute(const mt_edit *edit)
{
    g_autoptr(GArray) current = mt_order_new(edit->context, MT_CURRENT_ORDER, NULL, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    gboolean is_current = current->len == edit->order->len;
    for (guint i = 0; i < edit->order->len; i++) {
        const mt_slot *slot = &g_array_index(edit->order, mt_slot, i);
        is_current =
            is_current && mt_order_find(current, slot->operation, slot->instance) == (int)i;
        g_string_append_printf(list, "%s%s,%d", i ? "," : "", slot->operation, slot->instance);
    }
    return is_current ? g_strdup("")
                      : g_markup_printf_escaped("\n   darktable:iop_order_list=\"%s\"", list->str);
}

gboolean mt_edit_save(const mt_edit *edit, const char *path, GError **error)
{
    g_autofree char *order = order_attribute(edit);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\n"
                    " <rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\n"
                    "  <rdf:Description rdf:about=\"\" xmlns:darktable=\"" MT_DARKTABLE_NS "\"\n"
                    "   darktable:xmp_version=\"5\" darktable:auto_presets_applied=\"1\"\n"
                    "   darktable:history_end=\"%u\" darktable:iop_order_version=\"%d\"%s>\n"
                    "   <darktable:history>\n    <rdf:Seq>\n",
                    edit->items->len, *order ? 0 : MT_CURRENT_ORDER, order);
    for (guint i = 0; i < edit->items->len; i++)
        append_item(text, edit->items->pdata[i], i);
    g_string_append(text, "    </rdf:Seq>\n   </darktable:history>\n"
                          "  </rdf:Description>\n </rdf:RDF>\n</x:xmpmeta>\n");

    g_autoptr(mt_new_file) file = mt_new_file_open(path, TRUE, error);
    if (!file)
        return FALSE;
    if (fputs(text->str, mt_new_file_stream(file)) == EOF)
        return mt_fail_file(error, errno, "write", path);
    g_autofree char *name = mt_new_file_publish(file, error);
    return name != NULL;
}
