/* A contact sheet of the folder: the grid, or the filmstrip, which is a grid of one row. Only the
 * photos in sight are drawn, and only those near it are read. */
#include "lighttable/lighttable.h"
#include "lighttable/marks.h"
#include "widgets/canvas.h"
#include "widgets/picture.h"

enum {
    STRIP_CELL = 112,
    STRIP_HEIGHT = 96,
    PADDING = 6,
    NARROWEST_WITH_NAME = 130,
    NAME_HEIGHT = 20,
};

/* Of a picture's room in the grid. Lower than a square, since most photos are landscapes. */
#define ROOM_ASPECT 1.25

typedef struct {
    Editor *editor;
    gboolean is_grid;
    LeaveFunc may_leave; /* or NULL */
    void *leave_data;
    GtkWidget *canvas;
    GtkAdjustment *scroll;

    int lanes;          /* cells in a line, which lies across the way of scrolling */
    int width, height;  /* of a cell */
    const Entry *known; /* the current photo, when it was last brought into sight */
    Sorting sorting;    /* and the order then */
    gboolean was_filtered;
    double resizing; /* steps of the wheel that are still to be taken */
} Sheet;

/* ---- Places ---- */

static int line_size(const Sheet *s)
{
    return s->is_grid ? s->height : s->width;
}

static int scrolled(const Sheet *s)
{
    return (int)lround(gtk_adjustment_get_value(s->scroll));
}

static int first_in_sight(const Sheet *s)
{
    return scrolled(s) / line_size(s) * s->lanes;
}

static int end_of_sight(const Sheet *s)
{
    const int last = scrolled(s) + (int)gtk_adjustment_get_page_size(s->scroll) - 1;
    return (last / line_size(s) + 1) * s->lanes;
}

static mt_point corner_of(const Sheet *s, int index)
{
    const int along = index / s->lanes * line_size(s) - scrolled(s);
    return s->is_grid ? (mt_point){index % s->lanes * s->width, along} : (mt_point){along, 0};
}

static Entry *entry_at(const Sheet *s, mt_point at)
{
    const int line = (int)floor(((s->is_grid ? at.y : at.x) + scrolled(s)) / line_size(s));
    const int lane = s->is_grid ? (int)floor(at.x / s->width) : 0;
    return lane < s->lanes ? folder_shown(s->editor->folder, line * s->lanes + lane) : NULL;
}

static int top_of_room(const Sheet *s)
{
    return s->width >= NARROWEST_WITH_NAME ? NAME_HEIGHT + 2 : PADDING;
}

/* For the picture, in a cell at the origin. */
static cairo_rectangle_t room_in_cell(const Sheet *s)
{
    return (cairo_rectangle_t){PADDING, top_of_room(s), MAX(s->width - 2 * PADDING, 1),
                               MAX(s->height - top_of_room(s) - MARKS_HEIGHT - 3, 1)};
}

static void measure_cells(Sheet *s)
{
    const mt_point size = canvas_size(s->canvas);
    s->lanes = s->is_grid ? MAX((int)lround(size.x / s->editor->thumbnail_size), 1) : 1;
    s->width = s->is_grid ? MAX((int)size.x / s->lanes, 1) : STRIP_CELL;
    const int height =
        (int)((s->width - 2 * PADDING) / ROOM_ASPECT) + top_of_room(s) + MARKS_HEIGHT + 3;
    s->height = s->is_grid ? CLAMP(height, 1, MAX((int)size.y, 1)) : STRIP_HEIGHT;
}

/* ---- Drawing ---- */

static ThumbnailUse use_of(const Sheet *s)
{
    return s->is_grid ? THUMBNAIL_GRID : THUMBNAIL_STRIP;
}

static void draw_name(const Sheet *s, cairo_t *cr, const Entry *entry)
{
    g_autofree char *version = entry->has_versions ? entry_version_title(entry) : NULL;
    const char *badge = version ? version : entry->has_jpeg ? "+JPEG" : NULL;
    double room = s->width - 2 * PADDING;
    ink_grey(cr, entry->is_selected ? GREY_BRIGHT : GREY_TEXT);
    if (badge)
        room -= PADDING +
                ink_text(cr, s->canvas, badge, (mt_point){s->width - PADDING, 5}, 1, room / 2);
    ink_grey(cr, entry->is_selected ? GREY_BRIGHT : GREY_DIM);
    ink_text(cr, s->canvas, entry->name, (mt_point){PADDING, 5}, 0, room);
}

