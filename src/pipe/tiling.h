/* Choosing the size of tiles. It changes speed and memory, never the picture. */
#pragma once

#include "metol/analysis.h"
#include "pipe/pipe.h"

/* What a budget allows for the libraries and the compiler of a GPU's driver. */
#define MT_DRIVER_SIZE (400 << 20)

/* Of the program's size in a budget, the part that is kept for small tables that analyses make. */
#define MT_LATE_TABLES_SIZE (8 << 20)

/* A pass over part of the picture at one stage of the chain. */
typedef struct {
    int from; /* the held stage at which its tiles begin */
    int stage;
    mt_rect area;
    const mt_survey *survey; /* if the pass is one, */
    const mt_node *surveyor; /* whose, */
    double survey_scratch;   /* and the planes that its hook takes */
    gsize band_row_size;     /* if its rows are streamed, the bytes in one */
    double target_size;      /* the bytes that it fills, if they are the pipe's own */
    double reserved;         /* further bytes of the budget that it must leave alone */
} mt_pass;

/* What one of its tiles pulls. */
mt_rect mt_pass_input(const mt_pass *pass, mt_rect tile);
/* Pulls that, and runs the survey on it if there is one. Give the result back to the worker. */
mt_image mt_pass_pull(mt_worker *worker, const mt_pass *pass, mt_rect tile);
/* The side that its tiles must have, or 0 if there is a choice. */
int mt_pass_fixed_side(const mt_pipe *pipe, const mt_pass *pass);

typedef struct {
    int width, height;
    int band_height; /* the rows to render at a time, when they are streamed */
} mt_tiling;

/* Tiles of about this size. */
mt_tiling mt_tiling_of(const mt_pass *pass, int width, int height, int workers);
/* What the process takes during a pass whose workers together use `tiles_size` bytes. */
double mt_pass_memory(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling,
                      double tiles_size);
/* For the CPU. Fails if the memory budget cannot be met. */
gboolean mt_choose_tiling(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *tiling,
                          GError **error);

typedef struct {
    double time;   /* the least within the budget, in nanoseconds of one core; or infinite */
    double memory; /* the least that the process could do it in, in bytes */
} mt_estimate;

/* On the CPU: of a pass in its best tiles, and of a single call with this much scratch. */
mt_estimate mt_estimate_pass(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *best);
mt_estimate mt_estimate_call(const mt_pipe *pipe, const mt_pass *pass, double work,
                             double scratch_size);
/* The bytes of a held stage. */
double mt_held_size(const mt_pipe *pipe, int stage);
gboolean mt_check_budget(const mt_pipe *pipe, double needed, GError **error);
/* Always fails. */
gboolean mt_refuse_memory(double needed, gint64 budget, GError **error);
