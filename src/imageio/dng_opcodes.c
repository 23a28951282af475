/* A DNG's three lists of opcodes: for the samples as they are stored, for them once they are scaled
 * to 0..1, and for the demosaiced picture. Each opcode goes to whatever applies it. */
#include <string.h>

#include "imageio/dng_opcode.h"
#include "metol/pixels.h"
#include "metol/rect.h"

enum {
    MOST_OPCODES = 256 /* each is a pass over the picture */
};

static const char *name_of(guint32 id)
{
    static const char *const names[] = {
        [WARP_RECTILINEAR] = "WarpRectilinear",
        [WARP_FISHEYE] = "WarpFisheye",
        [FIX_VIGNETTE_RADIAL] = "FixVignetteRadial",
        [FIX_BAD_PIXELS_CONSTANT] = "FixBadPixelsConstant",
        [FIX_BAD_PIXELS_LIST] = "FixBadPixelsList",
        [TRIM_BOUNDS] = "TrimBounds",
        [MAP_TABLE] = "MapTable",
        [MAP_POLYNOMIAL] = "MapPolynomial",
        [GAIN_MAP] = "GainMap",
        [DELTA_PER_ROW] = "DeltaPerRow",
        [DELTA_PER_COLUMN] = "DeltaPerColumn",
        [SCALE_PER_ROW] = "ScalePerRow",
        [SCALE_PER_COLUMN] = "ScalePerColumn",
        [WARP_RECTILINEAR_2] = "WarpRectilinear2",
    };
    return id < G_N_ELEMENTS(names) ? names[id] : NULL;
}

static void note_unsupported(const dng_reading *dng, const opcode *op, int list)
{
    char **first = &dng->photo->dng->unsupported;
    if (*first || op->is_optional)
        return;
    *first = name_of(op->id) ? g_strdup_printf("%s in OpcodeList%d", name_of(op->id), list)
                             : g_strdup_printf("opcode %u in OpcodeList%d", op->id, list);
}

/* An array of opcode, or NULL if the list ends too soon. */
static GArray *split_list(GBytes *bytes)
{
    opcode_reader r = {.next = g_bytes_get_data(bytes, NULL), .left = g_bytes_get_size(bytes)};
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(opcode));
    for (guint32 count = read_word(&r); count > 0 && list->len < MOST_OPCODES; count--) {
        opcode op = {.id = read_word(&r)};
        read_word(&r); /* the version of DNG that defined it */
        op.is_optional = (read_word(&r) & 1) != 0;
        const gsize size = read_word(&r);
        if (r.has_run_out || size > r.left || (count > 1 && list->len == MOST_OPCODES - 1))
            return NULL;
        op.parameters = (opcode_reader){.next = r.next, .left = size};
        r.next += size;
        r.left -= size;
        g_array_append_val(list, op);
    }
    return g_steal_pointer(&list);
}

/* ---- Bad pixels ---- */

static void mark_constant(const dng_reading *dng, opcode_reader *r, guint8 *is_bad)
{
    const mt_pixels *mosaic = &dng->raw->pixels;
    const int bad = mt_dng_linear_value(dng, read_int(r));
    for (int y = 0; y < mosaic->height; y++) {
        const guint16 *row = mt_pixels_at(mosaic, 0, y);
        for (int x = 0; x < mosaic->width; x++)
            *is_bad++ = row[x] == bad;
    }
}

/* False if the rectangles add up to more than the sensor. */
static gboolean mark_listed(const mt_pixels *mosaic, opcode_reader *r, guint8 *is_bad)
{
    read_word(r); /* the pattern's phase */
    const gint64 points = read_word(r), all = points + read_word(r);
    gint64 spare = (gint64)mosaic->width * mosaic->height;
    for (gint64 i = 0; i < all && spare >= 0 && !r->has_run_out; i++) {
        mt_rect rect = {.width = 1, .height = 1};
        if (i < points) {
            rect.y = read_int(r);
            rect.x = read_int(r);
        } else {
            rect = read_rect(r);
        }
        rect = mt_rect_intersect(rect, mt_pixels_rect(mosaic));
        spare -= (gint64)rect.width * rect.height;
        for (int y = 0; y < rect.height && rect.width > 0; y++)
            memset(is_bad + (gsize)(rect.y + y) * mosaic->width + rect.x, TRUE, rect.width);
    }
    return spare >= 0;
}

static opcode_result fix_bad_pixels(const dng_reading *dng, opcode *op)
{
    const mt_pixels *mosaic = &dng->raw->pixels;
    if (mosaic->type != MT_SAMPLE_U16 || mosaic->channels != 1)
        return UNSUPPORTED;
    if (!dng->has_samples)
        return APPLIED;
    g_autofree guint8 *is_bad = g_malloc0_n(mosaic->height, mosaic->width);
    if (op->id == FIX_BAD_PIXELS_CONSTANT)
        mark_constant(dng, &op->parameters, is_bad);
    else if (!mark_listed(mosaic, &op->parameters, is_bad))
        return DAMAGED;
    mt_dng_patch(mosaic, is_bad);
    return APPLIED;
}

/* ---- Lists ---- */

static gboolean is_in_rawspeed(guint32 id)
{
    return id >= FIX_BAD_PIXELS_CONSTANT && id <= SCALE_PER_COLUMN && id != GAIN_MAP;
}

static opcode_result apply(dng_reading *dng, opcode *op, int list)
{
    const gboolean is_decoders =
        list == 1 ? dng->raw->has_applied_opcodes : list == 2 && dng_is_scaled(dng);
    if (op->id == TRIM_BOUNDS) {
        const mt_rect rect = read_rect(&op->parameters);
        dng_narrow(&dng->frame, rect.x, rect.y, rect.width, rect.height);
        return APPLIED;
    }
    if (is_decoders && !dng->raw->has_rejected_opcodes)
        return is_in_rawspeed(op->id) ? APPLIED : UNSUPPORTED;
    if (is_decoders && list == 2)
        return UNSUPPORTED;
    if (list == 1)
        return op->id == FIX_BAD_PIXELS_CONSTANT || op->id == FIX_BAD_PIXELS_LIST
                   ? fix_bad_pixels(dng, op)
                   : UNSUPPORTED;
    if (list == 3 && (op->id == WARP_RECTILINEAR || op->id == FIX_VIGNETTE_RADIAL))
        return mt_dng_read_lens(dng, op);
    return mt_dng_read_correction(dng, op, list == 3);
}

gboolean mt_dng_read_opcodes(dng_reading *dng, int list)
{
    g_autofree char *name = g_strdup_printf("OpcodeList%d", list);
    g_autoptr(GBytes) bytes = mt_exif_bytes(dng->exif, RAW_TAG(dng, name));
    g_autoptr(GArray) opcodes = bytes ? split_list(bytes) : NULL;
    if (!opcodes)
        return !bytes;
    const gboolean has_flat_field = list == 2 && mt_dng_read_flat_field(dng, opcodes);
    for (guint i = 0; i < opcodes->len; i++) {
        opcode *op = &g_array_index(opcodes, opcode, i);
        const opcode_result result =
            has_flat_field && op->id == GAIN_MAP ? APPLIED : apply(dng, op, list);
        if (result == DAMAGED || op->parameters.has_run_out)
            return FALSE;
        if (result == UNSUPPORTED)
            note_unsupported(dng, op, list);
    }
    return TRUE;
}