static void draw_cell(const Sheet *s, cairo_t *cr, const Entry *entry)
{
    cairo_surface_t *picture = thumbnails_get(s->editor->thumbnails, entry, use_of(s));
    const gboolean is_current = entry == s->editor->current;
    const gboolean has_name = s->width >= NARROWEST_WITH_NAME;
    const cairo_rectangle_t room = room_in_cell(s);
    ink_grey(cr, GREY_TEXT);
    if (is_current)
        ink_fill(cr, 1, 1, s->width - 2, s->height - 2);
    ink_grey(cr, entry->is_selected ? 0.46 : is_current ? GREY_RULE : GREY_PANEL);
    ink_fill(cr, 1 + is_current, 1 + is_current, s->width - 2 - 2 * is_current,
             s->height - 2 - 2 * is_current);
    ink_grey(cr, GREY_DIM);
    if (picture)
        picture_draw(cr, picture, room, gtk_widget_get_scale_factor(s->canvas),
                     entry->facts.rating == MT_REJECTED ? 0.3 : 1);
    else if (thumbnails_is_settled(s->editor->thumbnails, entry, use_of(s)))
        ink_text(cr, s->canvas, has_name ? "no picture" : entry->name,
                 (mt_point){s->width / 2.0, room.y + room.height / 2 - 8}, 0.5, room.width);
    if (has_name) {
        draw_name(s, cr, entry);
    } else if (entry->version) {
        g_autofree char *number = g_strdup_printf("v%d", entry->version);
        ink_caption(cr, s->canvas, number, (mt_point){s->width - 3, 3}, 1);
    }
    marks_draw(cr, s->canvas, entry, (mt_point){room.x, room.y + room.height}, room.width);
}

/* Those in sight, then the next screenful, and then half of the one before. */
static void wish_for_pictures(const Sheet *s)
{
    Folder *folder = s->editor->folder;
    const int first = first_in_sight(s), end = end_of_sight(s), count = end - first;
    const int density = gtk_widget_get_scale_factor(s->canvas);
    const cairo_rectangle_t room = room_in_cell(s);
    g_autoptr(GPtrArray) entries = entries_new();
    for (int i = 0; i < 2 * count + count / 2; i++) {
        Entry *entry = folder_shown(folder, i < 2 * count ? first + i : first + 2 * count - 1 - i);
        if (entry)
            g_ptr_array_add(entries, entry_ref(entry));
    }
    folder->attention = first;
    thumbnails_wish(
        s->editor->thumbnails, use_of(s),
        &(ThumbnailWish){entries, (int)room.width * density, (int)room.height * density, TRUE});
}

static void draw(void *data, cairo_t *cr)
{
    const Sheet *s = data;
    const Editor *editor = s->editor;
    gboolean is_settled = editor->folder->is_listed, is_full = is_settled;
    wish_for_pictures(s);
    ink_grey(cr, GREY_WELL);
    cairo_paint(cr);
    for (int i = first_in_sight(s); i < end_of_sight(s) && folder_shown(editor->folder, i); i++) {
        const Entry *entry = folder_shown(editor->folder, i);
        const mt_point corner = corner_of(s, i);
        cairo_save(cr);
        cairo_translate(cr, corner.x, corner.y);
        draw_cell(s, cr, entry);
        cairo_restore(cr);
        is_settled &= thumbnails_is_settled(editor->thumbnails, entry, use_of(s));
        is_full &= thumbnails_get(editor->thumbnails, entry, use_of(s)) != NULL;
    }
    announce(s->canvas, is_settled ? "The photos" : is_full ? "Refining" : "Loading");
    if (s->is_grid)
        marks_draw_news(cr, s->canvas, editor->notices->of[NOTICE_PASSING].text,
                        editor_why_empty(editor));
}

/* ---- Following the editor ---- */

static void reveal(const Sheet *s, int index)
{
    const int line = index / s->lanes, around = s->is_grid ? 0 : 2;
    gtk_adjustment_clamp_page(s->scroll, (double)(line - around) * line_size(s),
                              (double)(line + 1 + around) * line_size(s));
}

