/* What an incremental pipe remembers of its last plan, to find what a changed edit can keep. */
#pragma once

#include "edit/recipe.h"

/* One entry of the recipe, as it was planned. */
typedef struct {
    GBytes *settings; /* parameters, blending and shapes, for comparing */
    int from, to;     /* its nodes, with any conversion before them */
    GError *error;    /* why it was left out, or NULL */
} mt_planned_entry;

typedef struct {
    GArray *entries;      /* of mt_planned_entry */
    guint first_scaled;   /* the entries from here on were planned after the scaling */
    mt_view view;         /* without its focus */
    GBytes *dependencies; /* what earlier entries take from later ones */
} mt_incremental;

void mt_incremental_free(mt_incremental *incremental);
/* Notes that the pipe's nodes from `from` on are those of an entry. */
void mt_incremental_note(mt_pipe *pipe, const mt_recipe *recipe, guint index, int from,
                         const GError *error);
