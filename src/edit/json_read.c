#include <string.h>

#include "edit/blending.h"
#include "edit/block.h"
#include "edit/json.h"
#include "edit/json_params.h"
#include "edit/order.h"
#include "edit/params.h"
#include "edit/shapes.h"
#include "edit/sidecar.h"
#include "metol/error.h"

/* The first character, whatever the encoding. */
gboolean mt_is_json(GBytes *contents)
{
    static const char skipped[] = " \t\r\n\xef\xbb\xbf\xff\xfe";
    gsize size, i = 0;
    const char *text = g_bytes_get_data(contents, &size);
    while (i < size && memchr(skipped, text[i], sizeof skipped))
        i++;
    return i < size && text[i] == '{';
}

/* Windows editors add a byte-order mark, and PowerShell's > writes UTF-16. */
static json_t *parse(GBytes *contents, GError **error)
{
    gsize size;
    const char *text = g_bytes_get_data(contents, &size);
    g_autofree char *converted = NULL;
    if ((guchar)text[0] >= 0xfe) {
        converted = g_convert(text, (gssize)size, "UTF-8", "UTF-16", NULL, &size, error);
        if (!converted)
            return NULL;
        text = converted;
    }
    const gsize mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t cause;
    json_t *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &cause);
    if (!root)
        mt_set_error(error, MT_ERROR_INPUT, "damaged JSON (line %d: %s)", cause.line, cause.text);
    return root;
}

static gboolean unpack(json_t *json, GError **error, const char *format, ...)
{
    json_error_t cause;
    va_list arguments;
    va_start(arguments, format);
    const int status = json_vunpack_ex(json, &cause, JSON_STRICT, format, arguments);
    va_end(arguments);
    return status == 0 || mt_fail(error, MT_ERROR_INPUT, "%s", cause.text);
}

typedef struct {
    mt_edit *edit;
    gsize block_bytes;
} reader;

static gboolean read_block(reader *r, json_t *json, int *version, GBytes **block, GError **error)
{
    const char *text;
    if (!unpack(json, error, "{s:i, s:s}", "version", version, "block", &text) ||
        !(*block = mt_block_decode(text, error)))
        return FALSE;
    return mt_sidecar_count_bytes(&r->block_bytes, *block, NULL, error);
}

/* ---- Modules ---- */

static gboolean read_params(const mt_edit *edit, const mt_iop *iop, json_t *json,
                            mt_history_item *item, GError **error)
{
    if (item->version && item->version != iop->info.version)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol knows the names of version %d, not %d",
                       iop->info.version, item->version);
    /* The format gives each instance the first one's defaults. */
    void *params = mt_edit_default_params(edit, iop, 0, FALSE, NULL);
    item->version = iop->info.version;
    item->params = g_bytes_new_take(params, iop->info.params_size);
    return !json || mt_params_from_json(&iop->info, json, params, error);
}

static gboolean read_blend(const mt_iop *iop, json_t *json, mt_history_item *item, GError **error)
{
    mt_blend_params blend;
    mt_item_get_blend(item, iop, &blend, NULL);
    blend.mask_mode = MT_MASK_UNIFORM;
    if (!mt_params_from_json(mt_blend_info(), json, &blend, error))
        return FALSE;
    mt_item_set_blend(item, &blend);
    return TRUE;
}

static gboolean read_module(reader *r, json_t *json, GError **error)
{
    mt_edit *edit = r->edit;
    g_autoptr(mt_history_item) item = g_new0(mt_history_item, 1);
    const char *operation, *name = "";
    json_t *params = NULL, *stored_params = NULL, *blend = NULL, *stored_blend = NULL;
    item->enabled = TRUE;
    if (!unpack(json, error, "{s:s, s?i, s?s, s?b, s?b, s?i, s?o, s?o, s?o, s?o}", "operation",
                &operation, "instance", &item->instance, "name", &name, "named_by_user",
                &item->named_by_user, "enabled", &item->enabled, "version", &item->version,
                "params", &params, "stored_params", &stored_params, "blend", &blend, "stored_blend",
                &stored_blend))
        return FALSE;
    if (item->instance < 0 || mt_edit_find(edit, operation, item->instance))
        return mt_fail(error, MT_ERROR_INPUT, "each %.40s needs an instance of its own, from 0",
                       operation);
    if ((params && stored_params) || (blend && stored_blend))
        return mt_fail(error, MT_ERROR_INPUT, "it has both named fields and a stored block");
    item->operation = g_strdup(operation);
    item->name = g_strdup(name);
    item->is_own = mt_order_is_own(edit->context, operation);

    const mt_plugin *plugin = NULL;
    if ((!stored_params || blend) &&
        !(plugin = mt_plugins_get(edit->context->plugins, operation, error)))
        return FALSE;
    return (stored_params ? read_block(r, stored_params, &item->version, &item->params, error)
                          : read_params(edit, plugin->iop, params, item, error)) &&
           (!blend || read_blend(plugin->iop, blend, item, error)) &&
           (!stored_blend ||
            read_block(r, stored_blend, &item->blend_version, &item->blend, error)) &&
           mt_edit_put(edit, g_steal_pointer(&item), error);
}

/* ---- Shapes ---- */

