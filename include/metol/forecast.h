/* What a module's analysis will take. The plan comes before it, and must meet a memory budget. */
#pragma once

#include "metol/types.h"

typedef struct {
    int survey_halo;    /* the widest of its surveys */
    double table_bytes; /* of the tables that it makes and keeps, unless those are small */
    MT_RESERVED(2);
} mt_forecast;

/* For commit_params(). What the analysis takes only for a while goes into `analysis_bytes`. */
void mt_piece_forecast(mt_piece *piece, mt_forecast forecast);
