#include "edit/load.h"

#include "edit/json.h"
#include "edit/sidecar.h"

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
