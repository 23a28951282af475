#include "view/cropper.h"

#include "widgets/ink.h"

enum {
    REACH = 14,
    ARM = 18,
};
#define SMALLEST 0.02

/* A frame is its two edges along each axis, as shares of the picture. */
static const char *const edge_fields[2][2] = {{"cx", "cw"}, {"cy", "ch"}};

static const Viewport *viewport_of(const Cropper *cropper)
{
    return &cropper->tool.editor->preview->viewport;
}

static void read_frame(const Cropper *cropper, double frame[2][2])
{
    for (int i = 0; i < 4; i++)
        frame[i / 2][i % 2] = block_get(cropper->block, edge_fields[i / 2][i % 2]);
}

static void write_frame(Cropper *cropper, double frame[2][2])
{
    for (int i = 0; i < 4; i++)
        block_put(cropper->block, edge_fields[i / 2][i % 2], CLAMP(frame[i / 2][i % 2], 0, 1));
}

static mt_point corner_in_view(const Cropper *cropper, int end)
{
    double frame[2][2];
    read_frame(cropper, frame);
    return viewport_from_share(viewport_of(cropper), (mt_point){frame[0][end], frame[1][end]});
}

/* The frame's width over its height, both in shares; 0 if it is free. The long side lies as the
 * picture's does, unless ratio_d is negative. */
static double wanted_shape(const Cropper *cropper)
{
    const double n = block_get(cropper->block, "ratio_n"), d = block_get(cropper->block, "ratio_d");
    const double own = (double)viewport_of(cropper)->full_width / viewport_of(cropper)->full_height;
    if (n < 0 || d == 0)
        return 0;
    const double ratio = n == 0 ? own : fabs(d) / n, longer = MAX(ratio, 1 / ratio);
    return ((own >= 1) == (d > 0) ? longer : 1 / longer) / own;
}

/* Lays a length along an axis: from `anchor` in the direction `side`, or else about it. */
static void lay(double edges[2], double anchor, int side, double length)
{
    edges[0] = side > 0   ? anchor
               : side < 0 ? anchor - length
                          : CLAMP(anchor - length / 2, 0, 1 - length);
    edges[1] = edges[0] + length;
}

static void lay_frame(Cropper *cropper, const double anchor[2], const int side[2], double length[2])
{
    const double shape = wanted_shape(cropper);
    double room[2], frame[2][2];
    for (int a = 0; a < 2; a++)
        room[a] = side[a] > 0 ? 1 - anchor[a] : side[a] < 0 ? anchor[a] : 1;
    if (shape > 0) {
        const double wanted = !side[0]   ? length[1] * shape
                              : !side[1] ? length[0]
                                         : MAX(length[0], length[1] * shape);
        length[0] = fmin(wanted, fmin(room[0], room[1] * shape));
        length[1] = length[0] / shape;
    }
    for (int a = 0; a < 2; a++)
        lay(frame[a], anchor[a], side[a], MIN(length[a], room[a]));
    write_frame(cropper, frame);
}

void cropper_fit(Cropper *cropper)
{
    double f[2][2];
    read_frame(cropper, f);
    const double width = f[0][1] - f[0][0], height = f[1][1] - f[1][0],
                 shape = wanted_shape(cropper);
    const gboolean is_largest = MAX(width, height) > 0.999;
    if (shape > 0)
        lay_frame(cropper, (double[]){f[0][0] + width / 2, f[1][0] + height / 2}, (int[]){0, 0},
                  (double[]){0, is_largest ? 1 : sqrt(width * height / shape)});
}

/* ---- Input ---- */

static const char *hover(Tool *tool, const Pointer *pointer)
{
    static const char *const cursors[3][3] = {{"nw-resize", "n-resize", "ne-resize"},
                                              {"w-resize", "move", "e-resize"},
                                              {"sw-resize", "s-resize", "se-resize"}};
    Cropper *cropper = (Cropper *)tool;
    const mt_point first = minus(pointer->at, corner_in_view(cropper, 0));
    const mt_point last = minus(corner_in_view(cropper, 1), pointer->at);
    const double inside[2][2] = {{first.x, last.x}, {first.y, last.y}};
    double frame[2][2];
    read_frame(cropper, frame);
    cropper->is_new = FALSE;
    for (int a = 0; a < 2; a++) {
        const double nearest = MIN(inside[a][0], inside[a][1]);
        cropper->held[a] = nearest > REACH ? 0 : inside[a][0] < inside[a][1] ? -1 : 1;
        cropper->is_new |= nearest < -REACH;
    }
    /* A frame that fills the picture cannot move, so a drag in it draws another. */
    cropper->is_new |= !cropper->held[0] && !cropper->held[1] && frame[0][1] - frame[0][0] == 1 &&
                       frame[1][1] - frame[1][0] == 1;
    return cropper->is_new ? "crosshair" : cursors[cropper->held[1] + 1][cropper->held[0] + 1];
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Cropper *cropper = (Cropper *)tool;
    if (pointer->button != GDK_BUTTON_PRIMARY)
        return FALSE;
    hover(tool, pointer);
    read_frame(cropper, cropper->before);
    cropper->grabbed = pointer->at;
    cropper->has_moved = FALSE;
    if (pointer->clicks == 2)
        editor_focus(tool->editor, NULL);
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Cropper *cropper = (Cropper *)tool;
    cropper->has_moved |= distance(pointer->at, cropper->grabbed) > 3;
    if (!cropper->has_moved)
        return;
    const mt_point from = viewport_to_share(viewport_of(cropper), cropper->grabbed);
    const mt_point to = viewport_to_share(viewport_of(cropper), pointer->at);
    const double start[] = {from.x, from.y}, moved[] = {to.x - from.x, to.y - from.y};
    const gboolean is_shifted = !cropper->held[0] && !cropper->held[1];
    double anchor[2], length[2];
    int side[2];
    for (int a = 0; a < 2; a++) {
        const double *edges = cropper->before[a];
        if (cropper->is_new) {
            side[a] = moved[a] < 0 ? -1 : 1;
            anchor[a] = CLAMP(start[a], SMALLEST * (side[a] < 0), 1 - SMALLEST * (side[a] > 0));
            length[a] = (start[a] + moved[a] - anchor[a]) * side[a];
        } else {
            side[a] = cropper->held[a];
            anchor[a] =
                side[a] ? edges[side[a] < 0] : (edges[0] + edges[1]) / 2 + is_shifted * moved[a];
            length[a] = edges[1] - edges[0] + side[a] * moved[a];
        }
        length[a] = MAX(length[a], SMALLEST);
    }
    lay_frame(cropper, anchor, side, length);
}

