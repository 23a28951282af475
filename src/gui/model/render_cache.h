/* One pipe of the renderer's, and what it last rendered. */
#pragma once

#include "model/frame.h"
#include "model/viewport.h"

/* Says which pixels are wanted. */
typedef struct {
    guint version; /* of the edit and the focus */
    mt_scaling scaling;
    Area region; /* in shares of the picture */
} RenderKey;

typedef struct {
    mt_pipe *pipe;
    gboolean is_planned;
    gboolean has_failed; /* for this key, so trying again is of no use */
    RenderKey key;
    Frame *last;
} RenderCache;

void render_cache_clear(RenderCache *cache);
/* Whether two keys differ at most in their regions. */
gboolean render_key_same_picture(const RenderKey *a, const RenderKey *b);
gboolean render_cache_has(const RenderCache *cache, const RenderKey *key);
/* Renders only what the last frame lacks. The cache owns the returned frame. */
Frame *render_cache_get(RenderCache *cache, const mt_edit *edit, const mt_view *view,
                        const RenderKey *key, GError **error);
