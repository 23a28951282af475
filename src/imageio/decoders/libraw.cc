/* LibRaw, by Alex Tutubalin and Iliah Borg after Dave Coffin's dcraw, decodes Canon's CR3, here as
 * in darktable, and whatever RawSpeed lacks. */
#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include "imageio/decoder.h"
#include "imageio/decoders/bounded_stream.hh"

extern "C" {
#include "metol/error.h"
}

namespace
{

/* LibRaw reports damage through this, and may then return success. */
template <typename offset>
void note_damage(void *is_damaged, const char * /* file */, offset /* at */)
{
    *static_cast<bool *>(is_damaged) = true;
}

/* LibRaw 0.20 crashes on a pattern of 36 colours, unless it already expects one. */
[[maybe_unused]] void expect_xtrans(void *data, int tag, int /* type */, int count,
                                    unsigned /* order */, void * /* stream */, INT64 /* base */)
{
    constexpr int cfa_pattern = 0x828e;
    if ((tag & 0xffff) == cfa_pattern && count == 36)
        static_cast<libraw_data_t *>(data)->idata.filters = LIBRAW_XTRANS;
}

class raw_file : public LibRaw
{
  public:
    explicit raw_file(const char *path) : stream(path)
    {
        set_dataerror_handler(note_damage, &is_damaged);
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
        imgdata.rawparams.max_raw_memory_mb = MT_MAX_PIXELS / 1000000 * 8;
#else
        imgdata.params.max_raw_memory_mb = MT_MAX_PIXELS / 1000000 * 8;
        set_exifparser_handler(expect_xtrans, &imgdata);
#endif
    }

    ~raw_file() override
    {
        recycle(); /* while the stream is still there */
    }

    int open()
    {
        const int status = open_datastream(&stream);
        return stream.ran_out() ? LIBRAW_IO_ERROR : status;
    }

    int decode()
    {
        if (libraw_internal_data.unpacker_data.data_offset >= stream.size())
            return LIBRAW_IO_ERROR; /* some decoders would make a picture of nothing */
        stream.start_decoding();
        const int status = unpack();
        if (status != LIBRAW_SUCCESS)
            return status;
        return is_damaged || stream.ran_out() || has_skipped_tiles() ? LIBRAW_DATA_ERROR : status;
    }

    /* LibRaw's colour of a sensor pixel: 0 to 3, a second green being 3. */
    int colour_at(int x, int y)
    {
        constexpr int period = 48; /* a multiple of every pattern's */
        return COLOR(wrap(y - imgdata.sizes.top_margin, period),
                     wrap(x - imgdata.sizes.left_margin, period));
    }

    /* LibRaw splits a black level into a common part, one per colour and a repeating pattern. */
    int black_at(int x, int y)
    {
        const unsigned *parts = imgdata.color.cblack;
        const int rows = static_cast<int>(parts[4]), columns = static_cast<int>(parts[5]);
        unsigned level = imgdata.color.black + parts[imgdata.idata.filters ? colour_at(x, y) : 0];
        if (rows && columns)
            level += parts[6 + wrap(y - imgdata.sizes.top_margin, rows) * columns +
                           wrap(x - imgdata.sizes.left_margin, columns)];
        return static_cast<int>(std::min<unsigned>(level, G_MAXUINT16));
    }

  private:
    bounded_stream stream;
    bool is_damaged = false;

    static int wrap(int position, int period)
    {
        return (position % period + period) % period;
    }

