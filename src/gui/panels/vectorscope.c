/* The plane is that of video's colour differences Cb and Cr, by the weights of ITU-R BT.709. */
#include "panels/vectorscope.h"

#include "widgets/ink.h"

enum {
    CELLS = 128,
    SAMPLES = 240,   /* on each side of the picture */
    HALF_BRIGHT = 6, /* samples in a cell */
};
#define REACH 0.62                /* of Cb and Cr, from the middle to the rim */
#define SKIN_ANGLE (123 * DEGREE) /* near which skin of any colour lies */
#define RED_WEIGHT 0.2126
#define BLUE_WEIGHT 0.0722

/* In a circle of radius 1, where y runs down. */
static mt_point place_of(double red, double green, double blue)
{
    const double luma =
        RED_WEIGHT * red + (1 - RED_WEIGHT - BLUE_WEIGHT) * green + BLUE_WEIGHT * blue;
    return times((mt_point){(blue - luma) / (1 - BLUE_WEIGHT), (luma - red) / (1 - RED_WEIGHT)},
                 0.5 / REACH);
}

/* A light colour of the place's hue, with the opacity `share`. */
static guint32 pixel_at(mt_point place, double share)
{
    const double blue = 2 * REACH * (1 - BLUE_WEIGHT) * place.x,
                 red = -2 * REACH * (1 - RED_WEIGHT) * place.y;
    const double differences[] = {
        red, -(RED_WEIGHT * red + BLUE_WEIGHT * blue) / (1 - RED_WEIGHT - BLUE_WEIGHT), blue};
    guint32 pixel = (guint32)(255 * share);
    for (int c = 0; c < 3; c++)
        pixel = pixel << 8 | (guint32)(255 * share * CLAMP(0.7 + 2 * differences[c], 0, 1));
    return pixel;
}

static cairo_surface_t *cloud_of(const Frame *frame)
{
    g_autofree int *counts = g_new0(int, (gsize)CELLS *CELLS);
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        guint16 rgb[3];
        frame_colour(frame, i % SAMPLES * frame->whole_width / SAMPLES,
                     i / SAMPLES * frame->whole_height / SAMPLES, rgb);
        const mt_point at = times(place_of(rgb[0], rgb[1], rgb[2]), 0.5 * CELLS / G_MAXUINT16);
        counts[(int)(at.y + 0.5 * CELLS) * CELLS + (int)(at.x + 0.5 * CELLS)]++;
    }
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, CELLS, CELLS);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    for (int y = 0; y < CELLS; y++)
        for (int x = 0; x < CELLS; x++) {
            const double count = counts[y * CELLS + x];
            pixels[y * CELLS + x] = pixel_at((mt_point){2.0 * x / CELLS - 1, 2.0 * y / CELLS - 1},
                                             sqrt(count / (count + HALF_BRIGHT)));
        }
    cairo_surface_mark_dirty(image);
    return image;
}

/* With a dot for each primary and secondary colour of the output profile. */
static void draw_graticule(cairo_t *cr, mt_point centre, double radius)
{
    for (int ring = 1; ring <= 2; ring++) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, centre.x, centre.y, radius * ring / 2, 0, 2 * G_PI);
    }
    ink_line(cr, centre, plus(centre, turned((mt_point){.x = radius}, -SKIN_ANGLE)));
    ink_grey(cr, GREY_RULE);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    for (int bits = 1; bits < 7; bits++) {
        const int red = bits >> 2, green = bits >> 1 & 1, blue = bits & 1;
        const mt_point at = plus(centre, times(place_of(red, green, blue), radius));
        cairo_set_source_rgba(cr, red, green, blue, 0.8);
        cairo_arc(cr, at.x, at.y, 2.5, 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

void vectorscope_draw(cairo_t *cr, const Frame *frame, mt_point size)
{
    const mt_point centre = times(size, 0.5);
    const double radius = centre.y - 1;
    draw_graticule(cr, centre, radius);
    if (!frame)
        return;
    cairo_surface_t *cloud = cloud_of(frame);
    cairo_translate(cr, centre.x - radius, centre.y - radius);
    cairo_scale(cr, 2 * radius / CELLS, 2 * radius / CELLS);
    cairo_set_source_surface(cr, cloud, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(cloud);
}
