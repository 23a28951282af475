/* What the view shows: it asks the renderer for frames, and keeps the latest. After changing one of
 * the view's settings, tell the hub of EVENT_VIEW. */
#pragma once

#include <gio/gio.h>

#include "base/notices.h"
#include "model/renderer.h"

typedef struct {
    /* The view's settings. */
    Viewport viewport;
    gboolean shows_clipping, shows_before, shows_mask, shows_peaking;
    gboolean shows_proof, shows_gamut;
    double split; /* the share of the view's width that shows the picture before */
    gboolean has_pick;
    mt_point pick; /* in the picture */

    mt_edit *reference;    /* what is shown as before, in place of the default edit; or NULL */
    char *reference_title; /* or NULL */
    Frame *overviews[LAYERS], *details[LAYERS];
    cairo_surface_t *embedded; /* the camera's own picture of a photo that does not open, or NULL */

    Notices *notices;
    mt_context *context;
    Renderer *renderer;
    char *path;
    GCancellable *reading_embedded;
    PhotoFunc on_photo;
    void *photo_data;
    const mt_photo *photo;
    mt_edit *edits[LAYERS];
    guint versions[LAYERS];
    char *focus, *warnings;
    GBytes *display_profile;
    ProofSettings proof;
    mt_pipe *geometry;
    guint geometry_version;
} Preview;

/* Takes over the renderer. */
Preview *preview_new(Notices *notices, mt_context *context, Renderer *renderer);
void preview_free(Preview *preview);

void preview_open(Preview *preview, const char *path, PhotoFunc func, void *data);
/* Modules with one of the `hidden` traits are left out. */
void preview_show(Preview *preview, const mt_edit *edit, const char *focus, mt_trait hidden);
/* Splits the view, with a copy of this edit on the left. NULL ends the split, and the next one has
 * the default edit again. */
void preview_compare_with(Preview *preview, const mt_edit *edit, const char *title);
/* NULL is sRGB. */
void preview_set_display_profile(Preview *preview, GBytes *profile);
/* Nothing is proofed until there is one. */
void preview_set_proof_profile(Preview *preview, GBytes *profile);
gboolean preview_is_proof(const Preview *preview);

/* A layer's frame at the view's zoom, unless the overview is of a later edit. Or NULL. */
const Frame *preview_detail(const Preview *preview, Layer layer);
/* Whether the frames have caught up with the edit and the viewport. */
gboolean preview_is_current(const Preview *preview);

/* A pipe that tells where the sensor's places are shown. NULL if the edit cannot be planned. */
const mt_pipe *preview_geometry(Preview *preview);