static gboolean read_stored_shape(reader *r, json_t *json, GError **error)
{
    g_autoptr(mt_stored_shape) shape = g_new0(mt_stored_shape, 1);
    const char *name = "";
    json_t *points;
    if (!unpack(json, error, "{s:i, s?s, s:i, s:i, s:o}", "id", &shape->id, "name", &name, "type",
                &shape->type, "count", &shape->count, "stored_points", &points) ||
        !read_block(r, points, &shape->version, &shape->points, error))
        return FALSE;
    shape->name = g_strdup(name);
    g_ptr_array_add(r->edit->shapes, g_steal_pointer(&shape));
    return TRUE;
}

static gboolean read_points(json_t *points, mt_shape *shape, GError **error)
{
    const mt_module_info *info = mt_shape_info(shape->kind);
    if (!json_is_array(points) || json_array_size(points) > MT_MOST_MASK_POINTS)
        return mt_fail(error, MT_ERROR_LIMIT, "points is an array of at most %d",
                       MT_MOST_MASK_POINTS);
    g_autofree void *defaults = mt_params_new(info);
    shape->count = (int)json_array_size(points);
    shape->points = g_malloc_n(shape->count, info->params_size);
    for (int i = 0; i < shape->count; i++) {
        void *point =
            memcpy((char *)shape->points + i * info->params_size, defaults, info->params_size);
        if (!mt_params_from_json(info, json_array_get(points, i), point, error))
            return FALSE;
        if (shape->kind == MT_SHAPE_GROUP && !shape->members[i].parentid)
            shape->members[i].parentid = shape->id;
    }
    return TRUE;
}

static gboolean read_shape(reader *r, json_t *json, GError **error)
{
    if (json_object_get(json, "stored_points"))
        return read_stored_shape(r, json, error);
    g_autoptr(mt_shape) shape = g_new0(mt_shape, 1);
    const char *name = "", *kind, *use = "mask";
    double source[2] = {0};
    json_t *points;
    if (!unpack(json, error, "{s:i, s?s, s:s, s?s, s?[F, F], s:o}", "id", &shape->id, "name", &name,
                "kind", &kind, "use", &use, "source", &source[0], &source[1], "points", &points))
        return FALSE;
    shape->name = g_strdup(name);
    shape->kind = mt_shape_kind_named(kind);
    shape->use = g_str_equal(use, "clone")     ? MT_USE_CLONE
                 : g_str_equal(use, "retouch") ? MT_USE_RETOUCH
                                               : MT_USE_MASK;
    for (int i = 0; i < 2; i++)
        shape->source[i] = (float)CLAMP(source[i], -G_MAXFLOAT, G_MAXFLOAT);
    if (!shape->kind)
        return mt_fail(error, MT_ERROR_INPUT,
                       "its kind is not circle, ellipse, gradient, path, brush or group");
    if (shape->use == MT_USE_MASK && !g_str_equal(use, "mask"))
        return mt_fail(error, MT_ERROR_INPUT, "its use is not mask, clone or retouch");
    return read_points(points, shape, error) && mt_edit_set_shape(r->edit, shape, error);
}

/* ---- The whole ---- */

static gboolean read_list(reader *r, const json_t *list, const char *name, gsize most,
                          gboolean (*read)(reader *, json_t *, GError **), GError **error)
{
    if (list && (!json_is_array(list) || json_array_size(list) > most))
        return mt_fail(error, MT_ERROR_LIMIT, "%s is an array of at most %zu", name, most);
    for (gsize i = 0; i < json_array_size(list); i++)
        if (!read(r, json_array_get(list, i), error)) {
            g_prefix_error(error, "%s[%zu]: ", name, i);
            return FALSE;
        }
    return TRUE;
}

static gboolean read_order(mt_edit *edit, const json_t *json, GError **error)
{
    if (!json)
        return TRUE;
    if (!json_is_string(json) && !json_is_integer(json))
        return mt_fail(error, MT_ERROR_INPUT, "order is neither a version nor a list in a string");
    const json_int_t version = json_integer_value(json);
    GArray *order = mt_order_new(edit->context, (int)CLAMP(version, -1, G_MAXINT),
                                 json_string_value(json), error);
    if (order) {
        g_array_unref(edit->order);
        edit->order = order;
    }
    return order != NULL;
}

gboolean mt_json_read(GBytes *contents, mt_edit *edit, GError **error)
{
    g_autoptr(json_t) root = parse(contents, error);
    if (!root)
        return FALSE;
    const json_t *mark = json_object_get(root, "metol_edit");
    if (json_integer_value(mark) != MT_JSON_FORMAT)
        return mt_fail(error, mark ? MT_ERROR_UNSUPPORTED : MT_ERROR_INPUT,
                       "Metol reads JSON with \"metol_edit\": %d", MT_JSON_FORMAT);
    int format;
    json_t *order = NULL, *modules = NULL, *shapes = NULL;
    reader r = {edit};
    return unpack(root, error, "{s:i, s?o, s?o, s?o}", "metol_edit", &format, "order", &order,
                  "modules", &modules, "shapes", &shapes) &&
           read_order(edit, order, error) &&
           read_list(&r, modules, "modules", MT_MOST_INSTANCES, read_module, error) &&
           read_list(&r, shapes, "shapes", MT_MOST_SHAPES, read_shape, error);
}