    /* At a DNG's tile without a header, the decoder stops without a word. It has then not passed
     * the whole list of the tiles' offsets. */
    bool has_skipped_tiles()
    {
        const auto &stored = libraw_internal_data.unpacker_data;
        if (strcmp(unpack_function_name(), "lossless_dng_load_raw()") != 0 ||
            stored.tile_length >= INT_MAX || !stored.tile_length || !stored.tile_width)
            return false;
        const INT64 across = (imgdata.sizes.raw_width - 1) / stored.tile_width + 1;
        const INT64 down = (imgdata.sizes.raw_height - 1) / stored.tile_length + 1;
        return stream.tell() != stored.data_offset + 4 * across * down;
    }
};

/* LibRaw gives a demosaiced picture a fourth channel, which is dropped in place. */
mt_pixels pixels_of(const libraw_data_t &data)
{
    const libraw_rawdata_t &stored = data.rawdata;
    mt_pixels pixels = {.data = stored.raw_image,
                        .type = MT_SAMPLE_U16,
                        .channels = data.idata.filters || data.idata.colors == 1 ? 1 : 3,
                        .width = data.sizes.raw_width,
                        .height = data.sizes.raw_height,
                        .stride = data.sizes.raw_pitch};
    if (pixels.channels == 1 || !stored.color4_image)
        return pixels;
    pixels.data = stored.color4_image;
    for (int y = 0; y < pixels.height; y++) {
        ushort *row = stored.color4_image[0] + y * pixels.stride / sizeof *row;
        for (int i = 0; i < 3 * pixels.width; i++)
            row[i] = row[i + i / 3];
    }
    return pixels;
}

void read_pattern(mt_raw *raw, raw_file &file)
{
    const libraw_iparams_t &camera = file.imgdata.idata;
    raw->is_mosaic = camera.filters != 0;
    if (camera.filters == LIBRAW_XTRANS)
        raw->period = 6;
    else if (raw->is_mosaic && camera.filters == (camera.filters & 0xff) * 0x01010101U)
        raw->period = 2;
    for (int y = 0; y < raw->period; y++)
        for (int x = 0; x < raw->period; x++) {
            const int colour = file.colour_at(x, y);
            raw->pattern[y][x] = colour == 3 && camera.colors == 3 ? 1 : colour;
        }
}

/* Where a file records the level at which it saturates, darktable prefers that. */
int white_of(const libraw_colordata_t &colour)
{
    const long recorded = colour.linear_max[0];
    const bool is_plausible = recorded > colour.maximum / 2 && recorded <= G_MAXUINT16;
    return static_cast<int>(std::min<long>(is_plausible ? recorded : colour.maximum, G_MAXUINT16));
}

void describe(mt_raw *raw, raw_file &file)
{
    static constexpr int exif_orientations[] = {1, 2, 4, 3, 5, 8, 6, 7};
    const libraw_data_t &data = file.imgdata;
    raw->pixels = pixels_of(data);
    raw->left = data.sizes.left_margin;
    raw->top = data.sizes.top_margin;
    raw->width = data.sizes.width;
    raw->height = data.sizes.height;
    raw->pixel_aspect = data.sizes.pixel_aspect;
    raw->orientation = exif_orientations[data.sizes.flip & 7];
    raw->is_linearised = TRUE;
    read_pattern(raw, file);
    raw->white = white_of(data.color);
    for (int c = 0; c < 4; c++) {
        raw->black[c] = file.black_at(c & 1, c >> 1);
        raw->balance[c] = data.color.cam_mul[c];
        std::copy_n(data.color.cam_xyz[c], 3, raw->xyz_to_camera[c]);
    }
    g_strlcpy(raw->make, data.idata.normalized_make, sizeof raw->make);
    g_strlcpy(raw->model, data.idata.normalized_model, sizeof raw->model);
    raw->iso = data.other.iso_speed > 0 && data.other.iso_speed < 1e8f
                   ? static_cast<int>(data.other.iso_speed)
                   : 0;
}

/* Without a mosaic, only a DNG says enough about its colours and levels. */
const char *unsupported_layout(raw_file &file)
{
    const libraw_iparams_t &camera = file.imgdata.idata;
    if (file.is_floating_point())
        return "floating-point samples";
    if (file.is_fuji_rotated())
        return "a diagonal sensor";
    if (camera.filters || camera.colors == 1 || (camera.dng_version && camera.colors == 3))
        return nullptr;
    return "colours without a mosaic";
}

gboolean fail_with(int status, GError **error)
{
    if (status == LIBRAW_IO_ERROR || status == LIBRAW_DATA_ERROR)
        return mt_fail(error, MT_ERROR_INPUT, "is truncated, damaged or not a raw file");
    if (status == LIBRAW_UNSUFFICIENT_MEMORY || status == LIBRAW_TOO_BIG)
        return mt_fail(error, MT_ERROR_LIMIT, "needs more memory than there is");
    return mt_fail(error, MT_ERROR_UNSUPPORTED, "LibRaw does not know its format");
}

/* A picture that is past the budget is described, but not decoded. */
gboolean describe_untouched(mt_raw *raw, raw_file &file, gsize pixel_size, GError **error)
{
    describe(raw, file);
    raw->pixels.stride = raw->pixels.width * pixel_size;
    raw->storage = raw->pixels.data = g_try_malloc0_n(raw->pixels.height, raw->pixels.stride);
    raw->free_storage = g_free;
    return raw->storage || fail_with(LIBRAW_UNSUFFICIENT_MEMORY, error);
}

gboolean decode_file(mt_raw *raw, const char *path, mt_budget *budget, GError **error)
{
    std::unique_ptr<raw_file> file(new (std::nothrow) raw_file(path));
    int status = file ? file->open() : LIBRAW_UNSUFFICIENT_MEMORY;
    if (status != LIBRAW_SUCCESS)
        return fail_with(status, error);
    if (const char *layout = unsupported_layout(*file))
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "LibRaw's result has %s", layout);

    const libraw_data_t &data = file->imgdata;
    const gsize pixel_size = data.idata.filters || data.idata.colors == 1 ? 2 : 8;
    if (!mt_budget_admits(
            budget, static_cast<double>(pixel_size * data.sizes.raw_width * data.sizes.raw_height)))
        return describe_untouched(raw, *file, pixel_size, error);
    status = file->decode();
    if (status != LIBRAW_SUCCESS)
        return fail_with(status, error);
    describe(raw, *file);
    if (!raw->pixels.data)
        return fail_with(LIBRAW_FILE_UNSUPPORTED, error);
    raw->storage = file.release();
    raw->free_storage = [](void *storage) { delete static_cast<raw_file *>(storage); };
    return TRUE;
}

int mosaic_width(const char *path)
{
    const std::unique_ptr<raw_file> file(new (std::nothrow) raw_file(path));
    const bool has_mosaic = file && file->open() == LIBRAW_SUCCESS && file->imgdata.idata.filters;
    return has_mosaic ? file->imgdata.sizes.raw_width : 0;
}

} // namespace

const mt_decoder mt_raw_decoder = {
    .name = "LibRaw " G_STRINGIFY(LIBRAW_MAJOR_VERSION) "." G_STRINGIFY(
        LIBRAW_MINOR_VERSION) "." G_STRINGIFY(LIBRAW_PATCH_VERSION),
    .decode = decode_file,
    .mosaic_width = mosaic_width,
    .is_outdated = !LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 22),
};
