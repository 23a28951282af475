#include "imageio/dng.h"

#include <string.h>

#include "imageio/dng_reading.h"
#include "metol/error.h"
#include "metol/pixels.h"

/* The other directories hold previews and masks. */
static const char *raw_directory(const mt_exif *exif)
{
    static const char *const names[] = {"SubImage1", "SubImage2", "SubImage3",
                                        "SubImage4", "SubImage5", "SubImage6"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (mt_exif_number(exif, dng_key_in(names[i], "NewSubfileType").text, -1) == 0)
            return names[i];
    return "Image";
}

static double raw_number(const mt_exif *exif, const char *name, double otherwise)
{
    return mt_exif_number(exif, dng_key_in(raw_directory(exif), name).text, otherwise);
}

gboolean mt_dng_is_jxl(const mt_exif *exif)
{
    return raw_number(exif, "Compression", 1) == 52546;
}

/* GoPro's VC-5 holds its wavelet bands beside the picture, at twice the picture's size. */
double mt_dng_decoding_size(const mt_exif *exif)
{
    const double pixels = raw_number(exif, "ImageWidth", 0) * raw_number(exif, "ImageLength", 0);
    return raw_number(exif, "Compression", 1) == 9 ? 3 * sizeof(guint16) * pixels : 0;
}

static const char *unsupported_tag(const mt_exif *exif)
{
    double version[4] = {0}, block[2] = {1, 1};
    mt_exif_numbers(exif, "Exif.Image.DNGBackwardVersion", version, 4);
    mt_exif_numbers(exif, dng_key_in(raw_directory(exif), "SubTileBlockSize").text, block, 2);
    if (version[0] * 1e6 + version[1] * 1e3 + version[2] > 1007001)
        return "a DNGBackwardVersion after 1.7.1";
    if (raw_number(exif, "CFALayout", 1) != 1)
        return "a staggered CFALayout";
    if (block[0] != 1 || block[1] != 1)
        return "a SubTileBlockSize";
    if (raw_number(exif, "SampleFormat", 1) == 1 && raw_number(exif, "BitsPerSample", 16) > 16)
        return "whole numbers with a BitsPerSample above 16";
    if (raw_number(exif, "SampleFormat", 1) == 1 && raw_number(exif, "Compression", 1) == 8)
        return "whole numbers with Deflate as their Compression";
    const double channels = raw_number(exif, "SamplesPerPixel", 1);
    if (channels > 1 && raw_number(exif, "PlanarConfiguration", 1) != 1)
        return "a PlanarConfiguration of separate planes";
    return channels == 1 || channels == 3 ? NULL : "a SamplesPerPixel other than 1 and 3";
}

gboolean mt_dng_check(const char *path, const mt_exif *exif, GError **error)
{
    const char *tag = unsupported_tag(exif);
    if (tag)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "'%s' has %s, which Metol lacks", path, tag);
    return mt_check_size(raw_number(exif, "ImageWidth", 0), raw_number(exif, "ImageLength", 0),
                         error);
}

static void read_active_area(dng_reading *dng)
{
    double area[4];
    if (mt_exif_numbers(dng->exif, RAW_TAG(dng, "ActiveArea"), area, 4) == 4)
        dng_narrow(&dng->frame, area[1], area[0], area[3] - area[1], area[2] - area[0]);
    dng->active = dng->frame;
}

static void read_geometry(const dng_reading *dng)
{
    mt_rect crop = dng->frame;
    double origin[2] = {0}, size[2], scale[2] = {1, 1};
    mt_exif_numbers(dng->exif, RAW_TAG(dng, "DefaultCropOrigin"), origin, 2);
    if (mt_exif_numbers(dng->exif, RAW_TAG(dng, "DefaultCropSize"), size, 2) == 2)
        dng_narrow(&crop, origin[0], origin[1], size[0], size[1]);
    mt_exif_numbers(dng->exif, RAW_TAG(dng, "DefaultScale"), scale, 2);

    mt_raw *raw = dng->raw;
    raw->left = crop.x;
    raw->top = crop.y;
    raw->width = crop.width;
    raw->height = crop.height;
    raw->pixel_aspect = scale[0] / scale[1];
}

/* Like darktable, this passes over one that leaves next to nothing. */
static void read_user_crop(const dng_reading *dng)
{
    double *crop = dng->photo->dng->user_crop;
    dng->photo->dng->has_user_crop =
        mt_exif_numbers(dng->exif, RAW_TAG(dng, "DefaultUserCrop"), crop, 4) == 4 && crop[0] >= 0 &&
        crop[1] >= 0 && crop[2] <= 1 && crop[3] <= 1 && crop[2] - crop[0] > 0.05 &&
        crop[3] - crop[1] > 0.05 && (crop[2] - crop[0]) * (crop[3] - crop[1]) < 1;
}

/* One pair for all colours, or one for each. Cameras put the tag in either directory. */
static void read_noise(const dng_reading *dng)
{
    double pairs[3][2];
    const char *key =
        MT_EXIF_FIRST(dng->exif, RAW_TAG(dng, "NoiseProfile"), "Exif.Image.NoiseProfile");
    const int count = mt_exif_numbers(dng->exif, key, pairs[0], 6);
    if (count >= 2)
        memcpy(dng->photo->noise, pairs[count >= 6], sizeof dng->photo->noise);
}

gboolean mt_dng_describe(mt_photo *photo, mt_raw *raw, const mt_exif *exif, gboolean has_samples,
                         GError **error)
{
    dng_reading dng = {.exif = exif,
                       .directory = raw_directory(exif),
                       .photo = photo,
                       .raw = raw,
                       .has_samples = has_samples,
                       .frame = mt_pixels_rect(&raw->pixels)};
    photo->dng = mt_dng_new();
    photo->dng->is_jxl = mt_dng_is_jxl(exif);
    raw->is_mosaic = raw_number(exif, "PhotometricInterpretation", 0) == 32803;
    if (has_samples) {
        mt_dng_deinterleave(&dng);
        if (!raw->is_linearised)
            mt_dng_linearise(&dng);
    }
    gboolean is_sound = mt_dng_read_opcodes(&dng, 1);
    read_active_area(&dng);
    mt_dng_read_colour(&dng);
    mt_dng_read_levels(&dng);
    is_sound = is_sound && mt_dng_read_opcodes(&dng, 2) && mt_dng_read_opcodes(&dng, 3);
    read_geometry(&dng);
    read_user_crop(&dng);
    read_noise(&dng);
    const double limit = mt_exif_number(exif, "Exif.Image.LinearResponseLimit", 1);
    photo->linear_limit = limit > 0 ? MIN(limit, 1) : 1;
    return is_sound || mt_fail(error, MT_ERROR_INPUT, "has a damaged list of opcodes");
}
