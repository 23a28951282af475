#include "edit/sidecar.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "common/error.h"
#include "edit/block.h"
#include "edit/xmp.h"

enum {
    XMP_VERSION = 5
};

static gboolean read_block(const xmlNode *node, const char *name, GBytes **block, GError **error)
{
    g_autofree char *text = mt_xmp_text(node, name);
    if (text && !(*block = mt_block_decode(text, error))) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    return TRUE;
}

static mt_history_item *read_item(const xmlNode *node, GError **error)
{
    g_autoptr(mt_history_item) item = g_new(mt_history_item, 1);
    *item = (mt_history_item){.operation = mt_xmp_text(node, "operation"), .enabled = -1};
    if (!mt_xmp_int(node, "enabled", &item->enabled, error) ||
        !mt_xmp_int(node, "modversion", &item->version, error) ||
        !mt_xmp_int(node, "multi_priority", &item->instance, error) ||
        !mt_xmp_int(node, "blendop_version", &item->blend_version, error) ||
        !read_block(node, "params", &item->params, error) ||
        !read_block(node, "blendop_params", &item->blend, error))
        return NULL;
    if (!item->operation || !item->params || item->enabled < 0) {
        mt_set_error(error, MT_ERROR_INPUT, "it needs an operation, enabled and params");
        return NULL;
    }
    return g_steal_pointer(&item);
}

static gboolean read_items(const xmlNode *root, mt_history *history, GError **error)
{
    g_autoptr(GPtrArray) nodes = mt_xmp_array(root, "history");
    if (nodes->len > MT_LONGEST_HISTORY)
        return mt_fail(error, MT_ERROR_LIMIT, "a history has at most %d items", MT_LONGEST_HISTORY);
    int end = (int)nodes->len;
    if (!mt_xmp_int(root, "history_end", &end, error))
        return FALSE;
    gsize total = 0;
    for (int i = 0; i < MIN(end, (int)nodes->len); i++) {
        mt_history_item *item = read_item(nodes->pdata[i], error);
        if (!item) {
            g_prefix_error(error, "history item %d: ", i);
            return FALSE;
        }
        g_ptr_array_add(history->items, item);
        total += g_bytes_get_size(item->params) + (item->blend ? g_bytes_get_size(item->blend) : 0);
        if (total > MT_LARGEST_SIDECAR)
            return mt_fail(error, MT_ERROR_LIMIT, "a history has at most %d MB of parameters",
                           MT_LARGEST_SIDECAR >> 20);
    }
    return TRUE;
}

static gboolean read_history(const xmlNode *root, mt_history *history, GError **error)
{
    int version = 0;
    if (!mt_xmp_int(root, "xmp_version", &version, error))
        return FALSE;
    g_autoptr(GPtrArray) items = mt_xmp_array(root, "history");
    g_autoptr(GPtrArray) oldest_form = mt_xmp_array(root, "history_operation");
    if (items->len == 0 && oldest_form->len == 0)
        return TRUE;
    if (version != XMP_VERSION)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol reads xmp_version %d, not %d",
                       XMP_VERSION, version);

    history->edited = TRUE;
    history->order_list = mt_xmp_text(root, "iop_order_list");
    return mt_xmp_int(root, "auto_presets_applied", &history->edited, error) &&
           mt_xmp_int(root, "iop_order_version", &history->order_version, error) &&
           read_items(root, history, error);
}

gboolean mt_sidecar_read(const char *path, mt_history *history, GError **error)
{
    history->items = g_ptr_array_new_with_free_func(mt_history_item_free);
    GStatBuf file;
    if (g_stat(path, &file) != 0)
        return mt_fail_file(error, errno, "read", path);
    if (!S_ISREG(file.st_mode) || file.st_size > MT_LARGEST_SIDECAR)
        return mt_fail(error, MT_ERROR_LIMIT, "the sidecar '%s' is not a file of at most %d MB",
                       path, MT_LARGEST_SIDECAR >> 20);
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(path, &text, &size, error))
        return FALSE;

    g_autoptr(xmlDoc) document = mt_xmp_parse(text, size, error);
    if (document && read_history(mt_xmp_root(document), history, error))
        return TRUE;
    g_prefix_error(error, "the sidecar '%s': ", path);
    return FALSE;
}

char *mt_sidecar_find(const char *photo_path)
{
    const char *dot = strrchr(photo_path, '.');
    g_autofree char *stem =
        dot && !strchr(dot, '/') ? g_strndup(photo_path, dot - photo_path) : g_strdup(photo_path);
    /* darktable's own name comes first; other programs leave out the photo's extension. */
    const char *const bases[] = {photo_path, stem}, *const extensions[] = {".xmp", ".XMP"};
    for (int i = 0; i < 4; i++) {
        g_autofree char *path = g_strconcat(bases[i / 2], extensions[i % 2], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}
