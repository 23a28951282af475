#include "imageio/optional_readers.h"

#include <gmodule.h>

#include "common/paths.h"
#include "imageio/heif_transforms.h"
#include "imageio/reader.h"
#include "metol/profile.h"

typedef struct {
    const char *name, *plugin;
    gboolean has_transforms, has_own_metadata;
} format;

/* ---- Which it is ---- */

#define HAS(magic, offset, text) (memcmp((magic) + (offset), text, sizeof(text) - 1) == 0)

/* The box "ftyp" lists brands: the main one, and after a version those that it is compatible with.
 */
static gboolean has_brand(const char *magic, const char *brands)
{
    for (int at = 8; HAS(magic, 4, "ftyp") && at < MT_MAGIC_SIZE && at < (guchar)magic[3]; at += 4)
        for (const char *brand = brands; *brand; brand += 4)
            if (memcmp(magic + at, brand, 4) == 0)
                return TRUE;
    return FALSE;
}

static const format *format_of(const char magic[MT_MAGIC_SIZE])
{
    static const format webp = {"WebP", "webp"};
    static const format avif = {"AVIF", "avif", .has_transforms = TRUE};
    static const format heif = {"HEIF", "heic", .has_transforms = TRUE};
    static const format jxl = {"JPEG XL", "jxl", .has_own_metadata = TRUE};
    static const format exr = {"OpenEXR", "exr", .has_own_metadata = TRUE};
    if (HAS(magic, 0, "RIFF") && HAS(magic, 8, "WEBP"))
        return &webp;
    if (HAS(magic, 0, "\xff\x0a") || HAS(magic, 0, "\0\0\0\x0cJXL "))
        return &jxl;
    if (HAS(magic, 0, "\x76\x2f\x31\x01"))
        return &exr;
    return has_brand(magic, "avifavis") ? &avif : has_brand(magic, "heicheixmif1") ? &heif : NULL;
}

gboolean mt_is_optional_format(const char magic[MT_MAGIC_SIZE])
{
    return format_of(magic) != NULL;
}

static const format *format_in(GBytes *contents)
{
    char magic[MT_MAGIC_SIZE] = "";
    if (g_bytes_get_size(contents) > 0)
        memcpy(magic, g_bytes_get_data(contents, NULL),
               MIN(g_bytes_get_size(contents), sizeof magic));
    return format_of(magic);
}

/* For good. */
static const mt_reader *load(const format *f, GError **error)
{
    g_autofree char *folder = mt_plugin_folder("readers");
    g_autofree char *path = g_strconcat(folder, "/", f->plugin, "." G_MODULE_SUFFIX, NULL);
    GModule *plugin = g_module_open(path, G_MODULE_BIND_LOCAL | G_MODULE_BIND_LAZY);
    void *reader = NULL;
    if (plugin && g_module_symbol(plugin, "mt_optional_reader", &reader))
        g_module_make_resident(plugin);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "cannot read %s: %s", f->name, g_module_error());
    else
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "this Metol was built without %s", f->name);
    g_clear_pointer(&plugin, g_module_close);
    return reader;
}

/* ---- What the readers leave to the host ---- */

static void transform(mt_picture *picture, GBytes *contents)
{
    mt_pixels *pixels = &picture->pixels;
    const mt_heif_transforms t = mt_heif_transforms_read(contents, mt_pixels_rect(pixels));
    picture->orientation = t.orientation;
    picture->overrides_exif = TRUE;
    const mt_pixels part = mt_pixels_crop(pixels, t.crop);
    if (part.width == pixels->width && part.height == pixels->height)
        return;
    pixels->width = part.width;
    pixels->height = part.height;
    pixels->stride = mt_pixels_row_size(pixels);
    for (int y = 0; y < part.height && !mt_budget_is_exceeded(picture->budget); y++)
        memmove(mt_pixels_at(pixels, 0, y), mt_pixels_at(&part, part.x, part.y + y),
                pixels->stride);
}

/* A profile comes before code points, and those that are unspecified are sRGB's. */
static gboolean make_profile(mt_picture *picture, GError **error)
{
    enum {
        UNSPECIFIED = 2
    };
    const mt_cicp own = picture->cicp;
    const gboolean has_primaries = own.primaries && own.primaries != UNSPECIFIED;
    const gboolean has_transfer = own.transfer && own.transfer != UNSPECIFIED;
    if (picture->icc || (!has_primaries && !has_transfer))
        return TRUE;
    picture->is_icc_made = TRUE;
    picture->icc = mt_icc_from_code_points((mt_cicp){has_primaries ? own.primaries : MT_CICP_REC709,
                                                     has_transfer ? own.transfer : MT_CICP_SRGB},
                                           FALSE);
    return picture->icc || mt_fail(error, MT_ERROR_UNSUPPORTED,
                                   "Metol lacks its colour space, primaries %d with transfer %d",
                                   own.primaries, own.transfer);
}

static void divide_by_alpha(const mt_pixels *pixels)
{
    const int colours = pixels->channels - 1;
    MT_FOR_EACH_ROW (*pixels, y)
        for (int x = 0; x < pixels->width; x++) {
            guint8 *bytes = mt_pixels_at(pixels, x, y);
            guint16 *words = mt_pixels_at(pixels, x, y);
            float *floats = mt_pixels_at(pixels, x, y);
            for (int c = 0; c < colours; c++)
                if (pixels->type == MT_SAMPLE_U8 && bytes[colours])
                    bytes[c] = (guint8)MIN(lround(255.0 * bytes[c] / bytes[colours]), 255);
                else if (pixels->type == MT_SAMPLE_U16 && words[colours])
                    words[c] = (guint16)MIN(lround(65535.0 * words[c] / words[colours]), 65535);
                else if (pixels->type == MT_SAMPLE_FLOAT && floats[colours] > 0)
                    floats[c] /= floats[colours];
        }
}

/* ---- Reading ---- */

static GBytes *map(FILE *file, GError **error)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(fileno(file), FALSE, error);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

gboolean mt_read_optional(FILE *file, mt_picture *picture, GError **error)
{
    g_autoptr(GBytes) contents = map(file, error);
    if (!contents)
        return FALSE;
    const format *f = format_in(contents);
    if (!f)
        return mt_fail(error, MT_ERROR_INPUT, "it has changed while it was read");
    const mt_reader *reader = load(f, error);
    if (!reader || !reader->read(contents, picture, error))
        return FALSE;
    if (f->has_transforms)
        transform(picture, contents);
    if (picture->is_premultiplied && picture->pixels.channels % 2 == 0 &&
        !mt_budget_is_exceeded(picture->budget))
        divide_by_alpha(&picture->pixels);
    return make_profile(picture, error);
}

gboolean mt_picture_read_metadata(const char *path, GBytes **exif, GBytes **xmp)
{
    FILE *file = mt_picture_reader_for(path) == mt_read_optional ? fopen(path, "rbe") : NULL;
    if (!file)
        return FALSE;
    g_autoptr(GBytes) contents = map(file, NULL);
    (void)fclose(file);
    const format *f = contents ? format_in(contents) : NULL;
    const mt_reader *reader = f && f->has_own_metadata ? load(f, NULL) : NULL;
    if (reader)
        reader->read_metadata(contents, exif, xmp);
    return reader != NULL;
}
