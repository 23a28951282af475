/* What is drawn beside a photo: its stars, its labels, and whether it is edited. */
#pragma once

#include "shoot/entry.h"
#include "widgets/ink.h"

enum {
    MARKS_HEIGHT = 18
};

/* In a row of MARKS_HEIGHT: the stars from the left, and the others from the right. */
void marks_draw(cairo_t *cr, GtkWidget *widget, const Entry *entry, mt_point at, double width);
/* The editor's passing news, or why it shows nothing, over a view. */
void marks_draw_news(cairo_t *cr, GtkWidget *view, const char *news, const char *why_empty);
