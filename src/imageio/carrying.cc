#include "imageio/carrying.h"

#include <algorithm>
#include <cstring>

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

bool is_one_of(const std::string &text, std::initializer_list<const char *> names)
{
    return std::find(names.begin(), names.end(), text) != names.end();
}

bool is_maker_note(const Exiv2::Exifdatum &tag)
{
    return Exiv2::ExifTags::isMakerGroup(tag.groupName()) || tag.key() == "Exif.Photo.MakerNote";
}

/* What describes the shot stays. What describes the stored pixels, or points to them, goes. */
bool describes_shot(const Exiv2::Exifdatum &tag)
{
    const std::string group = tag.groupName(), name = tag.tagName();
    if (group == "Image")
        return is_one_of(name, {"Make", "Model", "Artist", "Copyright", "ImageDescription",
                                "DateTime", "Rating", "RatingPercent", "XPTitle", "XPComment",
                                "XPAuthor", "XPKeywords", "XPSubject"});
    if (group == "Photo")
        return !is_one_of(name, {"CFAPattern", "ComponentsConfiguration", "CompressedBitsPerPixel",
                                 "Gamma", "InteroperabilityTag", "SubjectArea", "SubjectLocation",
                                 "FocalPlaneXResolution", "FocalPlaneYResolution",
                                 "FocalPlaneResolutionUnit"});
    return group == "GPSInfo" ||
           (is_maker_note(tag) && !contains(tag.key(), {"Preview", "Thumbnail"}));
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
    Exiv2::XmpData all, chosen;
    Exiv2::XmpParser::decode(all, text_of(descriptions));
    for (const auto &property : all)
        if (contains(property.key(), {"Xmp.exif.GPS"}) ||
            is_one_of(property.key(), {"Xmp.dc.creator", "Xmp.dc.rights", "Xmp.dc.description"}))
            chosen.add(property);
    Exiv2::copyXmpToExif(chosen, tags);
}

void describe_picture(Exiv2::ExifData &tags, const mt_destination *destination)
{
    const Exiv2::URational resolution(MT_DOTS_PER_INCH, 1);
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
    Exiv2::ExifData tags;
    for (const auto &tag : exif->tags)
        if (describes_shot(tag) && (with_maker_note || !is_maker_note(tag)) &&
            !(destination->omits_location && tag.groupName() == "GPSInfo"))
            tags.add(tag);
    add_settings(tags, exif);
    if (destination->descriptions)
        add_descriptions(tags, destination->descriptions);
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

gboolean mt_names_location(const char *name)
{
    return name == std::string("State") ||
           contains(name, {"GPS", "Gps", "Latitude", "Longitude", "Longtitude", "Altitude",
                           "Location", "City", "Province", "Country"});
}

/* A maker note that is damaged or too large is given up for the rest. */
GBytes *mt_carry_exif(const mt_exif *exif, const mt_destination *destination)
{
    for (const bool with_maker_note : {!destination->omits_location, false}) {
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

GBytes *mt_carry_iptc(const mt_exif *exif, gboolean omits_location)
{
    try {
        Exiv2::IptcData records;
        for (const auto &record : exif->iptc)
            if (!(omits_location && mt_names_location(record.tagName().c_str())) &&
                !contains(record.tagName(), {"Preview", "ImageOrientation"}))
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
