/* A plan: the passes that render a part of the picture, in their order.
 *
 * It is a value. Making one reads the nodes' sizes and costs, the budget and what the cache holds;
 * it changes nothing and touches no pixel. A plan decides speed and memory, never the picture. */
#pragma once

#include "pipe/tiling.h"

typedef enum {
    MT_ACTION_ANALYSE,   /* runs the analysis of the node at the stage, with its surveys */
    MT_ACTION_HOLD,      /* computes the whole stage into the cache */
    MT_ACTION_OVERWRITE, /* runs the node at the stage over its held input, without tiles */
    MT_ACTION_RENDER,    /* what was asked for; it comes last */
} mt_action_kind;

typedef struct {
    mt_action_kind kind;
    mt_pass pass;
    /* Zero where tiles are chosen as the pass starts: for a survey, which its module describes
     * only then, and on a device. */
    mt_tiling tiling;
    mt_estimate estimate; /* on the CPU */
} mt_action;

typedef struct {
    GArray *actions; /* of mt_action */
    gboolean on_device;
} mt_plan;

/* The quickest plan that ends in the pass `last`, whose `from` is ignored. Fails, with the amount
 * needed, if none meets the memory budget. Clear `plan` afterwards, also on failure. */
gboolean mt_plan_init(mt_plan *plan, const mt_pipe *pipe, const mt_pass *last, gboolean on_device,
                      GError **error);
void mt_plan_clear(mt_plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_plan, mt_plan_clear)

static inline const mt_action *mt_plan_at(const mt_plan *plan, guint index)
{
    return &g_array_index(plan->actions, mt_action, index);
}
