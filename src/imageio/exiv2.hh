/* What the C++ files share. They are the only C++ in the library: Exiv2 has no C interface. */
#pragma once

#include <exiv2/exiv2.hpp>
#include <map>

#include "imageio/exif.h"

struct mt_exif {
    Exiv2::ExifData tags;
    Exiv2::IptcData iptc;
    std::string xmp;
    std::map<std::string, const Exiv2::Exifdatum *> by_key;
};

/* Before any other use of Exiv2. */
void prepare_exiv2();
/* A file whose metadata is not yet read. Throws what Exiv2 throws. */
std::unique_ptr<Exiv2::Image> open_with_exiv2(const char *path);

inline std::string text_of(GBytes *bytes)
{
    return {static_cast<const char *>(g_bytes_get_data(bytes, nullptr)), g_bytes_get_size(bytes)};
}