static void release(Tool *tool, const Pointer *pointer G_GNUC_UNUSED)
{
    if (((Cropper *)tool)->has_moved)
        block_commit(((Cropper *)tool)->block, NULL);
}

static gboolean key(Tool *tool, guint pressed)
{
    const gboolean ends =
        pressed == GDK_KEY_Return || pressed == GDK_KEY_KP_Enter || pressed == GDK_KEY_Escape;
    if (ends)
        editor_focus(tool->editor, NULL);
    return ends;
}

/* ---- Drawing ---- */

static void trace_guides(cairo_t *cr, Guides guides, mt_point first, mt_point last)
{
    static const double shares[][6] = {[GUIDES_THIRDS] = {1 / 3.0, 2 / 3.0},
                                       [GUIDES_GOLDEN] = {0.382, 0.618},
                                       [GUIDES_GRID] = {1 / 6.0, 2 / 6.0, 0.5, 4 / 6.0, 5 / 6.0},
                                       [GUIDES_NONE] = {0}};
    for (const double *share = shares[guides]; *share > 0; share++) {
        const mt_point at = between(first, last, *share);
        const double x = floor(at.x) + 0.5, y = floor(at.y) + 0.5;
        ink_line(cr, (mt_point){x, first.y}, (mt_point){x, last.y});
        ink_line(cr, (mt_point){first.x, y}, (mt_point){last.x, y});
    }
    if (guides == GUIDES_DIAGONALS) {
        ink_line(cr, first, last);
        ink_line(cr, (mt_point){first.x, last.y}, (mt_point){last.x, first.y});
    }
}

static void draw(Tool *tool, cairo_t *cr)
{
    const Cropper *cropper = (Cropper *)tool;
    const Area picture = viewport_picture(viewport_of(cropper));
    const mt_point ends[] = {corner_in_view(cropper, 0), corner_in_view(cropper, 1)};
    const mt_point first = {round(ends[0].x), round(ends[0].y)},
                   last = {round(ends[1].x), round(ends[1].y)};
    cairo_rectangle(cr, picture.x, picture.y, round(picture.width), round(picture.height));
    cairo_rectangle(cr, last.x, first.y, first.x - last.x, last.y - first.y);
    ink_colour(cr, 0x181818, 0.7);
    cairo_fill(cr);

    trace_guides(cr, cropper->guides, first, last);
    ink_colour(cr, 0xffffff, 0.35);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_rectangle(cr, first.x - 0.5, first.y - 0.5, last.x - first.x + 1, last.y - first.y + 1);
    ink_outline(cr, FALSE);
    for (int i = 0; i < 4; i++) {
        const mt_point corner = {i % 2 ? last.x : first.x, i / 2 ? last.y : first.y};
        ink_line(cr, (mt_point){corner.x + (i % 2 ? -ARM : ARM), corner.y}, corner);
        cairo_line_to(cr, corner.x, corner.y + (i / 2 ? -ARM : ARM));
    }
    ink_grey(cr, GREY_BRIGHT);
    cairo_set_line_width(cr, 4);
    cairo_stroke(cr);
}

Cropper *cropper_new(Block *block, GtkWidget *owner)
{
    static const ToolKind kind = {draw, press, drag, release, hover, .key = key};
    static const char *const hidden[] = {"crop", "vignette", "borders", NULL};
    Cropper *cropper = g_new(Cropper, 1);
    *cropper = (Cropper){
        {&kind, block->editor, "Drag the frame, and press Enter to see the result"}, block};
    tool_keep_with(&cropper->tool, owner);
    editor_set_tool(block->editor, &cropper->tool, hidden);
    return cropper;
}
