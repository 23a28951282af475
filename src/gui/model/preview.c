#include "model/preview.h"

#include <gdk/gdk.h>
#include <math.h>

#include "model/framing.h"
#include "shoot/small_picture.h"

Preview *preview_new(Notices *notices, mt_context *context, Renderer *renderer)
{
    const Preview preview = {
        .viewport = {.density = 1, .centre = {0.5, 0.5}},
        .split = 0.5,
        .notices = notices,
        .context = context,
        .renderer = renderer,
    };
    return g_memdup2(&preview, sizeof preview);
}

static void drop_layer(Preview *preview, Layer layer)
{
    g_clear_pointer(&preview->edits[layer], mt_edit_free);
    g_clear_pointer(&preview->overviews[layer], frame_unref);
    g_clear_pointer(&preview->details[layer], frame_unref);
}

static void drop_reference(Preview *preview)
{
    g_clear_pointer(&preview->reference, mt_edit_free);
    g_clear_pointer(&preview->reference_title, g_free);
}

static void drop_photo(Preview *preview)
{
    drop_reference(preview);
    for (int layer = 0; layer < LAYERS; layer++)
        drop_layer(preview, layer);
    g_clear_pointer(&preview->geometry, mt_pipe_free);
    g_clear_pointer(&preview->warnings, g_free);
    g_cancellable_cancel(preview->reading_embedded);
    g_clear_object(&preview->reading_embedded);
    g_clear_pointer(&preview->embedded, cairo_surface_destroy);
    g_clear_pointer(&preview->path, g_free);
    preview->photo = NULL;
}

void preview_free(Preview *preview)
{
    drop_photo(preview);
    renderer_free(preview->renderer);
    g_bytes_unref(preview->display_profile);
    g_bytes_unref(preview->proof.profile);
    g_free(preview->focus);
    g_free(preview);
}

/* ---- The camera's own picture ---- */

static void read_embedded(GTask *task, void *source G_GNUC_UNUSED, void *path,
                          GCancellable *cancellable G_GNUC_UNUSED)
{
    const int side = 2560; /* enough for the view on most screens */
    g_autoptr(GdkPixbuf) picture = small_picture_read_embedded(path, side);
    g_task_return_pointer(task,
                          picture ? gdk_cairo_surface_create_from_pixbuf(picture, 1, NULL) : NULL,
                          (GDestroyNotify)cairo_surface_destroy);
}

/* A task that was cancelled gives nothing, and its preview may be gone. */
static void take_embedded(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    cairo_surface_t *picture = g_task_propagate_pointer(G_TASK(result), NULL);
    Preview *preview = data;
    if (picture) {
        preview->embedded = picture;
        hub_tell(preview->notices->hub, EVENT_THUMBNAIL);
    }
}

static void ask_for_embedded(Preview *preview)
{
    preview->reading_embedded = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, preview->reading_embedded, take_embedded, preview);
    g_task_set_task_data(task, g_strdup(preview->path), g_free);
    g_task_run_in_thread(task, read_embedded);
}

/* ---- Results ---- */

static void take_photo(const mt_photo *photo, const GError *error, void *data)
{
    Preview *preview = data;
    preview->photo = photo;
    if (photo) {
        preview->viewport.full_width = mt_photo_get_info(photo)->width;
        preview->viewport.full_height = mt_photo_get_info(photo)->height;
    } else {
        ask_for_embedded(preview);
    }
    preview->on_photo(photo, error, preview->photo_data);
}

void preview_open(Preview *preview, const char *path, PhotoFunc func, void *data)
{
    drop_photo(preview);
    preview->path = g_strdup(path);
    preview->on_photo = func;
    preview->photo_data = data;
    renderer_open(preview->renderer, path, take_photo, preview);
}

/* Warnings that the user has put away stay away until they change. */
static void warn(Preview *preview, const char *warnings)
{
    if (g_strcmp0(warnings, preview->warnings) == 0)
        return;
    g_free(preview->warnings);
    preview->warnings = g_strdup(warnings);
    if (*warnings)
        notices_say(preview->notices, NOTICE_INCOMPLETE, "This is not the whole edit: %s",
                    warnings);
    else
        notices_clear(preview->notices, NOTICE_INCOMPLETE);
}

