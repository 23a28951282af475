/* From a recipe to a chain of nodes. */
#pragma once

#include "pipe/pipe.h"

mt_pipe *mt_pipe_new_empty(mt_context *context, const mt_photo *photo);
/* For a pipe without nodes. */
gboolean mt_pipe_plan(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                      GError **error);
/* For one that has its scaling, and the entries before `from`. */
gboolean mt_pipe_plan_rest(mt_pipe *pipe, const mt_recipe *recipe, guint from, GError **error);
/* Goes on without an entry, if the context allows that. Takes `cause`. */
gboolean mt_pipe_leave_out(const mt_pipe *pipe, GError *cause, GError **error);
