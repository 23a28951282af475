#include "lighttable/marks.h"

#include "widgets/canvas.h"
#include "widgets/icons.h"

enum {
    SIDE = 12,
    LABEL_STEP = 9,
};

/* As in style.css. */
static const guint32 label_colours[] = {0xe8564a, 0xe8c838, 0x58b858, 0x4890e8, 0xb068d8};
#define REJECTED 0xf07060

/* A grid has hundreds of icons, so each is drawn once, into a mask that the widget keeps. */
static cairo_surface_t *mask_of(GtkWidget *widget, const char *icon)
{
    const int density = gtk_widget_get_scale_factor(widget);
    char key[32];
    g_snprintf(key, sizeof key, "%s@%d", icon, density);
    cairo_surface_t *mask = g_object_get_data(G_OBJECT(widget), key);
    if (mask)
        return mask;
    mask = gdk_window_create_similar_surface(gtk_widget_get_window(widget), CAIRO_CONTENT_ALPHA,
                                             SIDE, SIDE);
    cairo_t *cr = cairo_create(mask);
    cairo_scale(cr, (double)SIDE / ICON_SIZE, (double)SIDE / ICON_SIZE);
    icon_draw(cr, icon);
    cairo_destroy(cr);
    g_object_set_data_full(G_OBJECT(widget), key, mask, (GDestroyNotify)cairo_surface_destroy);
    return mask;
}

static void stamp(cairo_t *cr, GtkWidget *widget, const char *icon, guint32 colour, mt_point at)
{
    ink_colour(cr, colour, 1);
    cairo_mask_surface(cr, mask_of(widget, icon), round(at.x), round(at.y));
}

void marks_draw(cairo_t *cr, GtkWidget *widget, const Entry *entry, mt_point at, double width)
{
    const Facts *facts = &entry->facts;
    const double top = at.y + (MARKS_HEIGHT - SIDE) / 2.0;
    if (facts->rating == MT_REJECTED)
        stamp(cr, widget, "close", REJECTED, (mt_point){at.x, top});
    for (int i = 0; i < facts->rating; i++)
        stamp(cr, widget, "star-full", 0xe8e8e8, (mt_point){at.x + i * (SIDE - 1), top});
    double right = at.x + width - SIDE;
    if (facts->is_edited) {
        stamp(cr, widget, "edited", 0xd0d0d0, (mt_point){right, top});
        right -= SIDE;
    }
    for (int i = G_N_ELEMENTS(label_colours) - 1; i >= 0; i--)
        if (facts->labels & 1U << i) {
            stamp(cr, widget, "dot", label_colours[i], (mt_point){right, top});
            right -= LABEL_STEP;
        }
}

void marks_draw_news(cairo_t *cr, GtkWidget *view, const char *news, const char *why_empty)
{
    const mt_point size = canvas_size(view);
    if (why_empty)
        ink_caption(cr, view, why_empty, times(size, 0.5), 0.5);
    if (news)
        ink_caption(cr, view, news, (mt_point){size.x / 2, size.y - 64}, 0.5);
}
