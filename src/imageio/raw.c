#include "imageio/raw.h"

#include <libraw.h>

#include "common/error.h"
#include "common/pixels.h"
#include "imageio/dng.h"
#include "imageio/dng_floats.h"
#include "imageio/raw_bands.h"

#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
#define MAKER_CROP(raw) ((raw)->sizes.raw_inset_crops[0])
#define MEMORY_LIMIT(raw) ((raw)->rawparams.max_raw_memory_mb)
#else
#define MAKER_CROP(raw) ((raw)->sizes.raw_inset_crop)
#define MEMORY_LIMIT(raw) ((raw)->params.max_raw_memory_mb)
#endif

#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 22)
typedef INT64 file_offset;
#else
typedef int file_offset;
#endif

G_DEFINE_AUTOPTR_CLEANUP_FUNC(libraw_data_t, libraw_close)

static void close_raw(void *raw)
{
    libraw_close(raw);
}

/* LibRaw reports damage through this, and may then return success. */
static void note_damage(void *damaged, const char *file G_GNUC_UNUSED,
                        const file_offset offset G_GNUC_UNUSED)
{
    *(gboolean *)damaged = TRUE;
}

static gboolean fail_damaged(const char *path, GError **error)
{
    return mt_fail(error, MT_ERROR_INPUT, "'%s' is truncated or damaged", path);
}

static gboolean fail_undecodable(const char *path, const libraw_data_t *raw, const mt_exif *exif,
                                 int status, GError **error)
{
    if (status == LIBRAW_IO_ERROR || status == LIBRAW_DATA_ERROR)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is truncated, damaged or not a raw file", path);
    if (status == LIBRAW_UNSUFFICIENT_MEMORY || status == LIBRAW_TOO_BIG)
        return mt_fail(error, MT_ERROR_LIMIT, "'%s' is too large to decode", path);

    g_autofree char *make = mt_exif_text(exif, "Exif.Image.Make");
    g_autofree char *model = mt_exif_text(exif, "Exif.Image.Model");
    if (!model && !raw->idata.model[0])
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is not a raw file that LibRaw %s knows", path,
                       libraw_version());
    return mt_fail(error, MT_ERROR_UNSUPPORTED, "LibRaw %s cannot decode '%s', from a %s %s",
                   libraw_version(), path, make ? make : raw->idata.make,
                   model ? model : raw->idata.model);
}

/* LibRaw's colour of a sensor pixel: 0 to 3, the second green being 3. */
static int colour_index(libraw_data_t *raw, int x, int y)
{
    const int period = 48; /* a multiple of every pattern's */
    return libraw_COLOR(raw, mt_wrap(y - raw->sizes.top_margin, period),
                        mt_wrap(x - raw->sizes.left_margin, period));
}

/* False for a sensor that is neither Bayer nor X-Trans. */
static gboolean read_cfa(libraw_data_t *raw, mt_cfa *cfa)
{
    const guint32 filters = raw->idata.filters;
    const gboolean is_bayer = filters == (filters & 0xff) * 0x01010101U;
    if (raw->idata.colors != 3 || raw->rawdata.ioparams.fuji_width ||
        !(is_bayer || filters == LIBRAW_XTRANS))
        return FALSE;
    guint8 colours[6][6];
    for (int y = 0; y < 6; y++)
        for (int x = 0; x < 6; x++) {
            const int index = colour_index(raw, x, y);
            colours[y][x] = index == 3 ? 1 : index;
        }
    *cfa = mt_cfa_new(is_bayer ? 2 : 6, colours);
    const int green_x = colours[0][1] == 1;
    return !is_bayer ||
           (colours[0][green_x] == 1 && colours[1][!green_x] == 1 && colours[0][!green_x] != 1 &&
            colours[0][!green_x] + colours[1][green_x] == 2);
}

