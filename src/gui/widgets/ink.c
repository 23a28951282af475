#include "widgets/ink.h"

const Ramp ramp_of_greys = {2, {0x000000, 0xffffff}};
const Ramp ramp_of_hues = {7,
                           {0xc84848, 0xc8c848, 0x48c848, 0x48c8c8, 0x4848c8, 0xc848c8, 0xc84848}};
const Ramp ramp_of_lch_hues = {
    9, {0xd2688f, 0xcd7356, 0xa58b3c, 0x619d57, 0x00a28f, 0x009fc6, 0x4a92df, 0xab7bc9, 0xd2688f}};

void ink_grey(cairo_t *cr, double grey)
{
    cairo_set_source_rgb(cr, grey, grey, grey);
}

static double channel_of(guint32 rgb, int channel)
{
    return (rgb >> (16 - 8 * channel) & 0xff) / 255.0;
}

guint32 ramp_colour_at(const Ramp *ramp, double share)
{
    const double place = share * (ramp->count - 1);
    const int left = CLAMP((int)place, 0, ramp->count - 2);
    guint32 rgb = 0;
    for (int c = 0; c < 3; c++) {
        const double from = channel_of(ramp->colours[left], c),
                     to = channel_of(ramp->colours[left + 1], c);
        rgb = rgb << 8 | (guint32)lround(255 * (from + (place - left) * (to - from)));
    }
    return rgb;
}

void ink_colour(cairo_t *cr, guint32 rgb, double alpha)
{
    cairo_set_source_rgba(cr, channel_of(rgb, 0), channel_of(rgb, 1), channel_of(rgb, 2), alpha);
}

void ink_ramp(cairo_t *cr, const Ramp *ramp, double left, double right)
{
    cairo_pattern_t *pattern = cairo_pattern_create_linear(left, 0, right, 0);
    for (int i = 0; i < ramp->count; i++) {
        const guint32 rgb = ramp->colours[i];
        cairo_pattern_add_color_stop_rgb(pattern, i / (ramp->count - 1.0), channel_of(rgb, 0),
                                         channel_of(rgb, 1), channel_of(rgb, 2));
    }
    cairo_set_source(cr, pattern);
    cairo_pattern_destroy(pattern);
}

void ink_fill(cairo_t *cr, double x, double y, double width, double height)
{
    cairo_rectangle(cr, x, y, width, height);
    cairo_fill(cr);
}

void ink_line(cairo_t *cr, mt_point from, mt_point to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

static void edged_fill(cairo_t *cr, double grey)
{
    ink_colour(cr, 0, 0.7);
    cairo_set_line_width(cr, 2);
    cairo_stroke_preserve(cr);
    ink_grey(cr, grey);
    cairo_fill(cr);
}

void ink_disc(cairo_t *cr, mt_point centre, double radius, double grey)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
    edged_fill(cr, grey);
}

void ink_outline(cairo_t *cr, gboolean is_strong)
{
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ink_colour(cr, 0, is_strong ? 0.6 : 0.35);
    cairo_set_line_width(cr, is_strong ? 3.5 : 2.5);
    cairo_stroke_preserve(cr);
    ink_colour(cr, 0xffffff, is_strong ? 1 : 0.7);
    cairo_set_line_width(cr, is_strong ? 1.5 : 1);
    cairo_stroke(cr);
}

void ink_handle(cairo_t *cr, mt_point centre, gboolean is_strong)
{
    const double half = is_strong ? 5 : 3.5;
    cairo_rectangle(cr, centre.x - half, centre.y - half, 2 * half, 2 * half);
    edged_fill(cr, GREY_BRIGHT);
}

double ink_text(cairo_t *cr, GtkWidget *widget, const char *text, mt_point at, double alignment,
                double width)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)(MAX(width, 1) * PANGO_SCALE));
    int used;
    pango_layout_get_pixel_size(layout, &used, NULL);
    cairo_move_to(cr, round(at.x - alignment * used), round(at.y));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    return used;
}

void ink_caption(cairo_t *cr, GtkWidget *widget, const char *text, mt_point at, double alignment)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    const double left = round(at.x - alignment * (width + 16));
    ink_colour(cr, 0x202020, 0.8);
    ink_fill(cr, left, round(at.y), width + 16, height + 8);
    ink_grey(cr, GREY_BRIGHT);
    cairo_move_to(cr, left + 8, round(at.y) + 4);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}
