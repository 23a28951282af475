#include "imageio/carrying.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "imageio/carried_names.h"
#include "imageio/encoder.h"
#include "imageio/exiv2.hh"

namespace
{

constexpr size_t largest_exif = 65000; /* a JPEG's segment has little more room */

bool contains(const std::string &text, std::initializer_list<const char *> words)
{
    return std::any_of(words.begin(), words.end(),
                       [&](const char *word) { return text.find(word) != std::string::npos; });
}

template <typename T> bool is_carried(const T &datum, unsigned omit)
{
    const std::string space = datum.familyName() + ("." + datum.groupName());
    return mt_is_carried(space.c_str(), datum.tagName().c_str(), omit);
}

Exiv2::XmpData properties_of(GBytes *packet)
{
    Exiv2::XmpData properties;
    if (packet)
        Exiv2::XmpParser::decode(properties, text_of(packet));
    return properties;
}

bool is_rating(const Exiv2::Exifdatum &tag)
{
    return contains(tag.key(), {"Exif.Image.Rating"});
}

bool is_maker_note(const Exiv2::Exifdatum &tag)
{
    return Exiv2::ExifTags::isMakerGroup(tag.groupName()) || tag.key() == "Exif.Photo.MakerNote";
}

/* TIFF/EP, which DNG follows, keeps the camera's settings in the main directory. */
void add_settings(Exiv2::ExifData &tags, const mt_exif *exif)
{
    for (const std::string name :
         {"ExposureTime", "FNumber", "ExposureProgram", "ISOSpeedRatings", "DateTimeOriginal",
          "ExposureBiasValue", "MaxApertureValue", "MeteringMode", "Flash", "FocalLength"}) {
        const auto tag = exif->by_key.find("Exif.Image." + name);
        if (tag != exif->by_key.end() && exif->by_key.count("Exif.Photo." + name) == 0)
            tags["Exif.Photo." + name] = tag->second->value();
    }
}

/* Many programs read only Exif, and a sidecar is where a photo gets its position and its rights. */
void add_descriptions(Exiv2::ExifData &tags, GBytes *descriptions)
{
    Exiv2::XmpData chosen;
    for (const auto &property : properties_of(descriptions)) {
        const std::string key = property.key();
        if (contains(key,
                     {"Xmp.exif.GPS", "Xmp.dc.creator", "Xmp.dc.rights", "Xmp.dc.description"}))
            chosen.add(property);
        const auto stars = tags.findKey(Exiv2::ExifKey("Exif.Image.Rating"));
        if (key == "Xmp.xmp.Rating" && stars != tags.end() &&
            stars->toString() != property.toString())
            tags.erase(std::remove_if(tags.begin(), tags.end(), is_rating), tags.end());
    }
    Exiv2::ExifData converted; /* converting into `tags` would erase its comment */
    Exiv2::copyXmpToExif(chosen, converted);
    for (const auto &tag : converted)
        tags[tag.key()] = tag.value();
}

void add_time(Exiv2::ExifData &tags, const mt_shot_time *time)
{
    tags["Exif.Image.DateTime"] = time->clock;
    for (const std::string kind : {"Original", "Digitized"}) {
        tags["Exif.Photo.DateTime" + kind] = time->clock;
        if (*time->fraction)
            tags["Exif.Photo.SubSecTime" + kind] = time->fraction;
        if (*time->zone)
            tags["Exif.Photo.OffsetTime" + kind] = time->zone;
    }
}

void describe_picture(Exiv2::ExifData &tags, const mt_destination *destination)
{
    const uint32_t parts = destination->resolution == std::floor(destination->resolution) ? 1 : 100;
    const Exiv2::URational resolution(std::lround(destination->resolution * parts), parts);
    tags["Exif.Image.Orientation"] = uint16_t{1};
    tags["Exif.Image.XResolution"] = resolution;
    tags["Exif.Image.YResolution"] = resolution;
    tags["Exif.Image.ResolutionUnit"] = uint16_t{2};
    tags["Exif.Image.Software"] = std::string("Metol ") + mt_version();
    tags["Exif.Image.YCbCrPositioning"] = uint16_t{1};
    tags["Exif.Photo.ExifVersion"] = "48 50 51 50";     /* the digits 0232 */
    tags["Exif.Photo.FlashpixVersion"] = "48 49 48 48"; /* and 0100 */
    tags["Exif.Photo.ComponentsConfiguration"] = "1 2 3 0";
    tags["Exif.Photo.PixelXDimension"] = static_cast<uint32_t>(destination->width);
    tags["Exif.Photo.PixelYDimension"] = static_cast<uint32_t>(destination->height);
    tags["Exif.Photo.ColorSpace"] = static_cast<uint16_t>(destination->is_srgb ? 1 : 0xffff);
}

/* Throws what Exiv2 throws. */
Exiv2::Blob encode(const mt_exif *exif, const mt_destination *destination, bool with_maker_note)
{
    Exiv2::ExifData all = exif->tags, tags;
    add_settings(all, exif);
    add_descriptions(all, destination->descriptions);
    for (const auto &tag : all)
        if (is_maker_note(tag) ? with_maker_note && !contains(tag.key(), {"Preview", "Thumbnail"})
                               : is_carried(tag, destination->omit))
            tags.add(tag);
    if (destination->time)
        add_time(tags, destination->time);
    Exiv2::Blob blob;
    if (tags.empty())
        return blob;
    describe_picture(tags, destination);
    Exiv2::ExifParser::encode(
        blob, G_BYTE_ORDER == G_LITTLE_ENDIAN ? Exiv2::littleEndian : Exiv2::bigEndian, tags);
    return blob;
}

GBytes *unless_empty(const void *data, size_t size)
{
    return size > 0 ? g_bytes_new(data, size) : nullptr;
}

} // namespace

