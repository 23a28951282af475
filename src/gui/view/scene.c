#include "view/scene.h"

#include "widgets/ink.h"
#include "widgets/peaking.h"
#include "widgets/picture.h"

#define BLOWN 0xffff2a2aU
#define BLOCKED 0xff2a5cffU
#define MASK_COLOUR 0xffd820

/* A surface is drawn pixel for pixel where that puts it within a pixel of its place. From twice its
 * size its pixels show as squares, if they are the picture's own. */
static void set_source(cairo_t *cr, const Viewport *v, const Frame *frame, cairo_surface_t *surface)
{
    const Area picture = viewport_picture(v);
    mt_point scale = {picture.width / frame->whole_width, picture.height / frame->whole_height};
    if (fabs(picture.width * v->density - frame->whole_width) < 2)
        scale = (mt_point){1.0 / v->density, 1.0 / v->density};
    const gboolean is_sharp = scale.x * v->density == 1 ||
                              (scale.x * v->density >= 2 && frame->whole_width >= v->full_width);
    cairo_translate(cr, picture.x, picture.y);
    cairo_scale(cr, scale.x, scale.y);
    cairo_set_source_surface(cr, surface, frame->pixels.x, frame->pixels.y);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             is_sharp ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_rectangle(cr, frame->pixels.x, frame->pixels.y, frame->pixels.width,
                    frame->pixels.height);
}

/* Red where a channel is at its limit, and blue where all are black. It is kept with the frame. */
static cairo_surface_t *clipping_of(const Frame *frame)
{
    static const cairo_user_data_key_t key;
    const int top = G_MAXUINT16 - 0x100, bottom = 0x200;
    const mt_pixels *p = &frame->pixels;
    cairo_surface_t *marks = cairo_surface_get_user_data(frame->surface, &key);
    if (marks)
        return marks;
    marks = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, p->width, p->height);
    guint32 *mark = (guint32 *)cairo_image_surface_get_data(marks);
    for (int y = 0; y < p->height && mark; y++)
        for (int x = 0; x < p->width; x++) {
            guint16 rgb[3];
            frame_colour(frame, p->x + x, p->y + y, rgb);
            const int most = MAX(rgb[0], MAX(rgb[1], rgb[2]));
            *mark++ = most >= top ? BLOWN : most <= bottom ? BLOCKED : 0;
        }
    cairo_surface_mark_dirty(marks);
    cairo_surface_set_user_data(frame->surface, &key, marks,
                                (cairo_destroy_func_t)cairo_surface_destroy);
    return marks;
}

static void paint(cairo_t *cr, const Viewport *v, const Frame *frame, cairo_surface_t *surface)
{
    cairo_save(cr);
    set_source(cr, v, frame, surface);
    cairo_clip(cr);
    cairo_pattern_t *pattern = cairo_pattern_reference(cairo_get_source(cr));
    if (frame->layer == LAYER_MASK) {
        cairo_push_group(cr);
        ink_colour(cr, MASK_COLOUR, 1);
        cairo_mask(cr, pattern);
        cairo_pop_group_to_source(cr);
    }
    cairo_paint_with_alpha(cr, frame->layer == LAYER_MASK ? 0.6 : 1);
    cairo_pattern_destroy(pattern);
    cairo_restore(cr);
}

static void draw_frame(const Preview *preview, cairo_t *cr, const Frame *frame)
{
    if (!frame)
        return;
    paint(cr, &preview->viewport, frame, frame->surface);
    if (preview->shows_clipping && frame->layer == LAYER_AFTER)
        paint(cr, &preview->viewport, frame, clipping_of(frame));
    if (preview->shows_peaking && frame->layer != LAYER_MASK)
        paint(cr, &preview->viewport, frame, peaking_of(frame->surface));
}

