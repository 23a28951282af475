/* Reading an edit, of whichever kind, and the earlier states in its history. */
#include "edit/json.h"
#include "edit/sidecar.h"
#include "edit/upgrade.h"

static gboolean read_packet(mt_edit *edit, GBytes *packet, const char *name, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(packet, error);
    gboolean edited;
    if (!document || !mt_sidecar_read(mt_xmp_root(document), edit, &edited, error))
        return FALSE;
    if (edit->items->len == 0)
        mt_log(&edit->context->logger, MT_LOG_WARNING,
               "the sidecar '%s' holds no darktable edit; using the default edit", name);
    edit->packet = g_bytes_ref(packet);
    mt_edit_enable_fixed(edit);
    return mt_edit_add_automatic(edit, "always", error) &&
           (edited || mt_edit_add_look(edit, error));
}

mt_edit *mt_edit_parse(mt_context *context, const mt_photo *photo, GBytes *contents,
                       const char *name, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    const gboolean is_read = mt_is_json(contents) ? mt_json_read(contents, edit, error) &&
                                                        mt_edit_add_automatic(edit, "always", error)
                                                  : read_packet(edit, contents, name, error);
    return is_read ? g_steal_pointer(&edit) : NULL;
}

mt_edit *mt_edit_load(mt_context *context, const mt_photo *photo, const char *sidecar,
                      GError **error)
{
    g_autoptr(GBytes) contents = mt_sidecar_contents(sidecar, error);
    mt_edit *edit = contents ? mt_edit_parse(context, photo, contents, sidecar, error) : NULL;
    if (contents && !edit)
        g_prefix_error(error, "the sidecar '%s': ", sidecar);
    return edit;
}

/* ---- Earlier states ---- */

static xmlDoc *upgraded_packet(const mt_edit *edit, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(edit->packet, error);
    return document && mt_sidecar_upgrade(edit->context, mt_xmp_root(document), error)
               ? g_steal_pointer(&document)
               : NULL;
}

char **mt_edit_list_steps(const mt_edit *edit)
{
    g_autoptr(GStrvBuilder) modules = g_strv_builder_new();
    g_autoptr(xmlDoc) document = upgraded_packet(edit, NULL);
    g_autoptr(GPtrArray) nodes = document ? mt_xmp_array(mt_xmp_root(document), "history") : NULL;
    const int end = document ? mt_sidecar_end(mt_xmp_root(document)) : 0;
    for (int i = 0; i < end; i++) {
        g_autofree char *operation = mt_xmp_text(nodes->pdata[i], "operation");
        g_strv_builder_add(modules, operation);
    }
    return g_strv_builder_end(modules);
}

mt_edit *mt_edit_after_steps(const mt_edit *edit, int count, GError **error)
{
    g_autoptr(xmlDoc) document = upgraded_packet(edit, error);
    if (!document)
        return NULL;
    mt_xmp_set_int(mt_xmp_root(document), "history_end", count);
    mt_xmp_remove(mt_xmp_root(document), "metol:modules");
    g_autoptr(GBytes) packet = mt_xml_write(document);
    return mt_edit_parse(edit->context, edit->photo, packet, "history", error);
}
