/* Reading PNG. Palettes and depths below 8 bits are expanded. */
#include "imageio/picture.h"

#include <png.h>

#include "common/error.h"
#include "common/pixels.h"

static void escape(png_structp decoder, png_const_charp message)
{
    mt_set_error(png_get_error_ptr(decoder), MT_ERROR_INPUT, "a truncated or damaged PNG (%s)",
                 message);
    png_longjmp(decoder, 1);
}

static void ignore(png_structp decoder G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

static gboolean decode(png_structp decoder, png_infop info, mt_picture *picture, GError **error)
{
    if (setjmp(png_jmpbuf(decoder)))
        return FALSE;
    png_read_info(decoder, info);
    png_set_expand(decoder);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(decoder);
    const int passes = png_set_interlace_handling(decoder);
    png_read_update_info(decoder, info);
    if (!mt_picture_allocate(picture, png_get_image_width(decoder, info),
                             png_get_image_height(decoder, info), png_get_channels(decoder, info),
                             png_get_bit_depth(decoder, info) == 16 ? MT_SAMPLE_U16 : MT_SAMPLE_U8,
                             error))
        return FALSE;

    png_charp name;
    png_bytep icc;
    png_uint_32 icc_size;
    if (png_get_iCCP(decoder, info, &name, &(int){0}, &icc, &icc_size))
        picture->icc = g_bytes_new(icc, icc_size);
    for (int pass = 0; pass < passes; pass++)
        MT_FOR_EACH_ROW (picture->pixels, y)
            png_read_row(decoder, mt_pixels_at(&picture->pixels, 0, y), NULL);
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
