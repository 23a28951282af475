/* darktable's built-in automatic presets are its workflows, which Metol has in modules.ini. A
 * module with a preset of the user's gets none of those. */
#include "edit/automatic_presets.h"

#include <string.h>

#include "common/conf.h"
#include "edit/data_db.h"
#include "edit/order.h"
#include "edit/roles.h"
#include "metol/photo.h"

#define ORDER_PRESET "ioporder"

/* ---- Which suit the photo ---- */

static gboolean is_like(sqlite3_stmt *preset, const char *column, const char *text)
{
    return sqlite3_strlike(mt_row_text(preset, column), text ? text : "", 0) == 0;
}

/* darktable holds both the limits and the photo's settings as floats. */
static gboolean is_within(sqlite3_stmt *preset, const char *setting, double value)
{
    g_autofree char *least = g_strconcat(setting, "_min", NULL);
    g_autofree char *most = g_strconcat(setting, "_max", NULL);
    return (float)value >= (float)mt_row_number(preset, least) &&
           (float)value <= (float)mt_row_number(preset, most);
}

static gboolean suits_kind(sqlite3_stmt *preset, const mt_photo *photo)
{
    enum {
        PICTURES = 1 << 0,
        RAWS = 1 << 1,
        FLOATS = 1 << 2,
        NOT_GREY = 1 << 3,
        NOT_COLOUR = 1 << 4,
        COLOUR_RAWS = 1 << 5,
    };
    const double stored = mt_row_number(preset, "format");
    const int kinds = (int)CLAMP(stored, 0, G_MAXINT);
    const gboolean is_grey =
        !photo->is_picture && !photo->cfa.period && photo->pixels.channels == 1;
    const int own = photo->is_picture ? PICTURES : is_grey ? RAWS : RAWS | COLOUR_RAWS;
    return kinds == 0 ||
           ((kinds & own) && (photo->pixels.type != MT_SAMPLE_FLOAT || (kinds & FLOATS)) &&
            !(kinds & (is_grey ? NOT_GREY : NOT_COLOUR)));
}

/* The camera goes by its names in Exif, or by darktable's. */
static gboolean suits(sqlite3_stmt *preset, const mt_photo *photo)
{
    static const mt_photo_info nothing = {0};
    const mt_photo_info *info = photo->metadata ? mt_photo_get_info(photo) : &nothing;
    const gboolean is_its_camera =
        (is_like(preset, "maker", photo->lens.camera_make) &&
         is_like(preset, "model", photo->lens.camera)) ||
        (is_like(preset, "maker", info->make) && is_like(preset, "model", info->model));
    return is_its_camera && is_like(preset, "lens", info->lens) &&
           is_within(preset, "iso", info->iso) &&
           is_within(preset, "exposure", info->exposure_time) &&
           is_within(preset, "aperture", info->aperture) &&
           is_within(preset, "focal_length", info->focal_length) && suits_kind(preset, photo);
}

/* ---- Choosing among them ---- */

typedef struct {
    mt_history_item *item;
    glong detail[3]; /* the lengths of its patterns for the model, the maker and the lens */
} candidate;

typedef struct {
    const mt_edit *edit;
    GArray *candidates; /* in the order in which they were made */
} search;

static void clear_candidate(void *data)
{
    mt_history_item_free(((candidate *)data)->item);
}

static candidate *candidate_at(const GArray *candidates, guint index)
{
    return &g_array_index(candidates, candidate, index);
}