/* LibRaw gives a demosaiced picture a fourth channel. */
static void drop_fourth_channel(const mt_pixels *pixels)
{
    for (int y = 0; y < pixels->height; y++) {
        guint16 *row = mt_pixels_at(pixels, 0, y);
        for (int i = 0; i < 3 * pixels->width; i++)
            row[i] = row[i + i / 3];
    }
}

static mt_pixels unpacked_pixels(const libraw_data_t *raw)
{
    const libraw_rawdata_t *data = &raw->rawdata;
    void *colours = data->color4_image ? (void *)data->color4_image : (void *)data->color3_image;
    const mt_pixels pixels = {
        .data = data->raw_image ? data->raw_image : colours,
        .type = MT_SAMPLE_U16,
        .channels = data->raw_image ? 1 : 3,
        .width = raw->sizes.raw_width,
        .height = raw->sizes.raw_height,
        .stride = raw->sizes.raw_pitch,
    };
    if (!data->raw_image && data->color4_image)
        drop_fourth_channel(&pixels);
    return pixels;
}

/* Without a mosaic, only a DNG says enough about its colours and levels. */
static gboolean read_layout(mt_photo *photo, libraw_data_t *raw)
{
    if (!photo->pixels.data)
        return FALSE;
    if (raw->idata.filters)
        return photo->pixels.channels == 1 && read_cfa(raw, &photo->cfa);
    return raw->idata.dng_version && photo->pixels.channels == raw->idata.colors;
}

/* LibRaw splits a black level into a common part, one per colour and a repeating pattern. Without
 * a mosaic, the four sites stand for the channels. */
static int black_level(libraw_data_t *raw, int x, int y)
{
    const unsigned *parts = raw->color.cblack;
    const int rows = (int)parts[4], columns = (int)parts[5];
    unsigned level =
        raw->color.black + parts[raw->idata.filters ? colour_index(raw, x, y) : 2 * y + x];
    if (rows && columns)
        level += parts[6 + mt_wrap(y - raw->sizes.top_margin, rows) * columns +
                       mt_wrap(x - raw->sizes.left_margin, columns)];
    return (int)MIN(level, G_MAXUINT16);
}

/* Canon and Sony record where each file saturates, and darktable prefers that to its table. */
static int recorded_white(const libraw_data_t *raw)
{
    long white = 0;
    if (raw->idata.maker_index == LIBRAW_CAMERAMAKER_Canon)
        white = raw->makernotes.canon.SpecularWhiteLevel;
    else if (raw->idata.maker_index == LIBRAW_CAMERAMAKER_Sony)
        white = raw->color.linear_max[0];
    return white > raw->color.maximum / 2 && white <= 1L << raw->color.raw_bps ? (int)white : 0;
}

static void read_colour(mt_photo *photo, libraw_data_t *raw)
{
    for (int site = 0; site < 4; site++)
        photo->black[site] = black_level(raw, site & 1, site >> 1);
    photo->white = (int)MIN(raw->color.maximum, G_MAXUINT16);
    for (int c = 0; c < 3; c++) {
        photo->as_shot[c] = raw->color.cam_mul[c] / raw->color.cam_mul[1];
        for (int k = 0; k < 3; k++)
            photo->xyz_to_camera[c][k] = raw->color.cam_xyz[c][k];
    }
    /* darktable dithers compressed NEFs, and rounds down. Shadows show the difference. */
    if (g_strcmp0(libraw_unpack_function_name(raw), "nikon_load_raw()") == 0)
        photo->bias = -0.75f;
    if (raw->color.profile)
        photo->icc = g_bytes_new(raw->color.profile, raw->color.profile_length);
}

