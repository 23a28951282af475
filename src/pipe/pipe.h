/* The inside of a pipe: a chain of nodes from the photo to the picture.
 *
 * Stage n of the chain is the input of node n: stage 0 is the photo, and the last stage is the
 * picture. Some stages are held in memory; all others exist only as tiles. */
#pragma once

#include "common/context.h"
#include "edit/recipe.h"
#include "metol/forecast.h"
#include "metol/piece.h"
#include "metol/pixels.h"
#include "pipe/incremental.h"
#include "pipe/progress.h"

typedef struct mt_node {
    mt_piece piece; /* first, so that a piece leads to its node */
    mt_pipe *pipe;
    int stage;             /* of its input */
    struct mt_node *inner; /* the module that this node blends; see blending.h */
    const mt_iop *iop;
    char *name;    /* for messages */
    char *program; /* the path of its OpenCL source */
    GArray *owned;
    gboolean holds_input, overwrites; /* the plan; see holding.h */
    gboolean wants_input;             /* held, because this module is being edited */
    mt_forecast forecast;
    gboolean is_analysed;
    mt_image earlier;   /* its input, if kept after a later stage was held */
    gint64 nanoseconds; /* of one thread or device, summed over all */
    gboolean ran_on_device;
} mt_node;

typedef struct mt_worker mt_worker;

struct mt_pipe {
    mt_context *context;
    const mt_photo *photo;
    GPtrArray *nodes;
    mt_signal source;
    mt_edit *edit;      /* a copy, for an export to embed; NULL in an incremental pipe */
    GHashTable *shapes; /* the recipe's */
    int width, height;  /* of the picture; an early scaling can leave the last stage a pixel off */
    int prepared;       /* the stages before this one are analysed and, where wanted, held */
    int interrupted;    /* the node whose analysis failed or was cancelled, or G_MAXINT */
    int start;          /* the last held stage, where tiles begin; 0 is the photo */
    mt_image held;      /* its planes, unless it is the photo */
    double table_size;  /* of all pieces, in bytes */
    mt_worker *device_worker;
    gboolean avoids_device; /* no plan for it fits */
    gboolean is_bare;
    mt_progress progress;
    mt_incremental *incremental; /* NULL unless mt_pipe_update() can change it */
    mt_pipe *alpha;              /* see alpha.h; NULL if the photo has none */
};

static inline int mt_pipe_end(const mt_pipe *pipe)
{
    return (int)pipe->nodes->len;
}

static inline mt_node *mt_pipe_node(const mt_pipe *pipe, int index)
{
    return pipe->nodes->pdata[index];
}

static inline const mt_signal *mt_pipe_signal(const mt_pipe *pipe, int stage)
{
    return stage == 0 ? &pipe->source : &mt_pipe_node(pipe, stage - 1)->piece.out;
}

static inline gboolean mt_pipe_holds(const mt_pipe *pipe, int stage)
{
    return stage == 0 || stage == pipe->start;
}

static inline int mt_node_surveys(const mt_node *node)
{
    return node->is_analysed || node->piece.footprint == MT_FOOTPRINT_NONE ? 0
                                                                           : node->piece.surveys;
}

/* The device that the pipe renders on, or NULL for the CPU. */
static inline mt_device *mt_pipe_device(const mt_pipe *pipe)
{
    return pipe->avoids_device ? NULL : mt_context_device(pipe->context);
}

/* Leaves the pipe's work to the CPU, until it is planned again. */
void mt_pipe_leave_device(mt_pipe *pipe);

/* Frees what is held past a stage, so that tiles start there or earlier. */
void mt_pipe_go_back(mt_pipe *pipe, int stage);

/* A node at the pipe's end that is not yet committed, nor in the chain. */
mt_node *mt_node_new(mt_pipe *pipe, const mt_iop *iop, const char *program, int instance);
/* Commits a module as the pipe's next node. One that changes nothing only passes its signal on. */
gboolean mt_pipe_append(mt_pipe *pipe, const mt_iop *iop, const char *program, int instance,
                        const void *params, GError **error);
/* The same for an entry of a recipe, with its blending. */
gboolean mt_pipe_append_entry(mt_pipe *pipe, const mt_recipe_entry *entry, GError **error);
void mt_node_free(void *node);
/* The input that a node needs for a rectangle of output. It may reach past the picture. */
mt_rect mt_node_input(const mt_node *node, mt_rect out);

/* mt_pipe_render() without its checks, its alpha or its report. */
gboolean mt_pipe_render_part(mt_pipe *pipe, const mt_pixels *pixels, GError **error);

/* Takes the picture's rows in order, on any one thread at a time. */
typedef gboolean (*mt_band_func)(const mt_pixels *band, void *data, GError **error);

/* Renders the whole picture, but for its alpha, without ever holding it. */
gboolean mt_pipe_stream(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error);
