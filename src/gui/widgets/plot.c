#include "widgets/plot.h"

#include "widgets/canvas.h"

enum {
    MARGIN = 6,
    RAMP_HEIGHT = 6,
    DIVISIONS = 4,
    TEXT_HEIGHT = 18,
};
#define MARK_COLOUR 0xffd820

static mt_point size_of(GtkWidget *canvas)
{
    return minus(canvas_size(canvas), (mt_point){2 * MARGIN, 2 * MARGIN + RAMP_HEIGHT});
}

mt_point plot_to_canvas(GtkWidget *canvas, mt_point in_plot)
{
    const mt_point size = size_of(canvas);
    return (mt_point){MARGIN + CLAMP(in_plot.x, 0, 1) * size.x,
                      MARGIN + (1 - CLAMP(in_plot.y, 0, 1)) * size.y};
}

mt_point plot_from_canvas(GtkWidget *canvas, mt_point at)
{
    const mt_point size = size_of(canvas);
    return (mt_point){CLAMP((at.x - MARGIN) / size.x, 0, 1),
                      CLAMP(1 - (at.y - MARGIN) / size.y, 0, 1)};
}

static void trace(GtkWidget *canvas, cairo_t *cr, const float *heights, int count, double scale)
{
    for (int i = 0; i < count; i++) {
        const mt_point at =
            plot_to_canvas(canvas, (mt_point){i / (count - 1.0), scale * heights[i]});
        cairo_line_to(cr, at.x, at.y);
    }
}

static void draw_histogram(const Histogram *histogram, GtkWidget *canvas, cairo_t *cr)
{
    const mt_point size = size_of(canvas);
    cairo_move_to(cr, MARGIN, MARGIN + size.y);
    trace(canvas, cr, histogram->heights, HISTOGRAM_BINS, 0.9);
    cairo_line_to(cr, MARGIN + size.x, MARGIN + size.y);
    ink_colour(cr, 0xffffff, 0.13);
    cairo_fill(cr);
    ink_colour(cr, MARK_COLOUR, 1);
    if (!isnan(histogram->mark))
        ink_fill(cr, round(plot_to_canvas(canvas, (mt_point){.x = histogram->mark}).x), MARGIN, 1,
                 size.y);
}

static void draw_scale(const Plot *plot, GtkWidget *canvas, cairo_t *cr)
{
    ink_grey(cr, GREY_DIM);
    for (int i = 0; i <= DIVISIONS; i++) {
        const double share = (double)i / DIVISIONS;
        g_autofree char *text =
            g_strdup_printf("%g%s%s", plot->axis.min + share * (plot->axis.max - plot->axis.min),
                            i == DIVISIONS ? " " : "", i == DIVISIONS ? plot->unit : "");
        const double alignment = i == 0 ? 0 : i == DIVISIONS ? 1 : 0.5;
        const mt_point at = plot_to_canvas(canvas, (mt_point){.x = share});
        ink_text(cr, canvas, text, plus(at, (mt_point){3 - 6 * alignment, -TEXT_HEIGHT}), alignment,
                 size_of(canvas).x / DIVISIONS);
    }
}

void plot_draw(const Plot *plot, GtkWidget *canvas, cairo_t *cr)
{
    const mt_point size = size_of(canvas);
    ink_grey(cr, GREY_WELL);
    ink_fill(cr, MARGIN, MARGIN, size.x, size.y);
    ink_grey(cr, GREY_PANEL);
    for (int i = 1; i < DIVISIONS; i++) {
        ink_fill(cr, round(MARGIN + i * size.x / DIVISIONS), MARGIN, 1, size.y);
        ink_fill(cr, MARGIN, round(MARGIN + i * size.y / DIVISIONS), size.x, 1);
    }
    if (plot->histogram)
        draw_histogram(plot->histogram, canvas, cr);
    if (plot->unit)
        draw_scale(plot, canvas, cr);
    if (plot->ramp) {
        ink_ramp(cr, plot->ramp, MARGIN, MARGIN + size.x);
        ink_fill(cr, MARGIN, MARGIN + size.y + 2, size.x, RAMP_HEIGHT);
    }
}

void plot_draw_curve(GtkWidget *canvas, cairo_t *cr, const float *heights, int count, double grey)
{
    trace(canvas, cr, heights, count, 1);
    ink_grey(cr, grey);
    cairo_set_line_width(cr, grey > GREY_DIM ? 1.8 : 1);
    cairo_stroke(cr);
}

void plot_draw_note(GtkWidget *canvas, cairo_t *cr, const char *text)
{
    ink_grey(cr, GREY_TEXT);
    ink_text(cr, canvas, text, (mt_point){2 * MARGIN, MARGIN + 3}, 0, size_of(canvas).x - MARGIN);
}
