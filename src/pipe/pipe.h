/* The inside of a pipe: a chain of nodes from the photo to the picture.
 *
 * Stage n of the chain is the input of node n: stage 0 is the photo, and the last stage is the
 * picture. chain.c makes the nodes, plan.c chooses the stages to hold in memory, and render.c
 * follows that plan. All other stages exist only as tiles. */
#pragma once

#include "common/context.h"
#include "edit/recipe.h"
#include "metol/pixels.h"
#include "pipe/cache.h"
#include "pipe/progress.h"

typedef struct mt_worker mt_worker;

/* The latest result of mt_piece_develop(), so that an editor's slider does not wait for it again.
 */
typedef struct {
    char *key;
    GBytes *samples;
    mt_pixels pixels;
} mt_kept_photo;

struct mt_pipe {
    mt_context *context;
    const mt_photo *photo;
    mt_photo *spare_photo; /* the same, if nothing needs its samples once a later stage is held */
    mt_edit *edit;         /* a copy, for an export to embed; NULL if the pipe can be updated */
    gboolean can_update, is_bare;
    gboolean has_raised_peak;   /* a tone mapper has heeded mt_edit_override_peak() */
    mt_profile *camera_profile; /* for a mask that is shown without the input profile; or NULL */
    int depth;                  /* of pipes whose modules this one develops a second photo for */
    mt_kept_photo second;

    /* The chain. */
    mt_signal source;
    GPtrArray *nodes;        /* which the cache owns */
    GHashTable *shapes;      /* the recipe's */
    mt_edit *committed_edit; /* a copy of the recipe's */
    mt_recipe recipe;        /* and copies of what the chain was built from */
    mt_scaling scaling;
    int width, height; /* of the picture; an early scaling can leave the last stage a pixel off */
    int scaled_stage;  /* the first after the place of the scaling */
    int wanted[2];     /* stages that an editor wants held, or 0 */
    mt_pipe *alpha;    /* see alpha.h; NULL if the photo has none */

    mt_cache *cache;
    mt_cache *lost_cache; /* nodes from before a device failed, whose profiles may be in use */
    double table_size;    /* of all pieces, in bytes */
    int output_bits;      /* see mt_piece */

    /* See device_choice.h. */
    mt_worker *device_worker;
    mt_mirrors *mirrors;
    gboolean avoids_device; /* for this chain */
    gboolean prefers_cpu;   /* for this render */

    mt_progress progress;
    void (*when_idle)(void *data);
    void *idle_data;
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

/* The device that the pipe renders on, or NULL for the CPU. */
static inline mt_device *mt_pipe_device(const mt_pipe *pipe)
{
    return pipe->avoids_device || pipe->prefers_cpu ? NULL : mt_context_device(pipe->context);
}

/* A pipe without nodes. */
mt_pipe *mt_pipe_new_empty(mt_context *context, const mt_photo *photo, gboolean can_update);
/* An empty one that suits the pipe. */
mt_cache *mt_pipe_new_cache(const mt_pipe *pipe);

/* Tells the modules that ask how many bits the next render's samples will have. */
void mt_pipe_set_output_bits(mt_pipe *pipe, mt_sample_type type, int bits);

/* mt_pipe_render() without its checks, its alpha or its report. */
gboolean mt_pipe_render_part(mt_pipe *pipe, const mt_pixels *pixels, GError **error);

/* All that comes before the last pass and, where a device can keep it, that pass too. */
gboolean mt_pipe_hold_picture(mt_pipe *pipe, GError **error);

/* Takes the picture's rows in order, on any one thread at a time. */
typedef gboolean (*mt_band_func)(const mt_pixels *band, void *data, GError **error);

typedef struct {
    mt_band_func take;
    void *data;
    mt_sample_type type;
    int rows; /* that it has taken */
} mt_stream;

static inline gboolean mt_stream_take(mt_stream *stream, const mt_pixels *band, GError **error)
{
    stream->rows += band->height;
    return stream->take(band, stream->data, error);
}

/* Renders the whole picture, but for its alpha, without ever holding it. */
gboolean mt_pipe_stream(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error);