/* When the cells change, the same photos stay in sight. */
static void follow(void *data)
{
    Sheet *s = data;
    const Folder *folder = s->editor->folder;
    const Entry *current = s->editor->current;
    const mt_point size = canvas_size(s->canvas);
    if (!gtk_widget_get_mapped(s->canvas) || size.x <= 1)
        return;
    const int first = first_in_sight(s), lanes = s->lanes, step = line_size(s);
    const int place = current ? (int)folder_place_of(folder, current) : -1;
    const gboolean was_in_sight = place >= first && place < end_of_sight(s);
    measure_cells(s);
    const gboolean has_new_cells = lanes != s->lanes || step != line_size(s);
    const int lines = ((int)folder->shown->len + s->lanes - 1) / s->lanes, top = first / s->lanes;
    const double page = s->is_grid ? size.y : size.x;
    gtk_adjustment_configure(
        s->scroll, has_new_cells ? (double)top * line_size(s) : gtk_adjustment_get_value(s->scroll),
        0, fmax((double)lines * line_size(s), page), line_size(s), page, page);
    if (folder->is_listed && current &&
        (current != s->known || (has_new_cells && was_in_sight) ||
         s->sorting.key != folder->sorting.key ||
         s->sorting.is_reversed != folder->sorting.is_reversed ||
         s->was_filtered != filter_is_set(&folder->filter)))
        reveal(s, place);
    s->known = folder->is_listed ? current : NULL;
    s->sorting = folder->sorting;
    s->was_filtered = filter_is_set(&folder->filter);
    gtk_widget_queue_draw(s->canvas);
}

static void follow_size_setting(void *data)
{
    Sheet resized = *(Sheet *)data;
    measure_cells(&resized);
    if (resized.lanes != ((Sheet *)data)->lanes)
        follow(data);
}

static void redraw(void *data)
{
    gtk_widget_queue_draw(((Sheet *)data)->canvas);
}

static void hide(Sheet *s)
{
    s->known = NULL;
    thumbnails_wish(s->editor->thumbnails, use_of(s), NULL);
}

/* ---- Input ---- */

static void go(const Sheet *s, Entry *entry, gboolean extends)
{
    Editor *editor = s->editor;
    g_autoptr(Entry) goal = entry_ref(entry);
    if (goal != editor->current && s->may_leave && !s->may_leave(s->leave_data))
        return;
    if (extends)
        selection_extend(editor->folder, goal, editor->current);
    else
        selection_set_all(editor->folder, FALSE);
    editor_go(editor, goal);
}

/* Selecting leaves the current photo as it is, since it may be open. */
static void press(void *data, const Pointer *pointer)
{
    const Sheet *s = data;
    Editor *editor = s->editor;
    Entry *entry = entry_at(s, pointer->at);
    const gboolean selects = pointer->with_ctrl || pointer->with_shift;
    if (pointer->button != GDK_BUTTON_PRIMARY || (selects && (!entry || pointer->clicks > 1)))
        return;
    if (!entry)
        selection_set_all(editor->folder, FALSE);
    else if (pointer->with_shift)
        selection_extend(editor->folder, entry, editor->current);
    else if (pointer->with_ctrl)
        selection_toggle(editor->folder, entry, editor->current);
    else if (pointer->clicks == 1)
        go(s, entry, FALSE);
    else
        editor_set_mode(editor, MODE_DARKROOM);
}

static int steps_for(const Sheet *s, guint key)
{
    const int page = MAX((int)gtk_adjustment_get_page_size(s->scroll) / line_size(s), 1) * s->lanes;
    const int all = (int)s->editor->folder->shown->len;
    const struct {
        guint back, forth;
        int steps;
    } ways[] = {{GDK_KEY_Left, GDK_KEY_Right, 1},
                {GDK_KEY_Up, GDK_KEY_Down, s->lanes},
                {GDK_KEY_Page_Up, GDK_KEY_Page_Down, page},
                {GDK_KEY_Home, GDK_KEY_End, all}};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        if (key == ways[i].back || key == ways[i].forth)
            return key == ways[i].back ? -ways[i].steps : ways[i].steps;
    return 0;
}

static gboolean take_key(void *data, const GdkEventKey *event)
{
    const Sheet *s = data;
    Editor *editor = s->editor;
    if (!s->is_grid || !folder_shows(editor->folder, editor->current))
        return FALSE;
    const int steps = steps_for(s, event->keyval);
    const int goal = (int)folder_place_of(editor->folder, editor->current) + steps;
    if (steps)
        go(s, folder_shown(editor->folder, CLAMP(goal, 0, (int)editor->folder->shown->len - 1)),
           (event->state & GDK_SHIFT_MASK) != 0);
    else if (event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter)
        editor_set_mode(editor, MODE_DARKROOM);
    else if (event->keyval == GDK_KEY_Escape)
        selection_set_all(editor->folder, FALSE);
    else
        return FALSE;
    return TRUE;
}

