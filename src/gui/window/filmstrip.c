/* The folder's photos in a row. Only those in sight are drawn, or read. */
#include "widgets/canvas.h"
#include "widgets/icons.h"
#include "widgets/ink.h"
#include "window/window.h"

enum {
    CELL = 112,
    HEIGHT = 96,
    PADDING = 5,
    STAR = 11,
    READ_AHEAD = 6,
};

typedef struct {
    Window *window;
    Editor *editor;
    GtkWidget *canvas;
    GtkAdjustment *scroll;
    gboolean should_reveal; /* the open photo */
} Strip;

static int index_at(const Strip *strip, double x)
{
    return (int)floor((x + round(gtk_adjustment_get_value(strip->scroll))) / CELL);
}

/* -1 if it is not in the folder. */
static int place_of_open(const Strip *strip)
{
    const Entry *entry = folder_find(strip->editor->folder, strip->editor->path);
    return entry ? (int)folder_place_of(strip->editor->folder, entry) : -1;
}

/* ---- Drawing ---- */

static void draw_thumbnail(cairo_t *cr, cairo_surface_t *picture, double alpha)
{
    const mt_point size = {cairo_image_surface_get_width(picture),
                           cairo_image_surface_get_height(picture)};
    const double room = HEIGHT - STAR - 3 * PADDING,
                 scale = fmin((CELL - 2 * PADDING - 2) / size.x, room / size.y);
    cairo_save(cr);
    cairo_translate(cr, round((CELL - scale * size.x) / 2),
                    round(PADDING + (room - scale * size.y) / 2));
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_paint_with_alpha(cr, alpha);
    cairo_restore(cr);
}

static void draw_rating(cairo_t *cr, int rating)
{
    cairo_save(cr);
    cairo_translate(cr, (CELL - ABS(rating) * STAR) / 2.0, HEIGHT - STAR - PADDING);
    cairo_scale(cr, (double)STAR / ICON_SIZE, (double)STAR / ICON_SIZE);
    ink_colour(cr, rating == MT_REJECTED ? 0xf07060 : 0xe0e0e0, 1);
    for (int i = 0; i < ABS(rating); i++) {
        icon_draw(cr, rating == MT_REJECTED ? "close" : "star-full");
        cairo_translate(cr, ICON_SIZE, 0);
    }
    cairo_restore(cr);
}

static void draw_cell(const Strip *strip, cairo_t *cr, const Entry *entry)
{
    cairo_surface_t *picture = thumbnails_get(strip->editor->thumbnails, entry->path);
    const gboolean is_open = g_strcmp0(entry->path, strip->editor->path) == 0;
    ink_grey(cr, entry->is_selected ? 0.46 : is_open ? GREY_RULE : GREY_PANEL);
    ink_fill(cr, 1, 1, CELL - 2, HEIGHT - 2);
    ink_grey(cr, GREY_DIM);
    if (picture)
        draw_thumbnail(cr, picture, entry->rating == MT_REJECTED ? 0.3 : 1);
    else
        ink_text(cr, strip->canvas, entry->name, (mt_point){CELL / 2.0, HEIGHT / 3.0}, 0.5,
                 CELL - 2 * PADDING);
    draw_rating(cr, entry->rating);
    if (is_open) {
        ink_grey(cr, GREY_TEXT);
        cairo_set_line_width(cr, 1);
        cairo_rectangle(cr, 1.5, 1.5, CELL - 3, HEIGHT - 3);
        cairo_stroke(cr);
    }
}

/* From the right, since the thumbnails that are asked for last are read first. */
static void draw(void *data, cairo_t *cr)
{
    const Strip *strip = data;
    const int first = index_at(strip, 0), last = index_at(strip, canvas_size(strip->canvas).x);
    ink_grey(cr, GREY_WELL);
    cairo_paint(cr);
    for (int i = last + READ_AHEAD; i >= first; i--) {
        const Entry *entry = folder_shown(strip->editor->folder, i);
        if (entry && i > last)
            thumbnails_get(strip->editor->thumbnails, entry->path);
        if (!entry || i > last)
            continue;
        cairo_save(cr);
        cairo_translate(cr, (double)i * CELL - round(gtk_adjustment_get_value(strip->scroll)), 0);
        draw_cell(strip, cr, entry);
        cairo_restore(cr);
    }
}