static void take_frame(Frame *frame, const char *warnings, const GError *error, void *data)
{
    Preview *preview = data;
    Viewport *viewport = &preview->viewport;
    Event events = EVENT_FRAME;
    if (error)
        notices_say(preview->notices, NOTICE_PICTURE, "The picture cannot be developed: %s",
                    error->message);
    if (!frame || !preview->edits[frame->layer])
        return;
    Frame **kept = &(frame->is_detail ? preview->details : preview->overviews)[frame->layer];
    g_clear_pointer(kept, frame_unref);
    *kept = frame_ref(frame);
    if (frame->layer == LAYER_AFTER) {
        if (viewport->full_width != frame->extent.full_width ||
            viewport->full_height != frame->extent.full_height)
            events |= EVENT_VIEW;
        viewport->full_width = frame->extent.full_width;
        viewport->full_height = frame->extent.full_height;
        notices_clear(preview->notices, NOTICE_PICTURE);
        if (!frame->is_detail)
            warn(preview, warnings);
    }
    hub_tell(preview->notices->hub, events);
}

/* ---- Requests ---- */

static mt_edit *edit_to_proof(const Preview *preview, const mt_edit *after)
{
    if (!preview_is_proof(preview) || !preview->proof.profile)
        return NULL;
    mt_edit *wide = mt_edit_copy(after, preview->context);
    mt_edit_override_profile(wide, MT_OUTPUT_TYPE, PROOF_SOURCE, NULL);
    return wide;
}

/* It is cropped and turned like `after`, so that the halves of a split view line up. */
static mt_edit *edit_before(const Preview *preview, const mt_edit *after)
{
    mt_edit *before = preview->reference ? mt_edit_copy(preview->reference, preview->context)
                                         : mt_edit_new(preview->context, preview->photo, NULL);
    if (before) {
        leave_out(before, MT_TRAIT_FRAMING);
        mt_edit_copy_framing(before, after);
    }
    return before;
}

static gboolean has_mask(const mt_edit *edit, const char *address)
{
    mt_blend_params blend;
    return address && mt_edit_is_enabled(edit, address) &&
           mt_edit_get_blend(edit, address, &blend, NULL) && blend.mask_mode > MT_MASK_UNIFORM;
}

/* Takes over the edit. */
static void set_layer(Preview *preview, Layer layer, mt_edit *edit, gboolean is_new)
{
    mt_edit *last = preview->edits[layer];
    if (!edit) {
        drop_layer(preview, layer);
        return;
    }
    preview->versions[layer] += is_new || !last || !mt_edit_equal(last, edit);
    preview->edits[layer] = edit;
    g_clear_pointer(&last, mt_edit_free);
}

static gboolean needs_detail(const Viewport *viewport)
{
    return viewport->zoom > 0 && viewport_fitting_zoom(viewport) < MIN(viewport->zoom, 1);
}

static mt_scaling detail_scaling(const Viewport *viewport)
{
    const int width = viewport->zoom < 1 ? (int)lround(viewport->zoom * viewport->full_width) : 0;
    return (mt_scaling){width, .draft = TRUE};
}

static void request(Preview *preview)
{
    const Viewport *viewport = &preview->viewport;
    Request wanted = {.focus = preview->focus,
                      .display_profile = preview->display_profile,
                      .proof = preview->proof,
                      .overview = viewport_box(viewport),
                      .detail = detail_scaling(viewport),
                      .region = needs_detail(viewport) ? viewport_visible(viewport) : (Area){0}};
    for (int layer = 0; layer < LAYERS; layer++) {
        wanted.edits[layer] = preview->edits[layer];
        wanted.versions[layer] = preview->versions[layer];
    }
    if (viewport->width > 0)
        renderer_request(preview->renderer, &wanted, take_frame, preview);
}

