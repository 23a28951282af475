/* Reading PFM: "PF" or "Pf", the size, a scale whose sign gives the byte order, and then rows of
 * floats from the bottom up. */
#include "imageio/picture.h"

#include "metol/error.h"
#include "metol/pixels.h"

static void swap_bytes(guint32 *words, gsize count)
{
    for (gsize i = 0; i < count; i++)
        words[i] = GUINT32_SWAP_LE_BE(words[i]);
}

gboolean mt_read_pfm(FILE *file, mt_picture *picture, GError **error)
{
    char kind, width[16], height[16], scale[64];
    if (fscanf(file, "P%c %15[0-9] %15[0-9] %63s", &kind, width, height, scale) != 4)
        return mt_fail(error, MT_ERROR_INPUT, "a damaged PFM header");
    if (fgetc(file) == '\r')
        (void)fgetc(file);
    if (!mt_picture_allocate(picture, g_ascii_strtod(width, NULL), g_ascii_strtod(height, NULL),
                             kind == 'F' ? 3 : 1, MT_SAMPLE_FLOAT, error))
        return FALSE;

    if (!mt_picture_is_admitted(picture, 0))
        return TRUE;
    const mt_pixels *pixels = &picture->pixels;
    for (int y = pixels->height - 1; y >= 0; y--)
        if (fread(mt_pixels_at(pixels, 0, y), pixels->stride, 1, file) != 1)
            return mt_fail(error, MT_ERROR_INPUT, "a truncated PFM");
    if ((scale[0] == '-') != (G_BYTE_ORDER == G_LITTLE_ENDIAN))
        swap_bytes(pixels->data, pixels->stride / sizeof(float) * pixels->height);
    return TRUE;
}
