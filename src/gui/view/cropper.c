#include "view/cropper.h"

#include "widgets/ink.h"

enum {
    REACH = 14,
    ARM = 18,
};
#define SMALLEST 0.02

static const Viewport *viewport_of(const Cropper *cropper)
{
    return &cropper->tool.editor->preview->viewport;
}

static double picture_aspect(const Cropper *cropper)
{
    return (double)viewport_of(cropper)->full_width / viewport_of(cropper)->full_height;
}

mt_crop cropper_get(const Cropper *cropper)
{
    return cropper->block->info->roles.crop->get(cropper->block->values);
}

static void put_crop(Cropper *cropper, const mt_crop *crop)
{
    cropper->block->info->roles.crop->set(cropper->block->values, crop);
}

void cropper_set_aspect(Cropper *cropper, mt_aspect aspect)
{
    mt_crop crop = {.edges = cropper_get(cropper).edges, .aspect = aspect};
    mt_crop_fit(&crop, picture_aspect(cropper));
    put_crop(cropper, &crop);
    block_commit(cropper->block, NULL);
}

/* The top left corner for an `end` of 0, and the bottom right one for 1. */
static mt_point corner_in_view(const Cropper *cropper, int end)
{
    const mt_edges e = cropper_get(cropper).edges;
    return viewport_from_share(viewport_of(cropper),
                               end ? (mt_point){e.right, e.bottom} : (mt_point){e.left, e.top});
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
    const mt_edges edges = cropper_get(cropper).edges;
    cropper->is_new = FALSE;
    for (int a = 0; a < 2; a++) {
        const double nearest = MIN(inside[a][0], inside[a][1]);
        cropper->held[a] = nearest > REACH ? 0 : inside[a][0] < inside[a][1] ? -1 : 1;
        cropper->is_new |= nearest < -REACH;
    }
    /* A frame that fills the picture cannot move, so a drag in it draws another. */
    cropper->is_new |= !cropper->held[0] && !cropper->held[1] && edges.right - edges.left == 1 &&
                       edges.bottom - edges.top == 1;
    return cropper->is_new ? "crosshair" : cursors[cropper->held[1] + 1][cropper->held[0] + 1];
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Cropper *cropper = (Cropper *)tool;
    if (pointer->button != GDK_BUTTON_PRIMARY)
        return FALSE;
    hover(tool, pointer);
    cropper->before = cropper_get(cropper).edges;
    cropper->grabbed = pointer->at;
    cropper->has_moved = FALSE;
    if (pointer->clicks == 2)
        editor_focus(tool->editor, NULL);
    return TRUE;
}

/* Along one axis of a new frame, whose drag began at `start`. */
static mt_crop_span span_of_new_frame(double start, double moved)
{
    const int direction = moved < 0 ? -1 : 1;
    const double anchor = CLAMP(start, SMALLEST * (direction < 0), 1 - SMALLEST * (direction > 0));
    return (mt_crop_span){.anchor = anchor,
                          .length = MAX((start + moved - anchor) * direction, SMALLEST),
                          .direction = direction};
}

/* Along one axis of a frame that lay between `first` and `last`. */
static mt_crop_span span_of_held_frame(const Cropper *cropper, int axis, double first, double last,
                                       double moved)
{
    const int held = cropper->held[axis];
    const gboolean moves_whole = !cropper->held[0] && !cropper->held[1];
    const double middle = (first + last) / 2 + (moves_whole ? moved : 0);
    return (mt_crop_span){.anchor = held > 0   ? first
                                    : held < 0 ? last
                                               : middle,
                          .length = MAX(last - first + held * moved, SMALLEST),
                          .direction = held};
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Cropper *cropper = (Cropper *)tool;
    cropper->has_moved |= distance(pointer->at, cropper->grabbed) > 3;
    if (!cropper->has_moved)
        return;
    const mt_point from = viewport_to_share(viewport_of(cropper), cropper->grabbed);
    const mt_point moved = minus(viewport_to_share(viewport_of(cropper), pointer->at), from);
    const mt_edges e = cropper->before;
    mt_crop crop = cropper_get(cropper);
    if (cropper->is_new)
        mt_crop_place(&crop, picture_aspect(cropper), span_of_new_frame(from.x, moved.x),
                      span_of_new_frame(from.y, moved.y));
    else
        mt_crop_place(&crop, picture_aspect(cropper),
                      span_of_held_frame(cropper, 0, e.left, e.right, moved.x),
                      span_of_held_frame(cropper, 1, e.top, e.bottom, moved.y));
    put_crop(cropper, &crop);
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
    Cropper *cropper = g_new(Cropper, 1);
    *cropper = (Cropper){
        {&kind, block->editor, "Drag the frame    Right-drag: straighten by a line    Enter: done"},
        block};
    tool_take_up(&cropper->tool, owner, MT_TRAIT_DEPENDS_ON_CROP);
    return cropper;
}