static void clip_away(cairo_t *cr, const Viewport *v, const Frame *frame)
{
    cairo_rectangle(cr, 0, 0, v->width, v->height);
    cairo_save(cr);
    set_source(cr, v, frame, frame->surface);
    cairo_restore(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_clip(cr);
}

/* The overview stands in for what the detail lacks. */
static void draw_layer(const Preview *preview, cairo_t *cr, Layer layer)
{
    const Frame *detail = preview_detail(preview, layer);
    cairo_save(cr);
    if (detail)
        clip_away(cr, &preview->viewport, detail);
    draw_frame(preview, cr, preview->overviews[layer]);
    cairo_restore(cr);
    draw_frame(preview, cr, detail);
}

static void draw_split(const Preview *preview, GtkWidget *view, cairo_t *cr)
{
    const Viewport *v = &preview->viewport;
    const double x = round(preview->split * v->width);
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, x, v->height);
    cairo_clip(cr);
    draw_layer(preview, cr, LAYER_BEFORE);
    cairo_restore(cr);
    ink_line(cr, (mt_point){x + 0.5, 0}, (mt_point){x + 0.5, v->height});
    ink_outline(cr, FALSE);
    ink_disc(cr, (mt_point){x + 0.5, v->height / 2.0}, 7, GREY_BRIGHT);
    ink_caption(cr, view, preview->reference ? preview->reference_title : "before",
                (mt_point){x - 8, 8}, 1);
    ink_caption(cr, view, preview->reference ? "now" : "after", (mt_point){x + 9, 8}, 0);
}

/* Until the first frame comes, or for a photo that does not open. */
static void draw_thumbnail(const Preview *preview, cairo_t *cr, cairo_surface_t *thumbnail)
{
    const Viewport *v = &preview->viewport;
    const mt_scaling box = viewport_box(v);
    const double width = (double)box.max_width / v->density,
                 height = (double)box.max_height / v->density;
    const cairo_rectangle_t room = {(v->width - width) / 2, (v->height - height) / 2, width,
                                    height};
    picture_draw(cr, thumbnail, room, v->density, 1);
    if (preview->shows_peaking)
        picture_draw(cr, peaking_of(thumbnail), room, v->density, 1);
}

void scene_draw_picture(const Preview *preview, cairo_t *cr)
{
    draw_layer(preview, cr, LAYER_AFTER);
}

void scene_draw(Editor *editor, GtkWidget *view, cairo_t *cr)
{
    const Preview *preview = editor->preview;
    const Viewport *v = &preview->viewport;
    const gboolean has_frame = preview->overviews[LAYER_AFTER] || preview->details[LAYER_AFTER];
    const gboolean has_failed = editor->notices->of[NOTICE_PICTURE].text != NULL;
    cairo_surface_t *thumbnail =
        editor->path && !has_frame && !has_failed
            ? thumbnails_get(editor->thumbnails, editor->current, THUMBNAIL_LARGE)
            : NULL;
    ink_grey(cr, GREY_SURROUND);
    cairo_paint(cr);
    if (editor_why_empty(editor))
        ink_caption(cr, view, editor_why_empty(editor), (mt_point){v->width / 2.0, v->height / 2.0},
                    0.5);
    if (thumbnail)
        draw_thumbnail(preview, cr, thumbnail);
    if (preview->embedded) {
        draw_thumbnail(preview, cr, preview->embedded);
        ink_caption(cr, view, "the camera's preview", (mt_point){8, 8}, 0);
    }
    if (!has_frame || has_failed)
        return;
    draw_layer(preview, cr, LAYER_AFTER);
    draw_layer(preview, cr, LAYER_PROOF);
    draw_layer(preview, cr, LAYER_MASK);
    if (preview->shows_before)
        draw_split(preview, view, cr);
    if (preview->has_pick) {
        const mt_point at = viewport_from_share(v, preview->pick);
        cairo_arc(cr, at.x, at.y, 6, 0, 2 * G_PI);
        ink_outline(cr, TRUE);
    }
}