/* A new focus is rendered although the picture stays, so that its input is held by the time that
 * one of its sliders moves. */
void preview_show(Preview *preview, const mt_edit *edit, const char *focus, mt_trait hidden)
{
    const gboolean has_new_focus = g_strcmp0(focus, preview->focus) != 0;
    g_free(preview->focus);
    preview->focus = g_strdup(focus);
    mt_edit *after = mt_edit_copy(edit, preview->context);
    if (hidden)
        leave_out(after, hidden);
    const gboolean shows_mask = preview->shows_mask && has_mask(after, focus);
    set_layer(preview, LAYER_AFTER, after, has_new_focus);
    set_layer(preview, LAYER_BEFORE, preview->shows_before ? edit_before(preview, after) : NULL,
              FALSE);
    set_layer(preview, LAYER_MASK, shows_mask ? mt_edit_copy(after, preview->context) : NULL,
              has_new_focus);
    set_layer(preview, LAYER_PROOF, edit_to_proof(preview, after),
              has_new_focus || preview->proof.marks_gamut != preview->shows_gamut);
    preview->proof.marks_gamut = preview->shows_gamut;
    request(preview);
}

void preview_compare_with(Preview *preview, const mt_edit *edit, const char *title)
{
    drop_reference(preview);
    preview->shows_before = edit != NULL;
    if (edit) {
        preview->reference = mt_edit_copy(edit, preview->context);
        preview->reference_title = g_strdup(title);
    }
    hub_tell(preview->notices->hub, EVENT_VIEW);
}

void preview_set_display_profile(Preview *preview, GBytes *profile)
{
    g_bytes_unref(preview->display_profile);
    preview->display_profile = profile ? g_bytes_ref(profile) : NULL;
    for (int layer = 0; layer < LAYERS; layer++)
        preview->versions[layer]++;
    hub_tell(preview->notices->hub, EVENT_VIEW);
}

void preview_set_proof_profile(Preview *preview, GBytes *profile)
{
    g_bytes_unref(preview->proof.profile);
    preview->proof.profile = g_bytes_ref(profile);
    preview->versions[LAYER_PROOF]++;
}

/* ---- Questions ---- */

gboolean preview_is_proof(const Preview *preview)
{
    return preview->shows_proof || preview->shows_gamut;
}

const Frame *preview_detail(const Preview *preview, Layer layer)
{
    const Frame *detail = preview->details[layer], *overview = preview->overviews[layer];
    return detail && needs_detail(&preview->viewport) &&
                   (!overview || detail->version >= overview->version)
               ? detail
               : NULL;
}

gboolean preview_is_current(const Preview *preview)
{
    const Viewport *viewport = &preview->viewport;
    const gboolean is_zoomed = needs_detail(viewport);
    for (int layer = 0; layer < LAYERS; layer++) {
        const Frame *frame = (is_zoomed ? preview->details : preview->overviews)[layer];
        if (preview->edits[layer] && (!frame || frame->version != preview->versions[layer]))
            return FALSE;
        if (preview->edits[layer] && is_zoomed &&
            fabs(frame->whole_width - MIN(viewport->zoom, 1) * viewport->full_width) > 1)
            return FALSE;
    }
    return preview->edits[LAYER_AFTER] != NULL;
}

const mt_pipe *preview_geometry(Preview *preview)
{
    const mt_edit *edit = preview->edits[LAYER_AFTER];
    if (!edit || (preview->geometry && preview->geometry_version == preview->versions[LAYER_AFTER]))
        return preview->geometry;
    if (!preview->geometry)
        preview->geometry = mt_pipe_new_following(preview->context, preview->photo);
    const mt_view view = {{.early = TRUE}, .kind = MT_VIEW_GEOMETRY};
    if (!mt_pipe_update(preview->geometry, edit, &view, NULL))
        g_clear_pointer(&preview->geometry, mt_pipe_free);
    preview->geometry_version = preview->versions[LAYER_AFTER];
    return preview->geometry;
}