/* Each further preset of a module is a further instance. */
static void consider(sqlite3_stmt *preset, void *data)
{
    const search *s = data;
    if (s->candidates->len == MT_MOST_INSTANCES || !suits(preset, s->edit->photo) ||
        mt_module_is_listed(s->edit->context, "automatic presets", "never",
                            mt_row_text(preset, "operation")))
        return;
    const candidate c = {mt_row_item(preset, "op_version"),
                         {g_utf8_strlen(mt_row_text(preset, "model"), -1),
                          g_utf8_strlen(mt_row_text(preset, "maker"), -1),
                          g_utf8_strlen(mt_row_text(preset, "lens"), -1)}};
    c.item->instance = 0;
    for (guint i = 0; i < s->candidates->len; i++)
        c.item->instance +=
            g_str_equal(candidate_at(s->candidates, i)->item->operation, c.item->operation);
    if (!*c.item->name) {
        g_free(c.item->name);
        c.item->name = g_utf8_make_valid(mt_row_text(preset, "name"), -1);
    }
    g_array_append_val(s->candidates, c);
}

static int by_detail(const void *a, const void *b)
{
    const glong *first = ((const candidate *)a)->detail, *second = ((const candidate *)b)->detail;
    int i = 0;
    while (i < 2 && first[i] == second[i])
        i++;
    return (first[i] > second[i]) - (first[i] < second[i]);
}

/* ---- Applying ---- */

/* Its block has, for each slot, the length of a name, the name, and the instance. NULL if that is
 * damaged, which darktable passes over too. */
static GArray *order_in(const mt_context *context, GBytes *block)
{
    gsize size;
    const char *bytes = g_bytes_get_data(block, &size);
    g_autoptr(GString) list = g_string_new(NULL);
    for (gsize at = 0; at < size;) {
        guint32 length, instance;
        if (size - at < sizeof length + sizeof instance)
            return NULL;
        memcpy(&length, bytes + at, sizeof length);
        at += sizeof length;
        if (length > size - at - sizeof instance)
            return NULL;
        memcpy(&instance, bytes + at + length, sizeof instance);
        g_string_append_printf(list, "%s%.*s,%u", list->len ? "," : "", (int)length, bytes + at,
                               instance);
        at += length + sizeof instance;
    }
    return list->len ? mt_order_new(context, MT_CUSTOM_ORDER, list->str, NULL) : NULL;
}

/* Of orders, darktable takes the least detailed preset. */
static void apply_order(mt_edit *edit, const GArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        const mt_history_item *item = candidate_at(candidates, i)->item;
        if (!g_str_equal(item->operation, ORDER_PRESET))
            continue;
        GArray *order = mt_order_version(edit->order, edit->context) != MT_CUSTOM_ORDER
                            ? order_in(edit->context, item->params)
                            : NULL;
        if (order) {
            g_array_unref(edit->order);
            edit->order = order;
        }
        return;
    }
}

/* For a module with a single instance, it takes the most detailed. */
static gboolean apply_modules(mt_edit *edit, const GArray *candidates, GError **error)
{
    for (guint i = candidates->len; i-- > 0;) {
        mt_history_item **slot = &candidate_at(candidates, i)->item, *item = *slot;
        if (g_str_equal(item->operation, ORDER_PRESET))
            continue;
        if (mt_module_has_trait(edit->context, item->operation, MT_TRAIT_SINGLE))
            item->instance = 0;
        if (mt_edit_find(edit, item->operation, item->instance))
            continue;
        item->is_own = mt_order_is_own(edit->context, item->operation);
        for (int instance = 0; instance <= item->instance; instance++)
            mt_order_place(edit->order, edit->context, item->operation, instance);
        if (!mt_edit_put(edit, g_steal_pointer(slot), error))
            return FALSE;
    }
    mt_edit_enable_fixed(edit);
    return TRUE;
}

gboolean mt_edit_add_automatic_presets(mt_edit *edit, GError **error)
{
    if (!edit->context->automatic_presets)
        return TRUE;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    if (!mt_data_db_select(mt_context_conf(edit->context, MT_CONF_FOLDER),
                           "SELECT * FROM presets WHERE autoapply = 1 AND writeprotect = 0"
                           " ORDER BY rowid",
                           NULL, consider, &(search){edit, candidates}, error))
        return FALSE;
    g_array_sort(candidates, by_detail);
    apply_order(edit, candidates);
    return apply_modules(edit, candidates, error);
}
