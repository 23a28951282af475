/* One pipe of the renderer's, and what it last rendered. */
#pragma once

#include "model/frame.h"
#include "model/viewport.h"

typedef struct {
    guint version; /* of the edit and the focus */
    mt_scaling scaling;
    Area region; /* in shares of the picture */
} Motif;

typedef struct {
    mt_pipe *pipe;
    gboolean is_planned;
    gboolean has_failed; /* at this motif, so that trying again is of no use */
    Motif motif;
    Frame *last;
} Easel;

void easel_clear(Easel *easel);
/* Whether two motifs are parts of one picture. */
gboolean motif_shares_picture(const Motif *a, const Motif *b);
gboolean easel_has(const Easel *easel, const Motif *motif);
/* Renders only what the last frame lacks. The frame is the easel's. */
Frame *easel_render(Easel *easel, const mt_edit *edit, const mt_view *view, const Motif *motif,
                    GError **error);
