#include "imageio/raw_bands.h"

#include <algorithm>
#include <climits>
#include <memory>
#include <omp.h>
#include <string>
#include <utility>

#include "imageio/raw_file.hh"

extern "C" {
#include "common/pages.h"
}

namespace
{

constexpr int band_pixels = 1 << 19;

/* A decoder passes `step_size` bytes for every `step_rows` rows, so it can start at any step. */
struct bands {
    int rows, total_rows;
    int step_rows;
    INT64 step_size;
    bool is_verbatim; /* the bytes are the samples */

    INT64 size_of(int some_rows) const
    {
        return (some_rows + step_rows - 1) / step_rows * step_size;
    }
};

/* LibRaw 0.20 crashes on a pattern of 36 colours, unless it already expects one. */
void expect_xtrans(void *raw, int tag, int /* type */, int count, unsigned /* order */,
                   void * /* stream */, INT64 /* base */)
{
    constexpr int cfa_pattern = 0x828e;
    if ((tag & 0xffff) == cfa_pattern && count == 36)
        static_cast<libraw_data_t *>(raw)->idata.filters = LIBRAW_XTRANS;
}

class banded_raw : public LibRaw
{
  public:
    banded_raw()
    {
        if (!LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21))
            set_exifparser_handler(expect_xtrans, &imgdata);
    }

    int open_path(const char *path)
    {
        file.reset(new (std::nothrow) raw_file(path));
        return file ? open_datastream(file.get()) : LIBRAW_UNSUFFICIENT_MEMORY;
    }

    int unpack_bands()
    {
        if (libraw_internal_data.unpacker_data.data_offset >= file->size())
            return LIBRAW_IO_ERROR; /* some decoders would make a picture of nothing */
        file->start_decoding();
        plan = find_bands();
        own_decoder = load_raw;
        if (plan.rows > 0)
            load_raw = static_cast<void (LibRaw::*)()>(&banded_raw::load_bands);
        const int status = unpack();
        load_raw = own_decoder;
        return file->ran_out() ? LIBRAW_IO_ERROR : status;
    }

    /* unpack() allocates what the decoder needs, and knows a decoder by its address. */
    int get_decoder_info(libraw_decoder_info_t *info) override
    {
        const auto current = std::exchange(load_raw, own_decoder ? own_decoder : load_raw);
        const int status = LibRaw::get_decoder_info(info);
        load_raw = current;
        return status;
    }

  private:
    std::unique_ptr<raw_file> file;
    bands plan = {};
    void (LibRaw::*own_decoder)() = nullptr;

    bands find_bands();
    void load_bands();
    bool load_band(const banded_raw &whole, int band);
    void read_verbatim();
};

banded_raw *new_raw()
{
    try {
        return new banded_raw;
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

banded_raw *owner_of(const libraw_data_t *raw)
{
    return static_cast<banded_raw *>(static_cast<LibRaw *>(raw->parent_class));
}

/* With no rows, for a file that allows none. */
bands banded_raw::find_bands()
{
    const auto &stored = libraw_internal_data.unpacker_data;
    const INT64 width = imgdata.sizes.raw_width;
    const int height = imgdata.sizes.raw_height;
    const int rows = static_cast<int>(band_pixels / (width + 1)) + 1;
    const bool is_tiled = stored.tile_length < INT_MAX;
    const std::string decoder = unpack_function_name();

    if (decoder == "lossless_dng_load_raw()" && is_tiled && stored.tile_length > 0 &&
        stored.tile_width > 0) {
        const INT64 across = (width + stored.tile_width - 1) / stored.tile_width;
        const int length = static_cast<int>(std::min<unsigned>(stored.tile_length, height));
        return {length, height, length, 4 * across}; /* it steps through the tiles' offsets */
    }
    if (decoder == "packed_dng_load_raw()" && !is_tiled)
        return {rows, height, 1, (width * stored.tiff_samples * stored.tiff_bps + 7) / 8,
                stored.tiff_bps == 16 && stored.tiff_samples == 1 && is_curve_linear() != 0};
    if (decoder == "sony_arw2_load_raw()")
        return {rows, std::min<int>(imgdata.sizes.height, height), 1, width};
    return {};
}

/* LibRaw would look up each sample in a table that changes nothing. */
void banded_raw::read_verbatim()
{
    const bool is_little_endian = libraw_internal_data.unpacker_data.order == 0x4949;
    const int count = imgdata.sizes.raw_width * imgdata.sizes.raw_height;
    ushort *samples = imgdata.rawdata.raw_image;
    file->read(samples, sizeof *samples, count);
    if (is_little_endian != (G_BYTE_ORDER == G_LITTLE_ENDIAN))
        std::transform(samples, samples + count, samples,
                       [](ushort sample) { return GUINT16_SWAP_LE_BE(sample); });
}

/* This one has the same file open, and takes the band for its whole picture. At the file's end or
 * at a damaged tile, a decoder may stop short without a word. */
bool banded_raw::load_band(const banded_raw &whole, int band)
{
    const int top = band * whole.plan.rows;
    const int rows = std::min(whole.plan.rows, whole.plan.total_rows - top);
    const size_t first = static_cast<size_t>(top) * whole.imgdata.sizes.raw_width;
    ushort *mosaic = whole.imgdata.rawdata.raw_image;
    imgdata.sizes = whole.imgdata.sizes;
    imgdata.sizes.height = imgdata.sizes.raw_height = rows;
    imgdata.rawdata.raw_image = mosaic ? mosaic + first : nullptr;
    imgdata.image = mosaic ? nullptr : whole.imgdata.image + first;

    const INT64 start = libraw_internal_data.unpacker_data.data_offset + whole.plan.size_of(top);
    bool is_whole;
    try {
        file->seek(start, SEEK_SET);
        if (whole.plan.is_verbatim && mosaic)
            read_verbatim();
        else
            (this->*whole.own_decoder)();
        is_whole = error_count() == 0 && file->tell() == start + whole.plan.size_of(rows);
    } catch (...) {
        is_whole = false;
    }
    imgdata.rawdata.raw_image = nullptr;
    imgdata.image = nullptr;
    return is_whole;
}

/* unpack() calls this, once it has allocated the picture. */
void banded_raw::load_bands()
{
    const int count = (plan.total_rows + plan.rows - 1) / plan.rows;
    load_raw = own_decoder;
    mt_pages_advise(imgdata.rawdata.raw_image,
                    static_cast<gsize>(imgdata.sizes.raw_pitch) * plan.total_rows);
    bool is_whole = true;
#pragma omp parallel num_threads(std::clamp(count, 1, omp_get_max_threads())) \
    reduction(&& : is_whole)
    {
        const std::unique_ptr<banded_raw> helper(new_raw());
        if (helper)
            helper->set_dataerror_handler(nullptr, nullptr);
        is_whole = helper && helper->open_path(file->fname()) == LIBRAW_SUCCESS;
#pragma omp for schedule(dynamic)
        for (int band = 0; band < count; band++)
            is_whole = is_whole && helper->load_band(*this, band);
    }
    if (!is_whole)
        derror();
}

} // namespace

libraw_data_t *mt_raw_bands_new(void)
{
    banded_raw *raw = new_raw();
    return raw ? &raw->imgdata : nullptr;
}

int mt_raw_bands_open(libraw_data_t *raw, const char *path)
{
    return owner_of(raw)->open_path(path);
}

int mt_raw_bands_unpack(libraw_data_t *raw)
{
    return owner_of(raw)->unpack_bands();
}