static void read_geometry(mt_photo *photo, const libraw_data_t *raw)
{
    const libraw_image_sizes_t *sizes = &raw->sizes;
    photo->usable = mt_rect_intersect(
        (mt_rect){sizes->left_margin, sizes->top_margin, sizes->width, sizes->height},
        mt_pixels_rect(&photo->pixels));
    if (sizes->pixel_aspect >= 0.25 && sizes->pixel_aspect <= 4)
        photo->pixel_aspect = sizes->pixel_aspect;
    /* LibRaw's bits 1 and 2 mirror columns and rows: the other way round from darktable's. */
    photo->orientation = (sizes->flip & 1 ? MT_FLIP_X : 0) | (sizes->flip & 2 ? MT_FLIP_Y : 0) |
                         (sizes->flip & 4 ? MT_SWAP_XY : 0);
}

gboolean mt_raw_decode(mt_photo *photo, const char *path, const mt_exif *exif,
                       mt_raw_traits *traits, GError **error)
{
    g_autoptr(libraw_data_t) owner = mt_raw_bands_new();
    libraw_data_t *raw = owner;
    if (!raw)
        return mt_fail(error, MT_ERROR_LIMIT, "not enough memory to decode '%s'", path);

    MEMORY_LIMIT(raw) = MT_MAX_PIXELS / 1000000 * 8;

    gboolean damaged = FALSE;
    libraw_set_dataerror_handler(raw, note_damage, &damaged);
    int status = mt_raw_bands_open(raw, path);
    if (raw->idata.dng_version && mt_dng_has_floats(exif)) {
        /* LibRaw has described the file, even if it declines to unpack it. */
        status = status == LIBRAW_FILE_UNSUPPORTED ? LIBRAW_SUCCESS : status;
        const gboolean is_read = mt_dng_read_floats(path, &photo->pixels, error);
        photo->storage = photo->pixels.data;
        photo->free_storage = g_free;
        if (!is_read)
            return FALSE;
    } else if (status == LIBRAW_SUCCESS) {
        if (!mt_check_size(raw->sizes.raw_width, raw->sizes.raw_height, error))
            return FALSE;
        status = mt_raw_bands_unpack(raw);
    }
    libraw_set_dataerror_handler(raw, NULL, NULL);
    if (damaged)
        return fail_damaged(path, error);
    if (status != LIBRAW_SUCCESS)
        return fail_undecodable(path, raw, exif, status, error);

    photo->make = g_utf8_make_valid(raw->idata.normalized_make, -1);
    photo->model = g_utf8_make_valid(raw->idata.normalized_model, -1);
    if (!photo->storage) {
        photo->pixels = unpacked_pixels(raw);
        photo->storage = g_steal_pointer(&owner);
        photo->free_storage = close_raw;
    }
    if (!read_layout(photo, raw))
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "'%s', from a %s %s, is not a Bayer or X-Trans mosaic, nor a linear DNG",
                       path, photo->make, photo->model);
    read_geometry(photo, raw);
    read_colour(photo, raw);
    *traits = (mt_raw_traits){
        .is_dng = raw->idata.dng_version != 0,
        .bits = (int)raw->color.raw_bps,
        .iso = (int)mt_clamp(raw->other.iso_speed, 0, 1e8f),
        .white_from_file = !raw->idata.dng_version && recorded_white(raw),
        .maker_crop = {MAKER_CROP(raw).cleft, MAKER_CROP(raw).ctop, MAKER_CROP(raw).cwidth,
                       MAKER_CROP(raw).cheight},
    };
    if (traits->white_from_file)
        photo->white = recorded_white(raw);
    return TRUE;
}

gboolean mt_raw_identify(const char *path, char **make, char **model, double *iso)
{
    g_autoptr(libraw_data_t) raw = mt_raw_bands_new();
    if (!raw || mt_raw_bands_open(raw, path) != LIBRAW_SUCCESS)
        return FALSE;
    *make = g_utf8_make_valid(raw->idata.normalized_make, -1);
    *model = g_utf8_make_valid(raw->idata.normalized_model, -1);
    *iso = floorf(mt_clamp(raw->other.iso_speed, 0, 1e8f));
    return TRUE;
}
