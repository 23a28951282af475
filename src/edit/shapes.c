#include "edit/shapes.h"

#include <string.h>

#include "edit/params.h"
#include "edit/shapes_legacy.h"
#include "metol/error.h"

#define POSITION .range = {-100, 100}, .slider = {0, 1}
#define LENGTH .range = {-100, 100}, .slider = {0, 1}
#define ANGLE "°", .range = {-1e5, 1e5}, .slider = {0, 360}
#define ANY_INT .range = {G_MININT, G_MAXINT}

static const mt_param circle_fields[] = {
    {MT_FIELD(mt_circle, center), "centre", .initial = {0.5, 0.5}, POSITION},
    {MT_FIELD(mt_circle, radius), "radius", .initial = {0.05}, LENGTH},
    {MT_FIELD(mt_circle, border), "feather", .initial = {0.05}, LENGTH},
    {0},
};

static const mt_param ellipse_fields[] = {
    {MT_FIELD(mt_ellipse, center), "centre", .initial = {0.5, 0.5}, POSITION},
    {MT_FIELD(mt_ellipse, radius), "radii", .initial = {0.05, 0.035}, LENGTH},
    {MT_FIELD(mt_ellipse, rotation), "rotation", ANGLE},
    {MT_FIELD(mt_ellipse, border), "feather", .initial = {0.05}, .range = {-1e4, 1e4},
     .slider = {0, 1}},
    {MT_FIELD(mt_ellipse, proportional), "proportional feather", .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_choice ramps[] = {{"linear", 1}, {"sigmoid", 2}, {0}};

static const mt_param gradient_fields[] = {
    {MT_FIELD(mt_gradient, anchor), "anchor", .initial = {0.5, 0.5}, POSITION},
    {MT_FIELD(mt_gradient, rotation), "rotation", ANGLE},
    {MT_FIELD(mt_gradient, compression), "width", .initial = {0.5}, LENGTH},
    {MT_FIELD(mt_gradient, steepness), .range = {-G_MAXFLOAT, G_MAXFLOAT},
     .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(mt_gradient, curvature), "curvature", .range = {-100, 100}, .slider = {-2, 2}},
    {MT_FIELD(mt_gradient, state), "ramp", .initial = {2}, .choices = ramps,
     .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_param path_fields[] = {
    {MT_FIELD(mt_path_node, corner), "position", POSITION},
    {MT_FIELD(mt_path_node, ctrl1), "control point before", POSITION},
    {MT_FIELD(mt_path_node, ctrl2), "control point after", POSITION},
    {MT_FIELD(mt_path_node, border), "feather", .initial = {0.05, 0.05}, LENGTH},
    {MT_FIELD(mt_path_node, state), .initial = {2}, ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static const mt_param brush_fields[] = {
    {MT_FIELD(mt_brush_node, corner), "position", POSITION},
    {MT_FIELD(mt_brush_node, ctrl1), "control point before", POSITION},
    {MT_FIELD(mt_brush_node, ctrl2), "control point after", POSITION},
    {MT_FIELD(mt_brush_node, border), "radius", .initial = {0.05, 0.05}, LENGTH},
    {MT_FIELD(mt_brush_node, density), "opacity", .initial = {1}, .range = {0, 1}},
    {MT_FIELD(mt_brush_node, hardness), "hardness", .initial = {0.66}, .range = {0, 1}},
    {MT_FIELD(mt_brush_node, state), .initial = {2}, ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static const mt_param member_fields[] = {
    {MT_FIELD(mt_member, formid), "shape", ANY_INT},
    {MT_FIELD(mt_member, parentid), ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(mt_member, state), "combination, as bits",
     .initial = {MT_MEMBER_USED | MT_MEMBER_SHOWN | MT_MEMBER_UNION}, ANY_INT},
    {MT_FIELD(mt_member, opacity), "opacity", .initial = {1}, .range = {0, 1}},
    {0},
};

static const struct {
    mt_shape_kind kind;
    mt_module_info info;
} kinds[] = {
    {MT_SHAPE_CIRCLE,
     {"circle", "circle", "A disc with a soft edge.", MT_SHAPE_VERSION, sizeof(mt_circle),
      circle_fields}},
    {MT_SHAPE_PATH,
     {"path", "path", "A node of a closed curve.", MT_SHAPE_VERSION, sizeof(mt_path_node),
      path_fields}},
    {MT_SHAPE_GROUP,
     {"group", "group", "A member of a group.", MT_SHAPE_VERSION, sizeof(mt_member),
      member_fields}},
    {MT_SHAPE_GRADIENT,
     {"gradient", "gradient", "A ramp across a line.", MT_SHAPE_VERSION, sizeof(mt_gradient),
      gradient_fields}},
    {MT_SHAPE_ELLIPSE,
     {"ellipse", "ellipse", "An ellipse with a soft edge.", MT_SHAPE_VERSION, sizeof(mt_ellipse),
      ellipse_fields}},
    {MT_SHAPE_BRUSH,
     {"brush", "brush", "A node of a stroke.", MT_SHAPE_VERSION, sizeof(mt_brush_node),
      brush_fields}},
};

const mt_module_info *mt_shape_info(mt_shape_kind kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i].kind == kind)
            return &kinds[i].info;
    return NULL;
}

mt_shape_kind mt_shape_kind_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_equal(kinds[i].info.name, name))
            return kinds[i].kind;
    return 0;
}

void mt_shape_free(mt_shape *shape)
{
    if (!shape)
        return;
    g_free(shape->name);
    g_free(shape->points);
    g_free(shape);
}

/* ---- One shape ---- */

static gboolean check_shape(const mt_shape *shape, GError **error)
{
    const mt_module_info *info = mt_shape_info(shape->kind);
    const gboolean is_list = (shape->kind & (MT_SHAPE_PATH | MT_SHAPE_BRUSH | MT_SHAPE_GROUP)) != 0;
    if (!info || shape->count < 0 || (!is_list && shape->count != 1))
        return mt_fail(error, MT_ERROR_INPUT, "no %s has %d points", info ? info->name : "shape",
                       shape->count);
    if (shape->use == MT_USE_CLONE && shape->kind != MT_SHAPE_GROUP &&
        !(fabsf(shape->source[0]) + fabsf(shape->source[1]) < 100))
        return mt_fail(error, MT_ERROR_INPUT, "its source lies nowhere near the picture");
    for (int i = 0; i < shape->count; i++)
        for (const mt_param *param = info->params; param->name; param++)
            if (!mt_param_check(info, param, (char *)shape->points + i * info->params_size, error))
                return FALSE;
    return TRUE;
}

static gboolean read_points(const mt_stored_shape *stored, mt_shape *shape, GError **error)
{
    const mt_module_info *info = mt_shape_info(shape->kind);
    if (!info)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks mask_type %d", stored->type);
    if (stored->version < 1 || stored->version > MT_SHAPE_VERSION)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol reads mask_version 1 to %d, not %d",
                       MT_SHAPE_VERSION, stored->version);
    gsize size;
    const void *bytes = g_bytes_get_data(stored->points, &size);
    const gsize wanted = (gsize)MAX(stored->count, 0) * info->params_size;
    if (size != wanted &&
        !(stored->count == 1 && size == mt_shape_old_size(shape->kind, stored->version)))
        return mt_fail(error, MT_ERROR_INPUT, "a %s of %d points has %zu bytes, not %zu",
                       info->name, stored->count, wanted, size);
    shape->points = g_malloc0(wanted + 1);
    if (size > 0)
        memcpy(shape->points, bytes, size);
    return TRUE;
}

mt_shape *mt_shape_read(const mt_stored_shape *stored, const mt_photo *photo, GError **error)
{
    const int uses = MT_USE_CLONE | MT_USE_RETOUCH;
    g_autoptr(mt_shape) shape = g_new(mt_shape, 1);
    *shape = (mt_shape){stored->id, stored->type & ~uses, stored->type & uses,
                        g_strdup(stored->name ? stored->name : ""), .count = stored->count};
    if (stored->source && g_bytes_get_size(stored->source) == sizeof shape->source)
        memcpy(shape->source, g_bytes_get_data(stored->source, NULL), sizeof shape->source);
    const gboolean is_read = read_points(stored, shape, error);
    if (is_read)
        mt_shape_lift(shape, stored->version, photo);
    if (is_read && check_shape(shape, error))
        return g_steal_pointer(&shape);
    g_prefix_error(error, "shape %d: ", stored->id);
    return NULL;
}

/* ---- The edit's shapes ---- */

/* The index, or -1. */
static int find_stored(const mt_edit *edit, int id)
{
    for (guint i = 0; i < edit->shapes->len; i++)
        if (((const mt_stored_shape *)edit->shapes->pdata[i])->id == id)
            return (int)i;
    return -1;
}

GArray *mt_edit_list_shapes(const mt_edit *edit)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < edit->shapes->len; i++)
        g_array_append_val(ids, ((const mt_stored_shape *)edit->shapes->pdata[i])->id);
    return ids;
}

mt_shape *mt_edit_get_shape(const mt_edit *edit, int id, GError **error)
{
    const int index = find_stored(edit, id);
    if (index >= 0)
        return mt_shape_read(edit->shapes->pdata[index], edit->photo, error);
    mt_set_error(error, MT_ERROR_USAGE, "the edit has no shape %d", id);
    return NULL;
}

gboolean mt_edit_set_shape(mt_edit *edit, const mt_shape *shape, GError **error)
{
    const int index = find_stored(edit, shape->id);
    if (index < 0 && edit->shapes->len >= MT_MOST_SHAPES)
        return mt_fail(error, MT_ERROR_LIMIT, "an edit has at most %d shapes", MT_MOST_SHAPES);
    if (!check_shape(shape, error))
        return FALSE;
    mt_stored_shape *stored = g_new(mt_stored_shape, 1);
    *stored = (mt_stored_shape){
        shape->id,
        (int)shape->kind | (int)shape->use,
        MT_SHAPE_VERSION,
        g_strdup(shape->name),
        shape->count,
        g_bytes_new(shape->points, shape->count * mt_shape_info(shape->kind)->params_size),
        g_bytes_new(shape->source, sizeof shape->source),
    };
    mt_edit_remove_shape(edit, shape->id);
    g_ptr_array_insert(edit->shapes, index, stored);
    return TRUE;
}

void mt_edit_remove_shape(mt_edit *edit, int id)
{
    const int index = find_stored(edit, id);
    if (index >= 0)
        g_ptr_array_remove_index(edit->shapes, index);
}

/* ---- A module's shapes ---- */

GHashTable *mt_shape_table_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)mt_shape_free);
}

