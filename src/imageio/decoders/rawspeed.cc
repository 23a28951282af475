/* RawSpeed, by Klaus Post, Roman Lebedev and others, decodes most raws, here as in darktable. */
#include <RawSpeed-API.h>
#include <algorithm>

#include "imageio/decoder.h"
#include "imageio/decoders/mapped_file.hh"
#include "imageio/decoders/rawspeed_hooks.hh"

extern "C" {
#include "common/paths.h"
#include "metol/error.h"
}

using namespace rawspeed;

namespace
{

/* Reading the list takes a third of a small export's time, and a DNG describes itself. */
const CameraMetaData &cameras_for(const mt_raw *raw)
{
    static const CameraMetaData none;
    if (raw->is_dng)
        return none;
    static const CameraMetaData all = [] {
        g_autofree char *path = mt_data_path("cameras.xml");
        return CameraMetaData(path);
    }();
    return all;
}

/* The rows of a four-colour camera's matrix are in dcraw's order. */
guint8 matrix_row(CFAColor colour)
{
    switch (colour) {
    case CFAColor::RED:
    case CFAColor::FUJI_GREEN:
        return 0;
    case CFAColor::GREEN:
    case CFAColor::MAGENTA:
        return 1;
    case CFAColor::BLUE:
    case CFAColor::CYAN:
        return 2;
    default:
        return 3;
    }
}

/* RawSpeed counts a Bayer pattern from the crop's corner, and X-Trans from the sensor's. */
void read_pattern(mt_raw *raw, const RawImageData &image)
{
    const iPoint2D size = image.cfa.getSize();
    raw->is_mosaic = image.isCFA;
    if (!image.isCFA || size.x != size.y || (size.x != 2 && size.x != 6))
        return;
    const iPoint2D corner = size.x == 2 ? image.getCropOffset() : iPoint2D(0, 0);
    raw->period = size.x;
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x; x++)
            raw->pattern[y][x] = matrix_row(image.cfa.getColorAt(x + corner.x, y + corner.y));
}

/* Where neither the file nor the camera's entry has them, the black levels are measured. */
void read_levels(mt_raw *raw, RawImageData &image)
{
    if (!image.blackLevelSeparate)
        image.calculateBlackAreas();
    for (int site = 0; site < 4; site++)
        raw->black[site] = std::clamp(image.blackLevelSeparateStorage[site], 0, G_MAXUINT16 + 0);
    raw->white = std::min<int>(image.whitePoint.value_or(G_MAXUINT16), G_MAXUINT16);
}

void read_colour(mt_raw *raw, const ImageMetaData &metadata)
{
    if (metadata.wbCoeffs)
        std::ranges::copy(*metadata.wbCoeffs, raw->balance);
    for (size_t i = 0; i < std::min<size_t>(metadata.colorMatrix.size(), 12); i++)
        raw->xyz_to_camera[i / 3][i % 3] = static_cast<double>(metadata.colorMatrix[i]);
}

void describe(mt_raw *raw, RawImageData &image)
{
    const iPoint2D sensor = image.getUncroppedDim(), corner = image.getCropOffset();
    raw->pixels = {
        .data = &image.getByteDataAsUncroppedArray2DRef()(0, 0),
        .type = image.getDataType() == RawImageType::F32 ? MT_SAMPLE_FLOAT : MT_SAMPLE_U16,
        .channels = static_cast<int>(image.getCpp()),
        .width = sensor.x,
        .height = sensor.y,
        .stride = static_cast<gsize>(image.pitch),
    };
    raw->left = corner.x;
    raw->top = corner.y;
    raw->width = image.dim.x;
    raw->height = image.dim.y;
    raw->pixel_aspect = image.metadata.pixelAspectRatio;
    raw->diagonal_corner = static_cast<int>(image.metadata.fujiRotationPos);
    raw->iso = image.metadata.isoSpeed;
    raw->may_lack_balance = raw->is_linearised = raw->has_applied_opcodes = TRUE;
    raw->has_rejected_opcodes = std::ranges::any_of(image.getErrors(), [](const std::string &text) {
        return text.find("DngOpcodes") != std::string::npos;
    });
    g_strlcpy(raw->make, image.metadata.canonical_make.c_str(), sizeof raw->make);
    g_strlcpy(raw->model, image.metadata.canonical_model.c_str(), sizeof raw->model);
    read_pattern(raw, image);
    read_levels(raw, image);
    read_colour(raw, image.metadata);
}

