/* Reading PNG. Palettes and depths below 8 bits are expanded. */
#include "imageio/picture.h"

#include <png.h>

#include "metol/error.h"
#include "metol/pixels.h"
#include "metol/profile.h"

static void escape(png_structp decoder, png_const_charp message)
{
    mt_set_error(png_get_error_ptr(decoder), MT_ERROR_INPUT, "a truncated or damaged PNG (%s)",
                 message);
    png_longjmp(decoder, 1);
}

static void ignore(png_structp decoder G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

/* ---- Colour. Of the chunks that describe it, cICP comes first, then iCCP, then sRGB, and last
 * gAMA and cHRM. ---- */

typedef struct {
    png_byte primaries, transfer, matrix, is_full_range;
} cicp_chunk;

/* Or NULL. libpng knows this chunk only from 1.6.45. */
static const cicp_chunk *find_cicp(png_structp decoder, png_infop info)
{
    png_unknown_chunkp chunks;
    const int count = png_get_unknown_chunks(decoder, info, &chunks);
    return count > 0 && chunks->size == sizeof(cicp_chunk) ? (cicp_chunk *)chunks->data : NULL;
}

static gboolean are_near(mt_primaries a, mt_primaries b)
{
    double distance = hypot(a.white.x - b.white.x, a.white.y - b.white.y);
    for (int c = 0; c < 3; c++)
        distance = MAX(distance, hypot(a.rgb[c].x - b.rgb[c].x, a.rgb[c].y - b.rgb[c].y));
    return distance < 0.002;
}

/* NULL for sRGB, which many programs mark only by its primaries and a gamma of 2.2. */
static GBytes *profile_from_gamma(png_structp decoder, png_infop info, gboolean is_grey)
{
    static const mt_primaries srgb = {.rgb = {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}},
                                      .white = {0.3127, 0.3290}};
    double encoding = 0;
    mt_primaries p = srgb;
    png_get_gAMA(decoder, info, &encoding);
    png_get_cHRM(decoder, info, &p.white.x, &p.white.y, &p.rgb[0].x, &p.rgb[0].y, &p.rgb[1].x,
                 &p.rgb[1].y, &p.rgb[2].x, &p.rgb[2].y);
    const double gamma = encoding > 0 ? 1 / encoding : 0;
    const gboolean has_usual_primaries = is_grey || are_near(p, srgb);
    if (png_get_valid(decoder, info, PNG_INFO_sRGB) ||
        (has_usual_primaries && (gamma == 0 || fabs(gamma - 2.2) < 0.025)))
        return NULL;
    return mt_icc_from_gamma(has_usual_primaries ? NULL : &p, gamma, is_grey);
}

static gboolean read_colour(png_structp decoder, png_infop info, mt_picture *picture,
                            GError **error)
{
    enum {
        UNSPECIFIED = 2
    };
    const gboolean is_grey = picture->pixels.channels < 3;
    const cicp_chunk *cicp = find_cicp(decoder, info);
    if (cicp)
        picture->icc = mt_icc_from_code_points((mt_cicp){cicp->primaries, cicp->transfer}, is_grey);
    png_charp name;
    png_bytep icc;
    png_uint_32 icc_size;
    picture->is_icc_made =
        picture->icc || !png_get_iCCP(decoder, info, &name, &(int){0}, &icc, &icc_size);
    if (!picture->is_icc_made)
        picture->icc = g_bytes_new(icc, icc_size);
    if (picture->icc)
        return TRUE;
    if (cicp && cicp->primaries != UNSPECIFIED && cicp->transfer != UNSPECIFIED)
        return mt_fail(
            error, MT_ERROR_UNSUPPORTED,
            "Metol lacks the colour space of its cICP chunk, primaries %d with transfer %d",
            cicp->primaries, cicp->transfer);
    picture->icc = profile_from_gamma(decoder, info, is_grey);
    return TRUE;
}

/* In video's narrow range, black is 16 and white is 235, or 256 times that. Alpha is always full.
 */
static void widen_range(const mt_pixels *pixels)
{
    const int colours = pixels->channels < 3 ? 1 : 3;
    MT_FOR_EACH_ROW (*pixels, y)
        for (int x = 0; x < pixels->width; x++) {
            guint8 *bytes = mt_pixels_at(pixels, x, y);
            guint16 *words = mt_pixels_at(pixels, x, y);
            for (int c = 0; c < colours; c++)
                if (pixels->type == MT_SAMPLE_U8)
                    bytes[c] = (guint8)lround(255 * CLAMP((bytes[c] - 16) / 219.0, 0, 1));
                else
                    words[c] = (guint16)lround(65535 * CLAMP((words[c] / 256.0 - 16) / 219, 0, 1));
        }
}

/* ---- The file ---- */

static gboolean decode(png_structp decoder, png_infop info, mt_picture *picture, GError **error)
{
    if (setjmp(png_jmpbuf(decoder)))
        return FALSE;
    png_set_keep_unknown_chunks(decoder, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "cICP", 1);
    png_read_info(decoder, info);
    png_set_expand(decoder);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(decoder);
    const int passes = png_set_interlace_handling(decoder);
    png_read_update_info(decoder, info);
    if (!mt_picture_allocate(picture, png_get_image_width(decoder, info),
                             png_get_image_height(decoder, info), png_get_channels(decoder, info),
                             png_get_bit_depth(decoder, info) == 16 ? MT_SAMPLE_U16 : MT_SAMPLE_U8,
                             error) ||
        !read_colour(decoder, info, picture, error))
        return FALSE;
    if (!mt_picture_is_admitted(picture, 0))
        return TRUE;

    for (int pass = 0; pass < passes; pass++)
        MT_FOR_EACH_ROW (picture->pixels, y)
            png_read_row(decoder, mt_pixels_at(&picture->pixels, 0, y), NULL);
    const cicp_chunk *cicp = find_cicp(decoder, info);
    if (cicp && !cicp->is_full_range)
        widen_range(&picture->pixels);
    return TRUE;
}

gboolean mt_read_png(FILE *file, mt_picture *picture, GError **error)
{
    png_structp decoder = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, escape, ignore);
    png_infop info = png_create_info_struct(decoder);
    png_init_io(decoder, file);
    const gboolean done = info ? decode(decoder, info, picture, error)
                               : mt_fail(error, MT_ERROR_LIMIT, "libpng does not start");
    png_destroy_read_struct(&decoder, &info, NULL);
    return done;
}
