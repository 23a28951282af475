/* What -d pipe and -d perf print. */
#pragma once

#include "pipe/plan.h"

void mt_report_chain(const mt_pipe *pipe);
void mt_report_plan(const mt_pipe *pipe, const mt_plan *plan);
/* Each node's time since the last such report. */
void mt_report_times(mt_pipe *pipe);
