/* The few ways in which the editor draws. The greys agree with style.css. */
#pragma once

#include <gtk/gtk.h>

#include "base/plane.h"

#define GREY_WELL 0.15 /* behind graphs and tracks */
#define GREY_PANEL 0.22
#define GREY_RULE 0.32
#define GREY_SURROUND 0.36 /* of the picture */
#define GREY_DIM 0.58
#define GREY_TEXT 0.80
#define GREY_BRIGHT 0.96

/* Colours from left to right, as 0xRRGGBB. */
typedef struct {
    int count;
    guint32 colours[9];
} Ramp;

extern const Ramp ramp_of_greys, ramp_of_hues, ramp_of_lch_hues;

/* At a share of its length. */
guint32 ramp_colour_at(const Ramp *ramp, double share);

void ink_grey(cairo_t *cr, double grey);
void ink_colour(cairo_t *cr, guint32 rgb, double alpha);
void ink_ramp(cairo_t *cr, const Ramp *ramp, double left, double right);

void ink_fill(cairo_t *cr, double x, double y, double width, double height);
void ink_line(cairo_t *cr, mt_point from, mt_point to); /* only adds to the path */
void ink_disc(cairo_t *cr, mt_point centre, double radius, double grey);
/* Strokes the path so that it shows on any picture. */
void ink_outline(cairo_t *cr, gboolean is_strong);
void ink_handle(cairo_t *cr, mt_point centre, gboolean is_strong);

/* One line of plain text, cut to `width`. `at` is its top, and its left end, middle or right end as
 * `alignment` is 0, 0.5 or 1. Returns its width. */
double ink_text(cairo_t *cr, GtkWidget *widget, const char *text, mt_point at, double alignment,
                double width);
/* Light text on a dark plate, for use over a picture. */
void ink_caption(cairo_t *cr, GtkWidget *widget, const char *text, mt_point at, double alignment);