/* ---- Input ---- */

/* A selection starts from the open photo. */
static void press(void *data, const Pointer *pointer)
{
    const Strip *strip = data;
    Folder *folder = strip->editor->folder;
    const int index = index_at(strip, pointer->at.x), open = place_of_open(strip);
    Entry *entry = folder_shown(folder, index), *open_entry = folder_shown(folder, open);
    if (!entry || pointer->button != GDK_BUTTON_PRIMARY || pointer->clicks > 1)
        return;
    if (!pointer->with_ctrl && !pointer->with_shift) {
        folder_select_all(folder, FALSE);
        window_open(strip->window, entry->path);
        return;
    }
    gboolean has_selection = FALSE;
    for (guint i = 0; i < folder->shown->len; i++)
        has_selection |= folder_shown(folder, i)->is_selected;
    entry->is_selected = !entry->is_selected;
    if (!has_selection && open_entry && g_str_equal(open_entry->path, strip->editor->path))
        open_entry->is_selected = TRUE;
    for (int i = MIN(index, open); pointer->with_shift && open_entry && i <= MAX(index, open); i++)
        folder_shown(folder, i)->is_selected = TRUE;
    hub_tell(strip->editor->hub, EVENT_FOLDER);
}

static gboolean wheel(void *data, const Pointer *pointer)
{
    GtkAdjustment *scroll = ((Strip *)data)->scroll;
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) -
                                         pointer->steps * CELL * (pointer->with_shift ? 10 : 1));
    return TRUE;
}

static gboolean name_photo(const Strip *strip, int x, int y G_GNUC_UNUSED,
                           gboolean by_keyboard G_GNUC_UNUSED, GtkTooltip *tip)
{
    const Entry *entry = folder_shown(strip->editor->folder, index_at(strip, x));
    if (entry)
        gtk_tooltip_set_text(tip, entry->name);
    return entry != NULL;
}

static void follow(void *data)
{
    Strip *strip = data;
    const double width = canvas_size(strip->canvas).x,
                 length = (double)strip->editor->folder->shown->len * CELL;
    const int open = place_of_open(strip);
    gtk_adjustment_configure(strip->scroll, gtk_adjustment_get_value(strip->scroll), 0,
                             MAX(length, width), CELL, width, width);
    if (strip->should_reveal && open >= 0 && width > CELL) {
        gtk_adjustment_clamp_page(strip->scroll, (open - 2.0) * CELL, (open + 3.0) * CELL);
        strip->should_reveal = FALSE;
    }
    gtk_widget_queue_draw(strip->canvas);
}

static void follow_photo(void *data)
{
    ((Strip *)data)->should_reveal = TRUE;
    follow(data);
}

GtkWidget *filmstrip_new(Window *window)
{
    static const CanvasKind kind = {draw, press, .wheel = wheel};
    GtkWidget *column = column_new("filmstrip");
    Strip *strip = keep_with(column, g_new(Strip, 1), g_free);
    *strip = (Strip){window, window->editor,
                     add(column, named(canvas_new(&kind, strip, HEIGHT), "filmstrip")),
                     gtk_adjustment_new(0, 0, 0, 0, 0, 0), TRUE};
    add(column,
        named(gtk_scrollbar_new(GTK_ORIENTATION_HORIZONTAL, strip->scroll), "filmstrip.scroll"));
    gtk_widget_set_has_tooltip(strip->canvas, TRUE);
    g_signal_connect_swapped(strip->canvas, "query-tooltip", G_CALLBACK(name_photo), strip);
    g_signal_connect_swapped(strip->canvas, "size-allocate", G_CALLBACK(follow), strip);
    g_signal_connect_swapped(strip->scroll, "value-changed", G_CALLBACK(gtk_widget_queue_draw),
                             strip->canvas);
    hub_listen(strip->editor->hub, EVENT_PHOTO, follow_photo, strip, column);
    hub_listen(strip->editor->hub, EVENT_FOLDER | EVENT_THUMBNAIL, follow, strip, column);
    return column;
}