/* A picture that is past the budget is described, but not decoded. */
void decode_within(RawDecoder &decoder, const CameraMetaData *cameras, mt_budget *budget)
{
    try {
        const budget_scope scope(budget);
        decoder.decodeRaw();
    } catch (const over_budget &) {
        RawImageData &image = *decoder.mRaw;
        /* An sRaw's luma and chroma would have become a second picture, of up to twice the size. */
        const bool is_first = !image.isAllocated();
        if (is_first)
            image.createData();
        if (is_first && image.metadata.subsampling != iPoint2D(1, 1))
            mt_budget_admits(budget, 3.0 * image.pitch * image.dim.y + mapped_file::resident_size);
    }
    decoder.decodeMetaData(cameras);
}

/* A message begins with the places in RawSpeed that it passed through, and may quote the file. */
std::string reason_of(const RawspeedException &exception)
{
    g_autofree char *message = g_utf8_make_valid(exception.what(), -1);
    g_auto(GStrv) parts =
        g_regex_split_simple(", line \\d+: ", message, GRegexCompileFlags{}, GRegexMatchFlags{});
    return parts[0] ? g_strstrip(parts[g_strv_length(parts) - 1]) : "";
}

/* RawSpeed has one type of exception for damage and for sound files of a kind that it lacks, so the
 * words must tell. Its checks of a DNG's tags and tiles are stricter than the specification. */
bool names_a_lack(const RawspeedException &exception)
{
    return g_regex_match_simple("(?i)supported|DngDecoder::|Bad combination|MCU size|LJpeg frame",
                                exception.what(), G_REGEX_RAW, GRegexMatchFlags{}) != FALSE;
}

gboolean decode(mt_raw *raw, const char *path, mt_budget *budget, GError **error)
{
    bool is_known = false;
    const CameraMetaData *cameras = nullptr;
    try {
        cameras = &cameras_for(raw);
    } catch (const std::exception &) {
        return mt_fail(error, MT_ERROR_INPUT,
                       "cannot be read, as RawSpeed's cameras.xml does not load");
    }
    try {
        const mapped_file file(path);
        if (file.size() > G_MAXINT32)
            return mt_fail(error, MT_ERROR_LIMIT, "is past the limit of 2 GB for a raw");
        const auto decoder =
            RawParser(Buffer(file.data(), static_cast<Buffer::size_type>(file.size())))
                .getDecoder(cameras);
        decoder->failOnUnknown = true;
        decoder->checkSupport(cameras);
        is_known = true;

        decode_within(*decoder, cameras, budget);
        describe(raw, *decoder->mRaw);
        if (mt_budget_is_exceeded(budget)) { /* Canon's levels come from decoding */
            std::ranges::fill(raw->black, 0);
            raw->white = G_MAXUINT16;
        }
        raw->storage = new RawImage(decoder->mRaw);
        raw->free_storage = [](void *image) { delete static_cast<RawImage *>(image); };
        return TRUE;
    } catch (const RawspeedException &exception) {
        const std::string reason = reason_of(exception);
        if (!is_known || names_a_lack(exception))
            return mt_fail(error, MT_ERROR_UNSUPPORTED, "RawSpeed lacks it (%s)", reason.c_str());
        return mt_fail(error, MT_ERROR_INPUT, "is truncated or damaged (%s)", reason.c_str());
    } catch (const std::bad_alloc &) {
        return mt_fail(error, MT_ERROR_LIMIT, "needs more memory than there is");
    } catch (const std::exception &exception) {
        return mt_fail(error, MT_ERROR_INPUT, "cannot be read: %s", exception.what());
    }
}

} // namespace

const mt_decoder mt_raw_decoder = {.name = "RawSpeed of darktable " MT_DARKTABLE_VERSION,
                                   .decode = decode};