/* A maker note names the lens, but may also hide places and people. One that is damaged or too
 * large is given up for the rest. */
GBytes *mt_carry_exif(const mt_exif *exif, const mt_destination *destination)
{
    const bool is_private = destination->omit & (MT_OMIT_LOCATION | MT_OMIT_DESCRIPTIONS);
    for (const bool with_maker_note : {!is_private, false}) {
        try {
            const Exiv2::Blob blob = encode(exif, destination, with_maker_note);
            if (blob.size() <= largest_exif)
                return unless_empty(blob.data(), blob.size());
        } catch (const std::exception &) {
            continue;
        }
    }
    return nullptr;
}

/* The records are made anew from the XMP, so that the two agree, and omit the same. */
GBytes *mt_carry_iptc(const mt_exif *exif, const mt_destination *destination)
{
    if (exif->iptc.empty())
        return nullptr;
    try {
        Exiv2::IptcData records;
        Exiv2::copyXmpToIptc(properties_of(destination->descriptions), records);
        for (const auto &record : exif->iptc)
            if (is_carried(record, destination->omit))
                records.add(record);
        const Exiv2::DataBuf block = Exiv2::IptcParser::encode(records);
#if EXIV2_TEST_VERSION(0, 28, 0)
        return block.empty() ? nullptr : g_bytes_new(block.c_data(), block.size());
#else
        return unless_empty(block.pData_, block.size_);
#endif
    } catch (const std::exception &) {
        return nullptr;
    }
}

GBytes *mt_carry_xmp(const mt_exif *exif)
{
    return unless_empty(exif->xmp.c_str(), strlen(exif->xmp.c_str()));
}

GBytes *mt_carry_iptc_as_xmp(const mt_exif *exif)
{
    if (exif->iptc.empty())
        return nullptr;
    try {
        Exiv2::XmpData properties;
        std::string packet;
        Exiv2::copyIptcToXmp(exif->iptc, properties);
        Exiv2::XmpParser::encode(packet, properties, Exiv2::XmpParser::omitPacketWrapper);
        return unless_empty(packet.data(), packet.size());
    } catch (const std::exception &) {
        return nullptr;
    }
}
