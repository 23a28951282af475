/* Reading an edit, of whichever kind. */
#include "edit/automatic_presets.h"
#include "edit/first_spots.h"
#include "edit/json.h"
#include "edit/saving.h"
#include "edit/sidecar.h"
#include "edit/sidecar_file.h"
#include "metol/photo.h"

static gboolean has_any(const mt_edit *edit, const char *module, gboolean only_enabled)
{
    for (guint i = 0; i < edit->items->len; i++) {
        const mt_history_item *item = edit->items->pdata[i];
        if (g_str_equal(item->operation, module) && (item->enabled || !only_enabled))
            return TRUE;
    }
    return FALSE;
}

/* The entries of "balance" in modules.ini. */
enum {
    MODULE,
    FIELD,
    VALUE,
    ADAPTER
};

static char **old_balance(const mt_edit *edit)
{
    return g_key_file_get_string_list(edit->context->facts, "old sidecars", "balance", NULL, NULL);
}

gboolean mt_edit_balance_by_gains(mt_edit *edit, GError **error)
{
    g_auto(GStrv) balance = old_balance(edit);
    return mt_edit_set(edit, balance[MODULE], balance[FIELD], balance[VALUE], error);
}

/* Before version 3.0, darktable left out a white balance that was the camera's. Today's default is
 * only half of one, and needs the module that adapts. */
static gboolean add_old_balance(mt_edit *edit, GError **error)
{
    g_auto(GStrv) balance = old_balance(edit);
    return edit->photo->is_picture || has_any(edit, balance[MODULE], FALSE) ||
           has_any(edit, balance[ADAPTER], TRUE) || mt_edit_balance_by_gains(edit, error);
}

/* darktable 5.4 no longer stretches pixels that are not square by itself. Where its history would
 * name that module and does not, the edit was made on the squeezed picture. */
static gboolean add_always(mt_edit *edit, GError **error)
{
    g_autofree char *stretcher =
        g_key_file_get_string(edit->context->facts, "default edit", "always if not square", NULL);
    const gboolean was_squeezed =
        edit->photo->pixel_aspect != 1 && edit->lists_defaults && !has_any(edit, stretcher, FALSE);
    return mt_edit_add_automatic(edit, "always", error) &&
           (!was_squeezed || mt_edit_enable(edit, stretcher, FALSE, error));
}

gboolean mt_edit_complete_without_presets(mt_edit *edit, gboolean edited, GError **error)
{
    if (has_any(edit, MT_RAW_ONLY_MODULE, FALSE))
        edit->is_of_raw = has_any(edit, MT_RAW_ONLY_MODULE, TRUE);
    mt_edit_enable_fixed(edit);
    return (!edited || add_old_balance(edit, error)) && add_always(edit, error) &&
           (edited || mt_edit_add_look(edit, error));
}

gboolean mt_edit_complete(mt_edit *edit, gboolean edited, GError **error)
{
    const guint stored = edit->items->len;
    return (edited || mt_edit_add_automatic_presets(edit, error)) &&
           mt_edit_complete_without_presets(edit, edited, error) &&
           (edited || mt_edit_add_presets_for_new_raws(edit, stored, error));
}

static void warn_of_lightroom(const mt_edit *edit, GBytes *packet, const char *name)
{
    g_auto(GStrv) settings = mt_sidecar_list_lightroom_settings(packet);
    g_autofree char *list = g_strjoinv(", ", settings);
    if (*list)
        mt_log(&edit->context->logger, MT_LOG_WARNING,
               "the sidecar '%s' holds Lightroom's settings (%s) and no darktable edit; "
               "using the default edit",
               name, list);
}

static gboolean read_packet(mt_edit *edit, GBytes *packet, const char *name, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(packet, error);
    gboolean edited;
    if (!document || !mt_sidecar_read(mt_xmp_root(document), edit, &edited, error))
        return FALSE;
    if (edit->items->len == 0)
        warn_of_lightroom(edit, packet, name);
    if (!mt_edit_lift_first_spots(edit, error))
        return FALSE;
    edit->packet = packet ? g_bytes_ref(packet) : NULL;
    return mt_edit_complete(edit, edited, error);
}

mt_edit *mt_edit_parse(mt_context *context, const mt_photo *photo, GBytes *contents,
                       const char *name, GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    const gboolean is_read =
        contents && mt_is_json(contents)
            ? mt_json_read(contents, edit, error) && mt_edit_add_automatic(edit, "always", error)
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
    if (edit)
        mt_origin_note(edit->origin, sidecar, contents);
    return edit;
}
