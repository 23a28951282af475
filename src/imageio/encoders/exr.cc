/* OpenEXR. It holds linear light and no ICC profile, so the profile's curves are undone, and its
 * primaries are stored. Colours are multiplied by their alpha. A layer is a channel NAME.Y. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfOpaqueAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <halfLimits.h>
#include <lcms2.h>

#include <cstring>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include "imageio/encoder.h"
#include "imageio/exr_threads.hh"

namespace
{

class stream : public Imf::OStream
{
  public:
    explicit stream(const mt_writer *writer) : OStream(writer->path), file(writer->file)
    {
    }
    void write(const char *bytes, int size) override
    {
        check(fwrite(bytes, 1, size, file) == static_cast<size_t>(size));
    }
    uint64_t tellp() override
    {
        return ftello(file);
    }
    void seekp(uint64_t position) override
    {
        check(fseeko(file, static_cast<off_t>(position), SEEK_SET) == 0);
    }

  private:
    static void check(bool done)
    {
        if (!done)
            throw std::runtime_error(g_strerror(errno));
    }
    FILE *file;
};

struct exr_state {
    cmsHPROFILE profile;
    const cmsToneCurve *curves[4]; /* by channel; NULL where it is linear */
    exr_threads *pool;
    stream *target;
    Imf::OutputFile *file;
};

const char *channel_name(const mt_writer *writer, int channel)
{
    static const char *const colour[] = {"R", "G", "B", "A"}, *const grey[] = {"Y", "A"};
    return (writer->channels < 3 ? grey : colour)[channel];
}

std::string layer_name(const mt_writer *writer, int index)
{
    return std::string(writer->layers.names[index]) + ".Y";
}

template <typename T> const T *tag(cmsHPROFILE profile, cmsTagSignature signature)
{
    const auto *value = static_cast<const T *>(cmsReadTag(profile, signature));
    if (!value)
        throw std::runtime_error("OpenEXR needs a profile of curves and a matrix");
    return value;
}

void read_curves(exr_state *state, int colours)
{
    const cmsTagSignature tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    for (int c = 0; c < colours; c++) {
        const auto *curve =
            tag<cmsToneCurve>(state->profile, colours == 1 ? cmsSigGrayTRCTag : tags[c]);
        state->curves[c] = cmsIsToneCurveLinear(curve) ? nullptr : curve;
    }
}

/* A profile's colorants are adapted to D50, which this undoes. */
Imf::Chromaticities chromaticities(cmsHPROFILE profile)
{
    Imath::M33d adaptation;
    if (cmsIsTag(profile, cmsSigChromaticAdaptationTag))
        memcpy(adaptation.x, tag<double>(profile, cmsSigChromaticAdaptationTag),
               sizeof adaptation.x);
    const auto colorant = [&](cmsTagSignature signature) {
        const auto *xyz = tag<cmsCIEXYZ>(profile, signature);
        return Imath::V3d(xyz->X, xyz->Y, xyz->Z) * adaptation.inverse().transposed();
    };
    const auto xy = [](const Imath::V3d &xyz) {
        return Imath::V2f(Imath::V2d(xyz.x, xyz.y) / (xyz.x + xyz.y + xyz.z));
    };
    const Imath::V3d red = colorant(cmsSigRedColorantTag), green = colorant(cmsSigGreenColorantTag),
                     blue = colorant(cmsSigBlueColorantTag);
    return {xy(red), xy(green), xy(blue), xy(red + green + blue)};
}

/* As darktable stores them: Exif as a "blob", which begins with its size, and XMP as text. */
void add_metadata(Imf::Header &header, const mt_blocks &blocks)
{
    const auto text_of = [](GBytes *block) {
        return std::string(static_cast<const char *>(g_bytes_get_data(block, nullptr)),
                           g_bytes_get_size(block));
    };
    if (blocks.xmp)
        header.insert("xmp", Imf::StringAttribute(text_of(blocks.xmp)));
    if (!blocks.exif)
        return;
    const guint32 size = GUINT32_TO_LE(g_bytes_get_size(blocks.exif));
    Imf::StdISStream value;
    value.str(std::string(reinterpret_cast<const char *>(&size), sizeof size) +
              text_of(blocks.exif));
    Imf::OpaqueAttribute blob("blob");
    blob.readValueFrom(value, static_cast<int>(value.str().size()), 0);
    header.insert("exif", blob);
}

