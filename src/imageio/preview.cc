/* The pictures that cameras embed in their raws. */
#include "imageio/exiv2.hh"
#include "metol/metol.h"

namespace
{

GBytes *read_preview(const char *path, int side, int *orientation)
{
    const auto image = open_with_exiv2(path);
    image->readMetadata();
    const Exiv2::PreviewManager manager(*image);
    const auto previews = manager.getPreviewProperties(); /* the smallest first */
    if (previews.empty())
        return nullptr;
    const auto chosen = std::find_if(previews.begin(), previews.end() - 1, [side](const auto &p) {
        return static_cast<gint64>(std::max(p.width_, p.height_)) >= side;
    });

    const Exiv2::ExifData &tags = image->exifData();
    const auto tag = tags.findKey(Exiv2::ExifKey("Exif.Image.Orientation"));
    const float number = tag != tags.end() && tag->count() > 0 ? tag->toFloat() : 1;
    *orientation = number >= 1 && number <= 8 ? static_cast<int>(number) : 1;
    const Exiv2::PreviewImage preview = manager.getPreviewImage(*chosen);
    return preview.size() > 0 ? g_bytes_new(preview.pData(), preview.size()) : nullptr;
}

} // namespace

GBytes *mt_preview_read(const char *path, int *orientation, GError **error)
{
    return mt_preview_read_at_size(path, 300, orientation, error);
}

GBytes *mt_preview_read_at_size(const char *path, int side, int *orientation, GError **error)
{
    GBytes *preview = nullptr;
    try {
        preview = read_preview(path, side, orientation);
    } catch (const std::exception &) {
        preview = nullptr;
    }
    if (!preview)
        g_set_error(error, MT_ERROR, MT_ERROR_UNSUPPORTED, "'%s' has no preview", path);
    return preview;
}
