/* The thread that opens photos and renders them. It works on the latest request, and drops the
 * others. Its functions are called on the main thread, and so are its callbacks. */
#pragma once

#include "model/proof.h"
#include "model/render_cache.h"

typedef struct Renderer Renderer;

typedef struct {
    const mt_edit *edits[LAYERS]; /* NULL for a layer that is not shown */
    guint versions[LAYERS];       /* each changes with its edit, and with anything below */
    const char *focus;
    GBytes *display_profile;
    ProofSettings proof;
    mt_scaling overview, detail;
    Area region; /* of the detail; empty if the overview is all that is shown */
} Request;

/* The photo is valid until the next is asked for. */
typedef void (*PhotoFunc)(const mt_photo *photo, const GError *error, void *data);
/* Gets a frame and the warnings that go with it, one to a line, or an error. */
typedef void (*FrameFunc)(Frame *frame, const char *warnings, const GError *error, void *data);

Renderer *renderer_new(const mt_settings *settings, GError **error);
void renderer_free(Renderer *renderer);

/* Nothing more is heard of the photo before. A NULL `path` only closes that. */
void renderer_open(Renderer *renderer, const char *path, PhotoFunc func, void *data);
/* The request is copied. */
void renderer_request(Renderer *renderer, const Request *request, FrameFunc func, void *data);
