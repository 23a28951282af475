#include "widgets/icons.h"

#include "base/plane.h"

#define STAR "M8 1.8L9.9 5.9L14.3 6.4L11 9.4L11.9 13.8L8 11.6L4.1 13.8L5 9.4L1.7 6.4L6.1 5.9Z"

/* M, L, C and Z are SVG's. A is an arc: its centre, radius and two angles. F fills what came
 * before, and the rest is stroked. */
static const char *const icons[][2] = {
    {"before", "M2.5 3.5L8 3.5L8 12.5L2.5 12.5ZF M2.5 3.5L13.5 3.5L13.5 12.5L2.5 12.5Z"},
    {"brush", "M2 14C5 14.5 7.5 13.5 7 10.5L5.5 9C3 9.5 4 12 2 14F M7 9L14 2"},
    {"choose", "M2 4.5L3.5 6L6 3M2 11.5L3.5 13L6 10M8.5 4.5L14 4.5M8.5 11.5L14 11.5"},
    {"circle", "A8 8 5.5 0 360"},
    {"clipping", "M2.5 2.5L13.5 2.5L2.5 13.5ZF M2.5 2.5L13.5 2.5L13.5 13.5L2.5 13.5Z"},
    {"close", "M4 4L12 12M12 4L4 12"},
    {"dot", "A8 8 5 0 360F"},
    {"duplicate", "M5.5 5.5L13.5 5.5L13.5 13.5L5.5 13.5Z M2.5 10.5L2.5 2.5L10.5 2.5"},
    {"edited", "M2.5 13.5L3.3 10.2L11 2.5L13.5 5L5.8 12.7Z M9.5 4L12 6.5"},
    {"ellipse", "M2.5 12C0.5 9 10.5 0.5 13.5 4C15.5 7 5.5 15.5 2.5 12Z"},
    {"folder", "M1.5 3.5L6 3.5L7.5 5.5L14.5 5.5L14.5 13.5L1.5 13.5Z"},
    {"font", "M3 13.5L8 2.5L13 13.5M5 9.5L11 9.5"},
    {"gamut", "M8 2L14.5 13.5L1.5 13.5Z M8 6.5L8 9.5M8 11.5L8 11.6"},
    {"gradient", "M2 2L14 2L14 6L2 6ZF M2.5 8.5L13.5 8.5M2.5 12.5L13.5 12.5"},
    {"invert", "A8 8 5.5 90 270ZF A8 8 5.5 0 360"},
    {"keys", "M1.5 4.5L14.5 4.5L14.5 12.5L1.5 12.5Z M5 10L11 10M4 7L5 7M7.5 7L8.5 7M11 7L12 7"},
    {"mask", "A8 8 3 0 360F M1.5 2.5L14.5 2.5L14.5 13.5L1.5 13.5Z"},
    {"mirror", "M6 4L6 12L1.5 12ZF M10 4L10 12L14.5 12Z M8 2L8 14"},
    {"onward", "M6 4L10 8L6 12"},
    {"path", "M3 12C1 6 6 1 8 5C10 8 15 4 13.5 10C12 15 7 10 3 12Z"},
    {"peaking", "M2.5 6L2.5 2.5L6 2.5M10 2.5L13.5 2.5L13.5 6M13.5 10L13.5 13.5L10 13.5M6 13.5L2.5 "
                "13.5L2.5 10 A8 8 1.5 0 360"},
    {"photo", "M1.5 2.5L14.5 2.5L14.5 13.5L1.5 13.5Z M1.5 12L6 7L9 10L11 8L14.5 11.5"},
    {"pick",
     "M9 4.5L11.5 2C13 1 15 3 14 4.5L11.5 7ZF M7.5 3.5L12.5 8.5M9 5L3 11L2.5 13.5L5 13L11 7"},
    {"plus", "M8 3L8 13M3 8L13 8"},
    {"power", "A8 8.5 5 -50 230M8 2L8 8"},
    {"presets", "M3 4.5L13 4.5M3 8.5L13 8.5M3 12.5L13 12.5"},
    {"proof", "M4.5 5.5L4.5 2.5L11.5 2.5L11.5 5.5M4.5 11.5L1.5 11.5L1.5 5.5L14.5 5.5L14.5 "
              "11.5L11.5 11.5M4.5 9.5L11.5 9.5L11.5 13.5L4.5 13.5Z"},
    {"redo", "M10 3L13.5 6.5L10 10M13.5 6.5L6 6.5C1.5 6.5 1.5 13.5 6 13.5L8 13.5"},
    {"reset", "A8 8 5.5 0 360A8 8 1 0 360"},
    {"reverse", "M5 13L5 3M2.5 5.5L5 3L7.5 5.5M11 3L11 13M8.5 10.5L11 13L13.5 10.5"},
    {"right", "M6 4L10 8L6 12"},
    {"star", STAR},
    {"star-full", STAR "F" STAR},
    {"subfolders", "M3.5 2.5L3.5 12L7 12M3.5 6.5L7 6.5M8.5 4.5L13.5 4.5L13.5 8L8.5 8Z M8.5 "
                   "10.5L13.5 10.5L13.5 14L8.5 14Z"},
    {"trash", "M2.5 4.5L13.5 4.5M6 4.5L6 2.5L10 2.5L10 4.5M4 4.5L4.7 13.5L11.3 13.5L12 4.5"},
    {"turn-left", "A8 8.5 5 215 510M3.5 2L3.5 6L7.5 6"},
    {"turn-right", "A8 8.5 5 30 325M12.5 2L12.5 6L8.5 6"},
    {"undo", "M6 3L2.5 6.5L6 10M2.5 6.5L10 6.5C14.5 6.5 14.5 13.5 10 13.5L8 13.5"},
    {"up", "M8 13.5L8 3M3.5 7.5L8 3L12.5 7.5"},
    {"upend", "M4 6L12 6L12 1.5ZF M4 10L12 10L12 14.5Z M2 8L14 8"},
    {"wand", "M2.5 13.5L9 7M11.5 1.5L11.5 7.5M8.5 4.5L14.5 4.5M5 2.5L5 4.5M4 3.5L6 3.5"},
};

static void trace(cairo_t *cr, const char *text)
{
    while (*text) {
        const char command = *text++;
        double n[6] = {0};
        for (int i = 0; i < 6; i++)
            n[i] = g_ascii_strtod(text, (char **)&text);
        if (command == 'M')
            cairo_move_to(cr, n[0], n[1]);
        if (command == 'L')
            cairo_line_to(cr, n[0], n[1]);
        if (command == 'C')
            cairo_curve_to(cr, n[0], n[1], n[2], n[3], n[4], n[5]);
        if (command == 'A') {
            cairo_new_sub_path(cr);
            cairo_arc(cr, n[0], n[1], n[2], n[3] * DEGREE, n[4] * DEGREE);
        }
        if (command == 'Z')
            cairo_close_path(cr);
        if (command == 'F')
            cairo_fill(cr);
    }
}

void icon_draw(cairo_t *cr, const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(icons); i++)
        if (g_str_equal(icons[i][0], name))
            trace(cr, icons[i][1]);
    cairo_set_line_width(cr, 1.3);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const char *name)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA colour;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &colour);
    gdk_cairo_set_source_rgba(cr, &colour);
    icon_draw(cr, name);
    return TRUE;
}

GtkWidget *icon_new(const char *name)
{
    GtkWidget *icon =
        g_object_new(GTK_TYPE_BOX, "width-request", ICON_SIZE, "height-request", ICON_SIZE,
                     "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect(icon, "draw", G_CALLBACK(draw), (void *)name);
    return icon;
}
