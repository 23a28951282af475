#include "edit/style.h"

#include <string.h>

#include "common/conf.h"
#include "edit/block.h"
#include "edit/order.h"
#include "edit/pasting.h"
#include "edit/roles.h"
#include "edit/sidecar.h"
#include "metol/error.h"

/* ---- Reading ---- */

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
        !read_block(node, "op_params", &item->params, total, error) ||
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

/* ---- Applying ---- */

/* How well an instance of the edit suits a style's item as its place; 0 for not at all. An item
 * that `adds` takes only an instance that is off. */
static int suitability(const mt_history_item *old, const mt_history_item *item, gboolean adds)
{
    if (!adds && g_str_equal(old->name ? old->name : "", item->name))
        return 3;
    if (!old->enabled)
        return 2;
    return !adds && !old->named_by_user ? 1 : 0;
}

static int instance_for(const mt_edit *edit, const mt_history_item *item, mt_style_mode mode,
                        const GPtrArray *placed)
{
    const gboolean is_single = mt_module_has_trait(edit->context, item->operation, MT_TRAIT_SINGLE);
    const gboolean adds =
        mode == MT_STYLE_APPEND && item->enabled && g_bytes_get_size(item->params) > 0;
    int best = 0, chosen = -1, unused = 0;
    for (guint i = 0; i < edit->items->len; i++) {
        mt_history_item *old = edit->items->pdata[i];
        if (!g_str_equal(old->operation, item->operation))
            continue;
        if (is_single)
            return old->instance;
        const int score =
            g_ptr_array_find((GPtrArray *)placed, old, NULL) ? 0 : suitability(old, item, adds);
        if (score > best) {
            best = score;
            chosen = old->instance;
        }
        unused = MAX(unused, MIN(old->instance, G_MAXINT - 1) + 1);
    }
    return chosen >= 0 ? chosen : unused;
}

/* darktable puts a style's new instance before the one with the highest number. */
static void place(mt_edit *edit, const mt_history_item *item)
{
    const int newest = mt_order_find(edit->order, item->operation, item->instance - 1);
    if (newest >= 0 && mt_order_find(edit->order, item->operation, item->instance) < 0)
        mt_order_insert(edit->order, newest, item->operation, item->instance);
    mt_order_place(edit->order, edit->context, item->operation, item->instance);
}

static gboolean apply_darktables(mt_edit *edit, GArray *entries, mt_style_mode mode, GError **error)
{
    g_array_sort(entries, latest_first);
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        mt_history_item **slot = &g_array_index(entries, entry, i).item, *item = *slot;
        if (mt_module_is_listed(edit->context, "host", "bookkeeping", item->operation))
            continue;
        item->instance = instance_for(edit, item, mode, placed);
        item->is_own = mt_order_is_own(edit->context, item->operation);
        place(edit, item);
        g_ptr_array_add(placed, item);
        if (!mt_edit_put(edit, g_steal_pointer(slot), error))
            return FALSE;
    }
    mt_edit_enable_fixed(edit);
    return TRUE;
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

/* Without what its file asks for, a photo's samples may not even be linear. */
static void remove_all_but_corrections(mt_edit *edit)
{
    for (guint i = edit->items->len; i-- > 0;) {
        const mt_history_item *item = edit->items->pdata[i];
        if (!mt_module_is_listed(edit->context, "default edit", "new if corrections",
                                 item->operation))
            g_ptr_array_remove_index(edit->items, i);
    }
}

static gboolean apply_metols(mt_edit *edit, const xmlNode *info, GArray *entries, GError **error)
{
    g_autofree char *source = text_of(info, "metol_source"), *list = text_of(info, "iop_list");
    g_autoptr(mt_edit) look = mt_edit_new_empty(edit->context, edit->photo);
    if (*source)
        look->is_of_raw = g_str_equal(source, "raw");
    if (*list) {
        g_array_unref(look->order);
        if (!(look->order = mt_order_new(edit->context, MT_CUSTOM_ORDER, list, error)))
            return FALSE;
    }
    for (guint i = 0; i < entries->len; i++) {
        mt_history_item *item = g_steal_pointer(&g_array_index(entries, entry, i).item);
        item->instance = MAX(item->instance, 0);
        item->is_own = mt_order_is_own(edit->context, item->operation);
        look->is_of_raw |=
            !*source && mt_module_has_trait(edit->context, item->operation, MT_TRAIT_TONE_MAPPER);
        if (!mt_edit_put(look, item, error))
            return FALSE;
    }
    mt_edit_merge_look(edit, look, *list != 0);
    return TRUE;
}

