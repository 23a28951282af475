#include "panels/steps.h"

#include "widgets/canvas.h"
#include "widgets/ink.h"
#include "widgets/layout.h"

enum {
    ROW = 23,
    NUMBER_END = 26,
};

typedef struct {
    Editor *editor;
    GtkWidget *canvas;
    guint revision, current; /* as drawn */
} Steps;

static const History *history_of(const Steps *steps)
{
    return steps->editor->document ? steps->editor->document->history : NULL;
}

static void draw(void *data, cairo_t *cr)
{
    const Steps *steps = data;
    const History *history = history_of(steps);
    const double width = canvas_size(steps->canvas).x;
    GdkRectangle dirty;
    if (!history || !gdk_cairo_get_clip_rectangle(cr, &dirty))
        return;
    for (int row = MAX(dirty.y / ROW, 0);
         row * ROW < dirty.y + dirty.height && row < (int)history->steps->len; row++) {
        const guint step = history->steps->len - 1 - row;
        const double top = row * ROW;
        g_autofree char *number = g_strdup_printf("%u", step);
        ink_grey(cr, GREY_RULE);
        if (step == history->current)
            ink_fill(cr, 0, top, width, ROW);
        ink_grey(cr, GREY_DIM);
        ink_text(cr, steps->canvas, number, (mt_point){NUMBER_END, top + 3}, 1, 2 * NUMBER_END);
        ink_grey(cr, step > history->current    ? GREY_DIM
                     : step == history->current ? GREY_BRIGHT
                                                : GREY_TEXT);
        ink_text(cr, steps->canvas, g_array_index(history->steps, Step, step).label,
                 (mt_point){NUMBER_END + 8, top + 3}, 0, width - NUMBER_END - 12);
    }
}

static void press(void *data, const Pointer *pointer)
{
    const Steps *steps = data;
    if (history_of(steps))
        document_go_to(steps->editor->document,
                       history_of(steps)->steps->len - 1 - (int)(pointer->at.y / ROW));
}

static void follow(void *data)
{
    Steps *steps = data;
    const History *history = history_of(steps);
    if (history && history->revision == steps->revision && history->current == steps->current)
        return;
    steps->revision = history ? history->revision : 0;
    steps->current = history ? history->current : 0;
    gtk_widget_set_size_request(steps->canvas, -1, history ? (int)history->steps->len * ROW : 0);
    gtk_widget_queue_draw(steps->canvas);
}

GtkWidget *steps_new(Editor *editor)
{
    static const CanvasKind kind = {draw, press, .free = g_free};
    Steps *steps = g_new(Steps, 1);
    *steps = (Steps){editor, named(canvas_new(&kind, steps, 0), "history")};
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_EDIT, follow, steps, steps->canvas);
    return scroller_new(steps->canvas);
}