typedef struct {
    const mt_edit *edit;
    GHashTable *shapes;
    int trail[MT_DEEPEST_GROUP], points;
} walk;

static gboolean gather(walk *w, int id, int depth, GError **error)
{
    mt_shape *shape = g_hash_table_lookup(w->shapes, GINT_TO_POINTER(id));
    if (!shape && find_stored(w->edit, id) < 0)
        return TRUE;
    if (!shape) {
        if (!(shape = mt_edit_get_shape(w->edit, id, error)))
            return FALSE;
        g_hash_table_insert(w->shapes, GINT_TO_POINTER(id), shape);
    }
    w->points += MIN(shape->count, MT_MOST_MASK_POINTS + 1);
    if (w->points > MT_MOST_MASK_POINTS)
        return mt_fail(error, MT_ERROR_LIMIT, "a mask has at most %d points", MT_MOST_MASK_POINTS);
    if (shape->kind != MT_SHAPE_GROUP)
        return TRUE;

    for (int i = 0; i < depth; i++)
        if (w->trail[i] == id)
            return mt_fail(error, MT_ERROR_INPUT, "the group of shapes %d contains itself", id);
    if (depth == MT_DEEPEST_GROUP)
        return mt_fail(error, MT_ERROR_LIMIT, "groups of shapes nest at most %d deep",
                       MT_DEEPEST_GROUP);
    w->trail[depth] = id;
    for (int i = 0; i < shape->count; i++)
        if (!gather(w, shape->members[i].formid, depth + 1, error))
            return FALSE;
    return TRUE;
}

gboolean mt_shapes_gather(const mt_edit *edit, int id, GHashTable *shapes, GError **error)
{
    return gather(&(walk){edit, shapes}, id, 0, error);
}
