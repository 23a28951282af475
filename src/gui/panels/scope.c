#include "panels/scope.h"

#include "model/display.h"
#include "panels/proofing.h"
#include "panels/vectorscope.h"
#include "view/pickers.h"
#include "widgets/buttons.h"
#include "widgets/ink.h"

enum {
    HEIGHT = 128,
    LEVELS = 128,
    COLUMNS = 160,
    SAMPLED_ROWS = 200,
};

static const guint32 channel_colours[] = {0xb83020, 0x189028,
                                          0x2848c0}; /* their sum is light grey */

typedef enum {
    HISTOGRAM,
    WAVEFORM,
    VECTORSCOPE,
} ScopeKind;

typedef struct {
    Editor *editor;
    GtkWidget *plot, *reading;
    ScopeKind kind;
} Scope;

typedef struct {
    guint16 of[COLUMNS][LEVELS][3];
    int in_a_column;
} Counts;

static Counts *count(const Frame *frame)
{
    const int across = 2 * COLUMNS;
    Counts *counts = g_new0(Counts, 1);
    counts->in_a_column = 2 * SAMPLED_ROWS;
    for (int row = 0; row < SAMPLED_ROWS; row++)
        for (int i = 0; i < across; i++) {
            guint16 rgb[3];
            frame_colour(frame, i * frame->whole_width / across,
                         row * frame->whole_height / SAMPLED_ROWS, rgb);
            for (int c = 0; c < 3; c++)
                counts->of[i / 2][rgb[c] * LEVELS >> 16][c]++;
        }
    return counts;
}

/* The ends may tower over the rest, so they do not set the scale. */
static void draw_histogram(cairo_t *cr, const Counts *counts, mt_point size)
{
    double heights[LEVELS][3] = {0}, highest = 1;
    for (int level = 0; level < LEVELS; level++)
        for (int c = 0; c < 3; c++) {
            for (int column = 0; column < COLUMNS; column++)
                heights[level][c] += counts->of[column][level][c];
            heights[level][c] = sqrt(heights[level][c]);
            if (level > 0 && level < LEVELS - 1)
                highest = MAX(highest, heights[level][c]);
        }
    for (int c = 0; c < 3; c++) {
        cairo_move_to(cr, 0, size.y);
        for (int level = 0; level < LEVELS; level++)
            cairo_line_to(cr, level * size.x / (LEVELS - 1),
                          size.y * (1 - 0.95 * heights[level][c] / highest));
        cairo_line_to(cr, size.x, size.y);
        ink_colour(cr, channel_colours[c], 0.6);
        cairo_fill(cr);
    }
}

static void draw_waveform(cairo_t *cr, const Counts *counts, mt_point size)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, COLUMNS, LEVELS);
    guint32 *pixel = (guint32 *)cairo_image_surface_get_data(image);
    const int half_bright = counts->in_a_column / 50;
    for (int level = LEVELS - 1; level >= 0; level--)
        for (int column = 0; column < COLUMNS; column++, pixel++)
            for (int c = 0; c < 3; c++) {
                const guint32 n = counts->of[column][level][c];
                *pixel = *pixel << 8 | 220 * n / (n + half_bright);
            }
    cairo_surface_mark_dirty(image);
    cairo_scale(cr, size.x / COLUMNS, size.y / LEVELS);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

static void draw_plot(void *data, cairo_t *cr)
{
    const Scope *scope = data;
    const Frame *frame = scope->editor->preview->overviews[LAYER_AFTER];
    const mt_point size = canvas_size(scope->plot);
    ink_grey(cr, GREY_WELL);
    cairo_paint(cr);
    if (scope->kind == VECTORSCOPE) {
        vectorscope_draw(cr, frame, size);
        return;
    }
    ink_grey(cr, GREY_PANEL);
    for (int i = 1; i < 4; i++)
        if (scope->kind == WAVEFORM)
            ink_fill(cr, 0, round(i * size.y / 4), size.x, 1);
        else
            ink_fill(cr, round(i * size.x / 4), 0, 1, size.y);
    g_autofree Counts *counts = frame ? count(frame) : NULL;
    cairo_set_operator(cr, CAIRO_OPERATOR_ADD);
    if (counts)
        (scope->kind == WAVEFORM ? draw_waveform : draw_histogram)(cr, counts, size);
}

static void show_kind(void *data, int kind)
{
    Scope *scope = data;
    scope->kind = kind;
    gtk_widget_queue_draw(scope->plot);
    hub_tell(scope->editor->hub, EVENT_FOCUS);
}

static gboolean is_kind(void *scope, int kind)
{
    return ((Scope *)scope)->kind == (ScopeKind)kind;
}

/* ---- The picked colour ---- */

static void follow_pick(void *data)
{
    const Scope *scope = data;
    const Preview *preview = scope->editor->preview;
    const Frame *frames[] = {preview_detail(preview, LAYER_AFTER), preview->overviews[LAYER_AFTER]};
    guint16 rgb[3];
    gtk_widget_set_visible(scope->reading, preview->has_pick);
    for (int i = 0; i < 2 && preview->has_pick; i++)
        if (frames[i] && frame_sample(frames[i], preview->pick, rgb)) {
            const cmsCIELab lab = display_lab_of(frames[i], rgb);
            g_autofree char *text =
                g_strdup_printf("RGB %d %d %d      Lab %.1f %.1f %.1f", (rgb[0] + 128) / 257,
                                (rgb[1] + 128) / 257, (rgb[2] + 128) / 257, lab.L, lab.a, lab.b);
            gtk_label_set_text(GTK_LABEL(scope->reading), text);
            return;
        }
}

static gboolean is_picking(void *tool, int unused G_GNUC_UNUSED)
{
    const Editor *editor = ((Tool *)tool)->editor;
    return editor->armed == tool || editor->preview->has_pick;
}

static void toggle_picker(void *tool, int unused)
{
    Editor *editor = ((Tool *)tool)->editor;
    const gboolean was_picking = is_picking(tool, unused);
    editor->preview->has_pick = FALSE;
    editor_arm(editor, was_picking ? NULL : tool);
}

GtkWidget *scope_new(Editor *editor)
{
    static const CanvasKind kind = {draw_plot};
    static const char *const titles[] = {
        [HISTOGRAM] = "histogram", [WAVEFORM] = "waveform", [VECTORSCOPE] = "vectorscope"};
    GtkWidget *column = column_new("scope");
    Scope *scope = keep_with(column, g_new(Scope, 1), g_free);
    *scope = (Scope){editor, add(column, named(canvas_new(&kind, scope, HEIGHT), "scope"))};
    GtkWidget *row = add(column, row_new("tabs"));
    Tool *picker = colour_picker_new(editor);
    tool_keep_with(picker, column);
    for (int i = 0; i < (int)G_N_ELEMENTS(titles); i++)
        add(row, button_new(editor->hub, &(Button){titles[i], NULL, titles[i], NULL, show_kind,
                                                   is_kind, scope, i}));
    add_wide(row, row_new(NULL));
    add(row, button_new(editor->hub, &(Button){"pick", "pick", NULL, "Read a colour in the picture",
                                               toggle_picker, is_picking, picker}));
    scope->reading = add(column, named(label_new("", "reading"), "reading"));
    gtk_widget_set_no_show_all(scope->reading, TRUE);
    add(column, proofing_new(editor));
    hub_listen(editor->hub, EVENT_FRAME, (Listener)gtk_widget_queue_draw, scope->plot, column);
    hub_listen(editor->hub, EVENT_FRAME | EVENT_VIEW, follow_pick, scope, column);
    return column;
}
