#include "imageio/exiv2.hh"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>

#include "imageio/picture.h"

namespace
{

const Exiv2::Exifdatum *find(const mt_exif *exif, const char *key)
{
    const auto found = key ? exif->by_key.find(key) : exif->by_key.end();
    return found == exif->by_key.end() ? nullptr : found->second;
}

void lock_xmp(void * /* unused */, bool lock)
{
    static std::recursive_mutex mutex;
    lock ? mutex.lock() : mutex.unlock();
}

void index_tags(mt_exif *exif)
{
    for (const auto &tag : exif->tags) {
        g_autofree char *number =
            g_strdup_printf("Exif.%s.0x%04x", tag.groupName().c_str(), tag.tag());
        exif->by_key.emplace(tag.key(), &tag);
        exif->by_key.emplace(number, &tag);
    }
}

} // namespace

void prepare_exiv2()
{
    static std::once_flag once;
    std::call_once(once, [] {
        Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
        Exiv2::XmpParser::initialize(lock_xmp);
        (void)std::atexit(Exiv2::XmpParser::terminate); /* frees the namespaces of packets */
#if defined(EXV_ENABLE_BMFF) && !EXIV2_TEST_VERSION(0, 28, 3)
        Exiv2::enableBMFF(); /* Canon's CR3 */
#endif
    });
}

std::unique_ptr<Exiv2::Image> open_with_exiv2(const char *path)
{
    prepare_exiv2();
    /* Exiv2 would take some relative names for URLs. */
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    return std::unique_ptr<Exiv2::Image>(Exiv2::ImageFactory::open(absolute, false).release());
}

mt_exif *mt_exif_read(const char *path)
{
    prepare_exiv2();
    auto *exif = new mt_exif;
    if (!path)
        return exif;
    g_autoptr(GBytes) block = nullptr;
    g_autoptr(GBytes) packet = nullptr;
    if (mt_picture_read_metadata(path, &block, &packet)) {
        if (block)
            delete std::exchange(exif, mt_exif_parse(block));
        if (packet)
            exif->xmp = text_of(packet);
        return exif;
    }
    try {
        const auto image = open_with_exiv2(path);
        image->readMetadata();
        exif->tags = image->exifData();
        exif->iptc = image->iptcData();
        exif->xmp = image->xmpPacket();
        index_tags(exif);
    } catch (const std::exception &) {
        exif->by_key.clear();
    }
    return exif;
}

mt_exif *mt_exif_parse(GBytes *block)
{
    prepare_exiv2();
    auto *exif = new mt_exif;
    try {
        Exiv2::ExifParser::decode(
            exif->tags, static_cast<const Exiv2::byte *>(g_bytes_get_data(block, nullptr)),
            g_bytes_get_size(block));
        index_tags(exif);
    } catch (const std::exception &) {
        exif->by_key.clear();
    }
    return exif;
}

void mt_exif_free(mt_exif *exif)
{
    delete exif;
}

int mt_exif_numbers(const mt_exif *exif, const char *key, double *values, int most)
{
    const auto *tag = find(exif, key);
    const int count = tag ? static_cast<int>(tag->count()) : 0;
    for (int i = 0; i < std::min(count, most); i++)
        values[i] = tag->toFloat(i);
    return count;
}

double mt_exif_number(const mt_exif *exif, const char *key, double otherwise)
{
    double value = otherwise;
    mt_exif_numbers(exif, key, &value, 1);
    return std::isfinite(value) ? value : otherwise;
}

double mt_exif_setting(const mt_exif *exif, const char *name)
{
    const std::string tag = name;
    return mt_exif_number(exif, ("Exif.Photo." + tag).c_str(),
                          mt_exif_number(exif, ("Exif.Image." + tag).c_str(), 0));
}

char *mt_exif_text(const mt_exif *exif, const char *key)
{
    const auto *tag = find(exif, key);
    return tag ? g_strstrip(g_utf8_make_valid(tag->toString().c_str(), -1)) : nullptr;
}

char *mt_exif_meaning(const mt_exif *exif, const char *key)
{
    const auto *tag = find(exif, key);
    try {
        return tag ? g_strstrip(g_utf8_make_valid(tag->print(&exif->tags).c_str(), -1)) : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

const char *mt_exif_first(const mt_exif *exif, const char *const *keys)
{
    while (*keys && mt_exif_numbers(exif, *keys, nullptr, 0) == 0)
        keys++;
    return *keys;
}

char *mt_exif_iso_key(const mt_exif *exif)
{
    try {
        const auto tag = Exiv2::isoSpeed(exif->tags);
        return tag == exif->tags.end() ? nullptr : g_strdup(tag->key().c_str());
    } catch (const std::exception &) {
        return nullptr;
    }
}

char *mt_exif_white_balance(const mt_exif *exif)
{
    const auto tag = Exiv2::whiteBalance(exif->tags);
    return tag == exif->tags.end() ? nullptr : mt_exif_meaning(exif, tag->key().c_str());
}

GBytes *mt_exif_bytes(const mt_exif *exif, const char *key)
{
    const auto *tag = find(exif, key);
    if (!tag || tag->size() == 0)
        return nullptr;
    auto *bytes = static_cast<Exiv2::byte *>(g_malloc(tag->size()));
    tag->copy(bytes, Exiv2::bigEndian);
    return g_bytes_new_take(bytes, tag->size());
}

char *mt_exif_xmp_text(const mt_exif *exif, GBytes *sidecar, const char *key)
{
    for (const std::string &packet : {sidecar ? text_of(sidecar) : "", exif->xmp}) {
        try {
            Exiv2::XmpData properties;
            Exiv2::XmpParser::decode(properties, packet);
            const auto found = properties.findKey(Exiv2::XmpKey(key));
            if (found != properties.end() && found->count() > 0)
                return g_utf8_make_valid(found->toString(0).c_str(), -1);
        } catch (const std::exception &) {
            continue;
        }
    }
    return nullptr;
}

GBytes *mt_exif_xmp_packet(const char *path)
{
    g_autoptr(GBytes) block = nullptr;
    GBytes *own = nullptr;
    if (mt_picture_read_metadata(path, &block, &own))
        return own ? own : g_bytes_new(nullptr, 0);
    try {
        const auto image = open_with_exiv2(path);
        if (image->mimeType().rfind("image/", 0) != 0)
            return nullptr;
        image->readMetadata();
        const std::string &packet = image->xmpPacket();
        return g_bytes_new(packet.c_str(), strlen(packet.c_str()));
    } catch (const std::exception &) {
        return nullptr;
    }
}
