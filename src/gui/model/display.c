#include "model/display.h"

#include <stdlib.h>

#include "base/profiles.h"

/* Cairo's pixels are native words. */
#define CAIRO_PIXEL (G_BYTE_ORDER == G_LITTLE_ENDIAN ? TYPE_BGRA_8 : TYPE_ARGB_8)

static cmsHTRANSFORM transform_new(GBytes *from, GBytes *to, cmsUInt32Number flags)
{
    return profile_transform_new(from, TYPE_RGB_16, to, CAIRO_PIXEL, flags);
}

static inline guint32 to_byte(guint16 sample)
{
    return (sample + 128U) / 257;
}

static inline guint32 pack(const guint16 *rgb)
{
    return to_byte(rgb[0]) << 16 | to_byte(rgb[1]) << 8 | to_byte(rgb[2]);
}

/* Two profiles of one space rarely have the same bytes, so this tries a lattice of colours. */
static gboolean changes_colours(GBytes *from, GBytes *to)
{
    static const guint16 levels[] = {0x0c0c, 0x4040, 0x9090, 0xf0f0};
    cmsHTRANSFORM transform = transform_new(from, to, cmsFLAGS_NOOPTIMIZE);
    gboolean changes = FALSE;
    for (int i = 0; i < 64 && transform; i++) {
        const guint16 rgb[] = {levels[i >> 4], levels[i >> 2 & 3], levels[i & 3]};
        guint32 shown = 0;
        cmsDoTransform(transform, rgb, &shown, 1);
        for (int c = 0; c < 3; c++)
            changes |= abs((int)(shown >> (16 - 8 * c) & 0xff) - (int)to_byte(rgb[c])) > 1;
    }
    g_clear_pointer(&transform, cmsDeleteTransform);
    return changes;
}

gboolean display_accepts(GBytes *profile)
{
    cmsHTRANSFORM transform = transform_new(NULL, profile, cmsFLAGS_NOOPTIMIZE);
    if (transform)
        cmsDeleteTransform(transform);
    return transform != NULL;
}

void display_clear(Display *display)
{
    g_clear_pointer(&display->from, g_bytes_unref);
    g_clear_pointer(&display->to, g_bytes_unref);
    g_clear_pointer(&display->transform, cmsDeleteTransform);
}

static gboolean is_same(GBytes *a, GBytes *b)
{
    return a && b ? g_bytes_equal(a, b) : a == b;
}

static void prepare(Display *display, GBytes *from, GBytes *to)
{
    if (is_same(from, display->from) && is_same(to, display->to))
        return;
    display_clear(display);
    *display = (Display){from ? g_bytes_ref(from) : NULL, to ? g_bytes_ref(to) : NULL,
                         changes_colours(from, to)
                             ? transform_new(from, to, cmsFLAGS_CLUT_PRE_LINEARIZATION)
                             : NULL};
}

/* Grey is spread to three channels, and what is transparent becomes middle grey. */
static guint16 *flatten_row(const Frame *frame, int y, const guint16 *row)
{
    const mt_pixels *p = &frame->pixels;
    guint16 *flat = g_new(guint16, (gsize)3 * p->width);
    for (gsize x = 0; x < (gsize)p->width; x++) {
        const guint32 alpha = p->channels % 2 ? G_MAXUINT16 : row[(x + 1) * p->channels - 1];
        guint16 *rgb = flat + 3 * x;
        frame_colour(frame, p->x + (int)x, p->y + y, rgb);
        for (int c = 0; c < 3; c++)
            rgb[c] = (guint16)((rgb[c] * alpha + 0x7777 * (G_MAXUINT16 - alpha)) / G_MAXUINT16);
    }
    return flat;
}

static void paint_row(const Display *display, const Frame *frame, int y, void *target)
{
    const mt_pixels *p = &frame->pixels;
    const gsize width = p->width;
    const guint16 *row = (const guint16 *)((const char *)p->data + y * p->stride);
    if (frame->layer == LAYER_MASK) {
        for (gsize x = 0; x < width; x++)
            ((guint8 *)target)[x] = (guint8)to_byte(row[x * p->channels]);
        return;
    }
    g_autofree guint16 *flat = p->channels == 3 ? NULL : flatten_row(frame, y, row);
    const guint16 *rgb = flat ? flat : row;
    if (display->transform)
        cmsDoTransform(display->transform, rgb, target, width);
    for (gsize x = 0; x < width && !display->transform; x++)
        ((guint32 *)target)[x] = pack(rgb + 3 * x);
}

void display_paint(Display *display, GBytes *profile, Frame *frame)
{
    const gboolean is_mask = frame->layer == LAYER_MASK;
    if (!is_mask)
        prepare(display, frame->profile, profile);
    frame->surface = cairo_image_surface_create(is_mask ? CAIRO_FORMAT_A8 : CAIRO_FORMAT_RGB24,
                                                frame->pixels.width, frame->pixels.height);
    guint8 *data = cairo_image_surface_get_data(frame->surface);
    const gsize stride = cairo_image_surface_get_stride(frame->surface);
    const int height = data ? frame->pixels.height : 0;
#pragma omp parallel for schedule(dynamic, 32)
    for (int y = 0; y < height; y++)
        paint_row(display, frame, y, data + y * stride);
    cairo_surface_mark_dirty(frame->surface);
}

cmsCIELab display_lab_of(const Frame *frame, const guint16 rgb[3])
{
    g_autoptr(Profile) source = profile_open(frame->profile), lab = cmsCreateLab4Profile(NULL);
    cmsHTRANSFORM transform = cmsCreateTransform(source, TYPE_RGB_16, lab, TYPE_Lab_DBL,
                                                 INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
    cmsCIELab colour = {0};
    if (transform)
        cmsDoTransform(transform, rgb, &colour, 1);
    g_clear_pointer(&transform, cmsDeleteTransform);
    return colour;
}
