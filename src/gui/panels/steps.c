#include "panels/steps.h"

#include "widgets/canvas.h"
#include "widgets/ink.h"
#include "widgets/layout.h"

enum {
    ROW = 36,
    LINE = 16,
    NUMBER_END = 26,
};

typedef struct {
    Editor *editor;
    GtkWidget *canvas;
    guint revision, current;       /* as drawn */
    guint describing, undescribed; /* an idle source, and the step that it is for */
} Steps;

static History *history_of(const Steps *steps)
{
    return steps->editor->document ? steps->editor->document->history : NULL;
}

static gboolean describe(void *data)
{
    Steps *steps = data;
    History *history = history_of(steps);
    steps->describing = 0;
    if (history && steps->undescribed < history->steps->len)
        history_describe(history, steps->undescribed);
    gtk_widget_queue_draw(steps->canvas);
    return G_SOURCE_REMOVE;
}

/* Only those in sight are described, and one at a time, so that a long history opens at once. */
static void describe_soon(Steps *steps, guint step)
{
    if (steps->describing)
        return;
    steps->undescribed = step;
    steps->describing = g_idle_add(describe, steps);
}

static void draw_step(const Steps *steps, cairo_t *cr, guint index, double top)
{
    const History *history = history_of(steps);
    const Step *step = &g_array_index(history->steps, Step, index);
    const double width = canvas_size(steps->canvas).x, room = width - NUMBER_END - 12;
    const double y = top + (step->detail ? 1 : 1 + LINE / 2.0);
    g_autofree char *number = g_strdup_printf("%u", index);
    ink_grey(cr, GREY_RULE);
    if (index == history->current)
        ink_fill(cr, 0, top, width, ROW);
    ink_grey(cr, index == history->current ? GREY_TEXT : GREY_DIM);
    ink_text(cr, steps->canvas, number, (mt_point){NUMBER_END, y}, 1, 2 * NUMBER_END);
    if (step->detail)
        ink_text(cr, steps->canvas, step->detail, (mt_point){NUMBER_END + 8, y + LINE}, 0, room);
    ink_grey(cr, index > history->current    ? GREY_DIM
                 : index == history->current ? GREY_BRIGHT
                                             : GREY_TEXT);
    ink_text(cr, steps->canvas, step->label, (mt_point){NUMBER_END + 8, y}, 0, room);
    g_autofree char *words = g_strjoin(": ", step->label, step->detail, NULL);
    if (index == history->current)
        announce(steps->canvas, words);
}

static void draw(void *data, cairo_t *cr)
{
    Steps *steps = data;
    History *history = history_of(steps);
    GdkRectangle dirty;
    if (!history || !gdk_cairo_get_clip_rectangle(cr, &dirty))
        return;
    /* A second frame for this one would make the new picture wait for the frame after. */
    if (!g_array_index(history->steps, Step, history->current).is_described)
        history_describe(history, history->current);
    for (int row = MAX(dirty.y / ROW, 0);
         row * ROW < dirty.y + dirty.height && row < (int)history->steps->len; row++) {
        const guint step = history->steps->len - 1 - row;
        if (!g_array_index(history->steps, Step, step).is_described)
            describe_soon(steps, step);
        draw_step(steps, cr, step, row * ROW);
    }
}

/* A second time ends the comparison. */
static void compare_with(const Editor *editor, guint step)
{
    const History *history = editor->document->history;
    Preview *preview = editor->preview;
    g_autofree char *title =
        g_strdup_printf("%u  %s", step, g_array_index(history->steps, Step, step).label);
    const gboolean ends = preview->shows_before && g_strcmp0(title, preview->reference_title) == 0;
    g_autoptr(GError) error = NULL;
    preview_compare_with(preview, ends ? NULL : history_edit_at(history, step, &error), title);
    notices_report(editor->notices, error);
}

static void press(void *data, const Pointer *pointer)
{
    const Steps *steps = data;
    const History *history = history_of(steps);
    const guint row = (guint)(pointer->at.y / ROW);
    if (!history || row >= history->steps->len || pointer->clicks > 1)
        return;
    if (pointer->button == GDK_BUTTON_SECONDARY)
        compare_with(steps->editor, history->steps->len - 1 - row);
    else
        document_go_to(steps->editor->document, history->steps->len - 1 - row);
}

/* The whole of a text that the row may have cut short. */
static gboolean give_tip(const Steps *steps, int x G_GNUC_UNUSED, int y,
                         gboolean by_keyboard G_GNUC_UNUSED, GtkTooltip *tip)
{
    const History *history = history_of(steps);
    const int index = history ? (int)history->steps->len - 1 - MAX(y, 0) / ROW : -1;
    const char *detail = index >= 0 ? g_array_index(history->steps, Step, index).detail : NULL;
    g_autofree char *text = g_strjoin("\n", "Right-click to compare with this step", detail, NULL);
    gtk_tooltip_set_text(tip, text);
    return index >= 0;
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

static void steps_free(void *steps)
{
    g_clear_handle_id(&((Steps *)steps)->describing, g_source_remove);
    g_free(steps);
}

GtkWidget *steps_new(Editor *editor)
{
    static const CanvasKind kind = {draw, press, .free = steps_free};
    Steps *steps = g_new(Steps, 1);
    *steps = (Steps){editor, named(canvas_new(&kind, steps, 0), "history")};
    gtk_widget_set_has_tooltip(steps->canvas, TRUE);
    g_signal_connect_swapped(steps->canvas, "query-tooltip", G_CALLBACK(give_tip), steps);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_EDIT, follow, steps, steps->canvas);
    return scroller_new(steps->canvas);
}
