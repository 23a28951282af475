/* Colours that are chosen by eye: in a chooser, or on wheels. */
#include "panels/form.h"
#include "panels/picking.h"
#include "widgets/canvas.h"
#include "widgets/wheel.h"

enum {
    SWATCH_WIDTH = 64,
    SWATCH_HEIGHT = 16,
    WHEELS_IN_A_ROW = 2,
};

/* ---- A chooser ---- */

typedef struct {
    Block *block;
    const mt_param *param;
    GtkWidget *button;
} Swatch;

static GdkRGBA colour_of(const Swatch *swatch)
{
    double rgb[3];
    for (int c = 0; c < 3; c++)
        rgb[c] = CLAMP(mt_param_get(swatch->param, swatch->block->values, c), 0, 1);
    return (GdkRGBA){.red = rgb[0], .green = rgb[1], .blue = rgb[2], .alpha = 1};
}

static void draw_swatch(void *swatch, cairo_t *cr)
{
    const GdkRGBA colour = colour_of(swatch);
    gdk_cairo_set_source_rgba(cr, &colour);
    cairo_paint(cr);
}

static void take_colour(GtkColorChooser *chooser, GParamSpec *unused G_GNUC_UNUSED,
                        const Swatch *swatch)
{
    GdkRGBA colour;
    gtk_color_chooser_get_rgba(chooser, &colour);
    const double rgb[] = {colour.red, colour.green, colour.blue};
    for (int c = 0; c < 3; c++)
        mt_param_put(swatch->param, swatch->block->values, c, rgb[c]);
    block_commit(swatch->block, swatch->param->name);
}

static void show_chooser(Swatch *swatch)
{
    const GdkRGBA colour = colour_of(swatch);
    GtkWidget *chooser = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "name", "colours", "use-alpha",
                                      FALSE, "rgba", &colour, "margin", 6, NULL);
    g_signal_connect(chooser, "notify::rgba", G_CALLBACK(take_colour), swatch);
    popover_show(swatch->button, chooser);
}

GtkWidget *colour_new(Block *block, const mt_control *row)
{
    static const CanvasKind kind = {.draw = draw_swatch};
    const mt_param *param = block_field(block, row->field);
    if (!param || mt_param_count(param) < 3)
        return NULL;
    const char *label = row->title ? row->title : param->label;
    g_autofree char *name = g_strconcat(block->info->name, ".", param->name, NULL);
    GtkWidget *line = row_new("choice");
    Swatch *swatch = keep_with(line, g_new(Swatch, 1), g_free);
    GtkWidget *canvas = canvas_new(&kind, swatch, SWATCH_HEIGHT);
    gtk_widget_set_size_request(canvas, SWATCH_WIDTH, SWATCH_HEIGHT);
    add_wide(line, label_new(label, NULL));
    *swatch = (Swatch){.block = block,
                       .param = param,
                       .button = add(line, g_object_new(GTK_TYPE_BUTTON, "name", name, "child",
                                                        canvas, "focus-on-click", FALSE, NULL))};
    announce(swatch->button, label);
    g_signal_connect_swapped(swatch->button, "clicked", G_CALLBACK(show_chooser), swatch);
    hub_listen(block->editor->hub, EVENT_EDIT, (Listener)gtk_widget_queue_draw, canvas, canvas);
    return with_dropper(line, block, param, -1);
}

/* ---- Wheels ---- */

/* A hue and a strength, or else a* and b*. The ends of their sliders are the wheel's. */
typedef struct {
    Block *block;
    const mt_param *fields[2];
    gboolean is_polar;
} Tint;

static double reach_of(const Tint *tint, int which)
{
    const mt_param *param = tint->fields[which];
    return param->slider.min < param->slider.max ? param->slider.max : param->range.max;
}

static mt_point get_tint(void *data)
{
    const Tint *tint = data;
    double shares[2];
    for (int i = 0; i < 2; i++)
        shares[i] = mt_param_get(tint->fields[i], tint->block->values, 0) / reach_of(tint, i);
    return tint->is_polar ? turned((mt_point){.x = shares[1]}, 2 * G_PI * shares[0])
                          : (mt_point){shares[0], shares[1]};
}

static void set_tint(void *data, mt_point place)
{
    const Tint *tint = data;
    const double shares[] = {tint->is_polar ? fmod(angle_of(place) / (2 * G_PI) + 1, 1) : place.x,
                             tint->is_polar ? hypot(place.x, place.y) : place.y};
    for (int i = 0; i < 2; i++)
        mt_param_put(tint->fields[i], tint->block->values, 0, shares[i] * reach_of(tint, i));
    block_commit(tint->block, tint->fields[0]->name);
}

static void reset_tint(void *data)
{
    const Tint *tint = data;
    for (int i = 0; i < 2; i++)
        mt_param_put(tint->fields[i], tint->block->values, 0,
                     mt_param_get(tint->fields[i], tint->block->defaults, 0));
    block_commit(tint->block, tint->fields[0]->name);
}

GtkWidget *wheels_new(Block *block, const mt_control *row)
{
    GtkWidget *column = column_new(NULL), *line = NULL;
    const char *const *fields = row->fields;
    for (int i = 0; fields && fields[0] && fields[1] && row->names && row->names[i];
         i++, fields += 2) {
        const Tint tint = {.block = block,
                           .fields = {block_field(block, fields[0]), block_field(block, fields[1])},
                           .is_polar = row->axis != MT_GRAPH_OPPONENTS};
        if (!tint.fields[0] || !tint.fields[1])
            break;
        if (i % WHEELS_IN_A_ROW == 0)
            line = add(column, row_new(NULL));
        g_autofree char *name = g_strconcat(block->info->name, ".wheel ", row->names[i], NULL);
        const Wheel wheel = {.name = name,
                             .label = row->names[i],
                             .hues =
                                 row->axis == MT_GRAPH_HSL_HUES ? &ramp_of_hues : &ramp_of_lch_hues,
                             .get = get_tint,
                             .set = set_tint,
                             .reset = reset_tint,
                             .data = keep_with(column, g_memdup2(&tint, sizeof tint), g_free)};
        add_wide(line, wheel_new(block->editor->hub, &wheel));
    }
    return column;
}
