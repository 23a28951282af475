/* Storing an edit as a style, in darktable's format. */
#include <errno.h>
#include <string.h>

#include "edit/blending.h"
#include "edit/block.h"
#include "edit/order.h"
#include "edit/pasting.h"
#include "edit/style.h"
#include "edit/substitutes.h"
#include "edit/xmp.h"
#include "metol/error.h"
#include "metol/photo.h"

static void add_text(xmlNode *parent, const char *name, const char *text)
{
    xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST(text ? text : ""));
}

static void add_int(xmlNode *parent, const char *name, int value)
{
    g_autofree char *text = g_strdup_printf("%d", value);
    add_text(parent, name, text);
}

static void add_block(xmlNode *parent, const char *name, GBytes *block)
{
    g_autofree char *text = block ? mt_block_encode(block) : NULL;
    add_text(parent, name, text);
}

static void add_item(xmlNode *style, const mt_edit *edit, const mt_history_item *item, int number)
{
    xmlNode *node = xmlNewChild(style, NULL, BAD_CAST "plugin", NULL);
    add_int(node, "num", number);
    add_int(node, "module", item->version);
    add_text(node, "operation", item->operation);
    g_autoptr(GBytes) substitute = mt_item_substitute(item, edit);
    add_block(node, "op_params", substitute ? substitute : item->params);
    if (substitute)
        add_block(node, "metol_params", item->params);
    add_int(node, "enabled", item->enabled != 0);
    add_block(node, "blendop_params", item->blend);
    add_int(node, "blendop_version", item->blend_version);
    add_int(node, "multi_priority", item->instance);
    add_text(node, "multi_name", item->name);
    add_int(node, "multi_name_hand_edited", item->named_by_user != 0);
}

/* A style has no place for shapes, and so none for a mask that is reused from them. */
static gboolean suits_other_photos(const mt_edit *edit, const mt_history_item *item,
                                   gboolean is_chosen)
{
    for (guint reused = 0;
         reused < edit->items->len && (is_chosen || mt_is_of_look(edit->context, item)); reused++) {
        const mt_plugin *plugin = mt_plugins_get(edit->context->plugins, item->operation, NULL);
        const mt_blend_params blend = mt_item_peek_blend(item);
        if ((blend.mask_mode & MT_MASK_DRAWN) || (plugin && plugin->iop->draws_shapes))
            return FALSE;
        g_autofree char *source =
            g_strndup(blend.raster_mask_source, sizeof blend.raster_mask_source);
        item = mt_edit_find(edit, source, blend.raster_mask_instance);
        if (!(blend.mask_mode & MT_MASK_RASTER) || !item)
            return TRUE;
    }
    return FALSE;
}

static void add_info(xmlNode *root, const mt_edit *edit, const char *name, gboolean is_partial)
{
    xmlNode *info = xmlNewChild(root, NULL, BAD_CAST "info", NULL);
    add_text(info, "name", name);
    add_text(info, "metol_source", edit->photo->is_picture ? "picture" : "raw");
    if (is_partial)
        add_int(info, "metol_partial", 1);
    g_autoptr(mt_edit) usual = mt_edit_new_empty(edit->context, edit->photo);
    g_autofree char *list = mt_order_describe(edit->order, NULL);
    g_autofree char *usual_list = mt_order_describe(usual->order, NULL);
    if (!g_str_equal(list, usual_list))
        add_text(info, "iop_list", list);
}

static gboolean save(const mt_edit *edit, const char *name, gboolean is_partial, GError **error)
{
    if (!*name || strchr(name, G_DIR_SEPARATOR) || !g_utf8_validate(name, -1, NULL))
        return mt_fail(error, MT_ERROR_USAGE, "a style needs a name, without a slash");
    g_autoptr(xmlDoc) document = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *root = xmlNewNode(NULL, BAD_CAST "darktable_style");
    xmlDocSetRootElement(document, root);
    xmlNewProp(root, BAD_CAST "version", BAD_CAST "1.0");
    add_info(root, edit, name, is_partial);
    xmlNode *style = xmlNewChild(root, NULL, BAD_CAST "style", NULL);
    for (guint i = 0; i < edit->items->len; i++)
        if (suits_other_photos(edit, edit->items->pdata[i], is_partial))
            add_item(style, edit, edit->items->pdata[i], (int)i);

    g_auto(GStrv) folders = mt_style_folders(NULL);
    g_autofree char *path = g_strconcat(folders[0], "/", name, MT_STYLE_EXTENSION, NULL);
    g_autoptr(GBytes) text = mt_xml_write(document);
    if (g_mkdir_with_parents(folders[0], 0777) != 0)
        return mt_fail_file(error, errno, "make", folders[0]);
    return mt_sidecar_write(path, text, error);
}

gboolean mt_edit_save_style(const mt_edit *edit, const char *name, GError **error)
{
    return save(edit, name, FALSE, error);
}

gboolean mt_edit_save_style_chosen(const mt_edit *edit, const char *name, const char *const *chosen,
                                   GError **error)
{
    g_autoptr(mt_edit) part = chosen ? mt_edit_copy_chosen(edit, chosen) : NULL;
    return save(part ? part : edit, name, part != NULL, error);
}