gboolean mt_style_apply(mt_edit *edit, GBytes *contents, mt_style_mode mode, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xml_parse(contents, error);
    if (!document)
        return FALSE;
    const xmlNode *root = next_named(xmlDocGetRootElement(document), "darktable_style");
    g_autoptr(GArray) entries = read_entries(root, error);
    if (!entries)
        return FALSE;
    if (mode == MT_STYLE_REPLACE) {
        remove_all_but_corrections(edit);
        g_ptr_array_set_size(edit->shapes, 0);
        /* Metol's styles rely on the photo's own light, half of which is in the look. */
        if (!mt_edit_add_automatic(edit, edit->is_bare ? "bare" : "always", error) ||
            (is_metols(root) && !edit->is_bare && !mt_edit_add_look(edit, error)))
            return FALSE;
    }
    return is_metols(root) ? apply_metols(edit, child_named(root, "info"), entries, error)
                           : apply_darktables(edit, entries, mode, error);
}

/* ---- Finding ---- */

/* darktable marks the parts of a name that it translates. */
static gboolean is_named(const char *path, const char *name)
{
    g_autoptr(GBytes) contents = mt_sidecar_file(path, NULL);
    g_autoptr(xmlDoc) document = contents ? mt_xml_parse(contents, NULL) : NULL;
    g_autofree char *stored =
        text_of(child_named(document ? xmlDocGetRootElement(document) : NULL, "info"), "name");
    g_autoptr(GString) plain = g_string_new(stored);
    g_string_replace(plain, "_l10n_", "", 0);
    return *stored && (g_str_equal(stored, name) || g_str_equal(plain->str, name));
}

char **mt_style_folders(const char *config_dir)
{
    GPtrArray *folders = g_ptr_array_new();
    g_ptr_array_add(folders, g_build_filename(g_get_user_config_dir(), "metol", "styles", NULL));
    g_ptr_array_add(folders, config_dir ? g_build_filename(config_dir, "styles", NULL)
                                        : g_build_filename(g_get_user_config_dir(), "darktable",
                                                           "styles", NULL));
    for (const char *const *base = g_get_system_data_dirs(); *base; base++)
        g_ptr_array_add(folders, g_build_filename(*base, "darktable", "styles", NULL));
    g_ptr_array_add(folders, NULL);
    return (char **)g_ptr_array_free(folders, FALSE);
}

static int by_name(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

char **mt_list_styles(void)
{
    GPtrArray *names = g_ptr_array_new();
    g_auto(GStrv) folders = mt_style_folders(NULL);
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) listing = g_dir_open(*folder, 0, NULL);
        for (const char *file; listing && (file = g_dir_read_name(listing));) {
            if (!g_str_has_suffix(file, MT_STYLE_EXTENSION) || !g_utf8_validate(file, -1, NULL))
                continue;
            g_autofree char *name = g_strndup(file, strlen(file) - strlen(MT_STYLE_EXTENSION));
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    g_ptr_array_sort(names, by_name);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

static char *find_in(const char *folder, const char *name)
{
    g_autofree char *wanted = g_strconcat(name, MT_STYLE_EXTENSION, NULL);
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *file; listing && (file = g_dir_read_name(listing));) {
            g_autofree char *path = g_build_filename(folder, file, NULL);
            if (pass == 0 ? g_str_equal(file, wanted) || g_str_equal(file, name)
                          : g_str_has_suffix(file, MT_STYLE_EXTENSION) && is_named(path, name))
                return g_steal_pointer(&path);
        }
    }
    return NULL;
}

static char *find_style(const char *name, const char *config_dir)
{
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_strdup(name);
    char *path = NULL;
    g_auto(GStrv) folders = mt_style_folders(config_dir);
    for (char **folder = folders; *folder && !path; folder++)
        path = find_in(*folder, name);
    return path;
}

gboolean mt_edit_apply_style(mt_edit *edit, const char *style, mt_style_mode mode, GError **error)
{
    const char *config_dir = mt_context_conf(edit->context, MT_CONF_FOLDER);
    g_autofree char *path = find_style(style, config_dir);
    if (!path)
        return mt_fail(error, MT_ERROR_USAGE, "'%s' is neither a file nor a style in %s/styles",
                       style, config_dir);
    g_autoptr(GBytes) contents = mt_sidecar_file(path, error);
    if (!contents)
        return FALSE;
    if (mt_style_apply(edit, contents, mode, error))
        return TRUE;
    g_prefix_error(error, "the style '%s': ", path);
    return FALSE;
}
