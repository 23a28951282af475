/* What a pipe remembers of its plan, so that it can follow a changing edit. */
#pragma once

#include "edit/recipe.h"

/* One step of the recipe, as it was planned. */
typedef struct {
    GBytes *settings; /* all that its nodes were made from */
    int from, to;     /* its nodes, with any conversion before them */
    GError *gap;      /* why it was left out, or NULL */
} mt_planned_step;

typedef struct {
    GArray *steps;      /* of mt_planned_step */
    guint first_scaled; /* the steps from here on were planned after the scaling */
    mt_view view;       /* without its focus */
    GBytes *influences; /* of later steps on earlier ones */
} mt_following;

void mt_following_free(mt_following *following);
/* Notes that the pipe's nodes from `from` on are those of a step. */
void mt_following_note(mt_pipe *pipe, const mt_recipe *recipe, guint index, int from,
                       const GError *gap);