void open_file(mt_writer *writer, exr_state *state)
{
    Imf::Header header(writer->width, writer->height);
    header.compression() = Imf::PIZ_COMPRESSION;
    const Imf::Channel kind(writer->bits == 16 ? Imf::HALF : Imf::FLOAT);
    for (int c = 0; c < writer->channels; c++)
        header.channels().insert(channel_name(writer, c), kind);
    for (int i = 0; i < writer->layers.count; i++)
        header.channels().insert(layer_name(writer, i), kind);
    if (writer->icc)
        state->profile = cmsOpenProfileFromMem(MT_DATA_AND_SIZE(writer->icc));
    if (state->profile)
        read_curves(state, writer->channels < 3 ? 1 : 3);
    if (state->profile && writer->channels >= 3)
        Imf::addChromaticities(header, chromaticities(state->profile));
    add_metadata(header, writer->blocks);
    state->pool = new exr_threads(writer->threads);
    state->target = new stream(writer);
    state->file = new Imf::OutputFile(*state->target, header, writer->threads);
}

template <typename T>
void write_rows(const mt_writer *writer, const mt_pixels *band, const std::vector<float> &layers,
                Imf::PixelType type)
{
    const auto *state = static_cast<const exr_state *>(writer->state);
    const size_t count = static_cast<size_t>(band->width) * band->channels;
    const float largest = std::numeric_limits<T>::max();
    const size_t height = band->height;
    std::vector<T> linear(count * height);
#pragma omp taskloop grainsize(4) shared(linear)
    for (size_t y = 0; y < height; y++) {
        const auto *row = reinterpret_cast<const float *>(static_cast<const char *>(band->data) +
                                                          y * band->stride);
        for (int c = 0; c < band->channels; c++)
            for (size_t i = c; i < count; i += band->channels) {
                const int alpha = band->channels % 2 ? c : band->channels - 1;
                const float light =
                    state->curves[c] ? cmsEvalToneCurveFloat(state->curves[c], row[i]) : row[i];
                const float value = c == alpha ? light : light * row[i - c + alpha];
                linear[y * count + i] = CLAMP(value, -largest, largest);
            }
    }
    Imf::FrameBuffer buffer;
    for (int c = 0; c < band->channels; c++)
        buffer.insert(channel_name(writer, c),
                      Imf::Slice::Make(type, &linear[c], Imath::V2i(0, band->y), band->width,
                                       band->height, sizeof(T) * band->channels,
                                       sizeof(T) * count));
    const std::vector<T> masks(layers.begin(), layers.end());
    for (int i = 0; i < writer->layers.count; i++)
        buffer.insert(layer_name(writer, i),
                      Imf::Slice::Make(type, &masks[height * band->width * i],
                                       Imath::V2i(0, band->y), band->width, band->height, sizeof(T),
                                       sizeof(T) * band->width));
    state->file->setFrameBuffer(buffer);
    state->file->writePixels(band->height);
}

template <typename F> gboolean attempt(const mt_writer *writer, GError **error, F work)
{
    try {
        work();
        return TRUE;
    } catch (const std::exception &cause) {
        return mt_writer_fail(writer, cause.what(), error);
    }
}

gboolean begin(mt_writer *writer, GError **error)
{
    return attempt(writer, error,
                   [&] { open_file(writer, static_cast<exr_state *>(writer->state)); });
}

gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    const size_t count = static_cast<size_t>(band->width) * band->height;
    std::vector<float> layers;
    if (!attempt(writer, error, [&] { layers.resize(count * writer->layers.count); }))
        return FALSE;
    for (int i = 0; i < writer->layers.count; i++) {
        mt_pixels layer = *band;
        layer.data = &layers[count * i];
        layer.channels = 1;
        layer.stride = sizeof(float) * band->width;
        if (!writer->layers.render(writer, i, &layer, error))
            return FALSE;
    }
    return attempt(writer, error, [&] {
        writer->bits == 16 ? write_rows<half>(writer, band, layers, Imf::HALF)
                           : write_rows<float>(writer, band, layers, Imf::FLOAT);
    });
}

/* The destructor writes the table of rows, and keeps its errors to itself. */
gboolean finish(mt_writer *writer, GError **error)
{
    delete std::exchange(static_cast<exr_state *>(writer->state)->file, nullptr);
    return !ferror(writer->file) || mt_writer_fail(writer, nullptr, error);
}

void clear(mt_writer *writer)
{
    auto *state = static_cast<exr_state *>(writer->state);
    delete state->file;
    delete state->target;
    delete state->pool;
    g_clear_pointer(&state->profile, cmsCloseProfile);
}

} // namespace

/* OpenEXR gives each thread two blocks of 32 rows, and its compressor takes twice as much again. */
const mt_encoder mt_optional_encoder = {sizeof(exr_state), begin, write_band, finish, clear,
                                        nullptr,           0,     2 * 32 * 3};
