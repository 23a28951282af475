#include "metol/pixels.h"

#include "metol/error.h"

gboolean mt_pixels_allocate(mt_pixels *pixels, mt_rect rect, int channels, mt_sample_type type,
                            GError **error)
{
    *pixels = (mt_pixels){NULL, type, channels, rect.x, rect.y, rect.width, rect.height};
    pixels->stride = mt_pixels_row_size(pixels);
    pixels->data = g_try_malloc_n(rect.height, pixels->stride);
    return pixels->data || mt_fail(error, MT_ERROR_LIMIT, "not enough memory for %zu MB of pixels",
                                   rect.height * pixels->stride >> 20);
}