static void resize_cells(Sheet *s, int steps)
{
    const int size = (int)canvas_size(s->canvas).x / MAX(s->lanes - steps, 1);
    s->editor->thumbnail_size = CLAMP(size, SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL);
    hub_tell(s->editor->hub, EVENT_VIEW);
}

void grid_zoom_by(GtkWidget *grid, int steps)
{
    resize_cells(g_object_get_data(G_OBJECT(grid), "sheet"), steps);
}

/* A touchpad sends parts of a step, which only change the size once they add up. */
static gboolean take_wheel(Sheet *s, const GdkEventScroll *event)
{
    const gboolean is_back =
        event->direction == GDK_SCROLL_UP || event->direction == GDK_SCROLL_LEFT;
    const double steps = event->direction == GDK_SCROLL_SMOOTH ? event->delta_x + event->delta_y
                         : is_back                             ? -1
                                                               : 1;
    if (s->is_grid && (event->state & GDK_CONTROL_MASK)) {
        s->resizing -= steps;
        if (fabs(s->resizing) >= 1)
            resize_cells(s, (int)s->resizing);
        s->resizing -= trunc(s->resizing);
        return TRUE;
    }
    gtk_adjustment_set_value(s->scroll,
                             gtk_adjustment_get_value(s->scroll) +
                                 steps * STRIP_CELL * (event->state & GDK_SHIFT_MASK ? 10 : 1));
    return TRUE;
}

static gboolean name_photo(const Sheet *s, int x, int y, gboolean by_keyboard G_GNUC_UNUSED,
                           GtkTooltip *tip)
{
    const Entry *entry = s->width < NARROWEST_WITH_NAME ? entry_at(s, (mt_point){x, y}) : NULL;
    g_autofree char *title = entry ? entry_title(entry) : NULL;
    gtk_tooltip_set_text(tip, title);
    return entry != NULL;
}

static Stage sheet_new(Sheet start, const char *name, const char *scroll_name)
{
    static const CanvasKind kind = {.draw = draw, .press = press, .key = take_key};
    const GtkOrientation way =
        start.is_grid ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL;
    GtkWidget *box = styled(gtk_box_new(!way, 0), "sheet");
    Sheet *s = keep_with(box, g_memdup2(&start, sizeof start), g_free);
    Hub *hub = s->editor->hub;
    s->canvas = add_wide(box, named(canvas_new(&kind, s, STRIP_HEIGHT), name));
    s->scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
    measure_cells(s);
    add(box, named(gtk_scrollbar_new(way, s->scroll), scroll_name));
    g_object_set(s->canvas, "has-tooltip", TRUE, "can-focus", s->is_grid, NULL);
    g_object_set_data(G_OBJECT(s->canvas), "sheet", s);
    gtk_widget_add_events(s->canvas, GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
    g_signal_connect_swapped(s->canvas, "scroll-event", G_CALLBACK(take_wheel), s);
    g_signal_connect_swapped(s->canvas, "query-tooltip", G_CALLBACK(name_photo), s);
    g_signal_connect_swapped(s->canvas, "size-allocate", G_CALLBACK(follow), s);
    g_signal_connect_swapped(s->canvas, "map", G_CALLBACK(follow), s);
    g_signal_connect_swapped(s->canvas, "unmap", G_CALLBACK(hide), s);
    g_signal_connect_swapped(s->scroll, "value-changed", G_CALLBACK(redraw), s);
    hub_listen(hub, EVENT_FOLDER, follow, s, box);
    hub_listen(hub, EVENT_VIEW, follow_size_setting, s, box);
    hub_listen(hub, EVENT_THUMBNAIL | EVENT_NOTICE, redraw, s, box);
    return (Stage){box, s->canvas};
}

Stage grid_new(Editor *editor)
{
    return sheet_new((Sheet){.editor = editor, .is_grid = TRUE}, "grid", "grid.scroll");
}

Stage filmstrip_new(Editor *editor, LeaveFunc may_leave, void *data)
{
    return sheet_new((Sheet){.editor = editor, .may_leave = may_leave, .leave_data = data},
                     "filmstrip", "filmstrip.scroll");
}
