/* Reading OpenEXR: the channels R, G and B or else Y, and A, of its first part. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOpaqueAttribute.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <omp.h>

#include <stdexcept>
#include <vector>

#include "imageio/exr_threads.hh"
#include "imageio/reader.h"
#include "metol/profile.h"

namespace
{

class stream : public Imf::IStream
{
  public:
    explicit stream(GBytes *contents) : IStream(""), file(contents)
    {
    }
    bool read(char *bytes, int count) override
    {
        const void *part = g_bytes_get_region(file, 1, place, count);
        if (!part)
            throw std::runtime_error("it ends early");
        memcpy(bytes, part, count);
        place += count;
        return place < g_bytes_get_size(file);
    }
    uint64_t tellg() override
    {
        return place;
    }
    void seekg(uint64_t position) override
    {
        place = position;
    }

  private:
    GBytes *file;
    uint64_t place = 0;
};

std::vector<const char *> channels_of(const Imf::ChannelList &all)
{
    std::vector<const char *> names;
    if (all.findChannel("R") || all.findChannel("G") || all.findChannel("B") ||
        all.findChannel("RY"))
        names = {"R", "G", "B"};
    else if (all.findChannel("Y"))
        names = {"Y"};
    if (!names.empty() && all.findChannel("A"))
        names.push_back("A");
    return names;
}

void describe_colour(const Imf::Header &header, mt_picture *picture)
{
    picture->has_own_matrix = TRUE;
    if (!Imf::hasChromaticities(header) || picture->pixels.channels < 3)
        return;
    const Imf::Chromaticities &own = Imf::chromaticities(header);
    const mt_primaries primaries = {
        {{own.red.x, own.red.y}, {own.green.x, own.green.y}, {own.blue.x, own.blue.y}},
        {own.white.x, own.white.y}};
    picture->icc = mt_icc_from_gamma(&primaries, 1, FALSE);
    picture->is_icc_made = TRUE;
}

void read_channels(Imf::InputFile &input, const std::vector<const char *> &names,
                   const mt_pixels *pixels)
{
    const Imath::Box2i window = input.header().dataWindow();
    Imf::FrameBuffer buffer;
    for (size_t c = 0; c < names.size(); c++)
        buffer.insert(names[c],
                      Imf::Slice::Make(Imf::FLOAT, static_cast<float *>(pixels->data) + c, window,
                                       sizeof(float) * names.size(), pixels->stride));
    input.setFrameBuffer(buffer);
    input.readPixels(window.min.y, window.max.y);
}

/* Only OpenEXR's interface for 16-bit floats turns luminance and chroma into RGB. */
void read_luminance_and_chroma(GBytes *file, const mt_pixels *pixels)
{
    stream source(file);
    Imf::RgbaInputFile input(source);
    const Imath::V2i corner = input.dataWindow().min;
    std::vector<Imf::Rgba> row(pixels->width);
    input.setFrameBuffer(row.data() - corner.x, 1, 0);
    for (int y = 0; y < pixels->height; y++) {
        input.readPixels(corner.y + y);
        for (int x = 0; x < pixels->width; x++) {
            const float values[] = {row[x].r, row[x].g, row[x].b, row[x].a};
            memcpy(mt_pixels_at(pixels, x, y), values, sizeof(float) * pixels->channels);
        }
    }
}

gboolean decode(GBytes *file, mt_picture *picture, GError **error)
{
    const int threads = omp_get_max_threads();
    const exr_threads pool(threads);
    stream source(file);
    Imf::InputFile input(source, threads);
    const Imf::Header &header = input.header();
    const std::vector<const char *> names = channels_of(header.channels());
    if (names.empty())
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "an OpenEXR without the channels R, G, B or Y");
    const Imath::Box2i window = header.dataWindow();
    if (!mt_picture_allocate(picture, 1.0 + window.max.x - window.min.x,
                             1.0 + window.max.y - window.min.y, static_cast<int>(names.size()),
                             MT_SAMPLE_FLOAT, error))
        return FALSE;
    describe_colour(header, picture);
    picture->is_premultiplied = TRUE;
    if (!mt_picture_is_admitted(picture, static_cast<double>(g_bytes_get_size(file))))
        return TRUE;
    if (header.channels().findChannel("RY"))
        read_luminance_and_chroma(file, &picture->pixels);
    else
        read_channels(input, names, &picture->pixels);
    return TRUE;
}

gboolean read_exr(GBytes *file, mt_picture *picture, GError **error)
{
    try {
        return decode(file, picture, error);
    } catch (const std::exception &cause) {
        return mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged OpenEXR (%s)", cause.what());
    }
}

/* As darktable stores them: Exif as a "blob", which begins with its size, and XMP as text. */
void read_metadata(GBytes *file, GBytes **exif, GBytes **xmp)
{
    try {
        stream source(file);
        const Imf::InputFile input(source, 0);
        const auto *packet = input.header().findTypedAttribute<Imf::StringAttribute>("xmp");
        const auto *blob = input.header().findTypedAttribute<Imf::OpaqueAttribute>("exif");
        const int start = sizeof(guint32);
        if (packet)
            *xmp = g_bytes_new(packet->value().data(), packet->value().size());
        if (blob && blob->dataSize() > start)
            *exif = g_bytes_new(blob->data() + start, blob->dataSize() - start);
    } catch (const std::exception &) {
        return;
    }
}

} // namespace

const mt_reader mt_optional_reader = {read_exr, read_metadata};
