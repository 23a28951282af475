/* A piece is a module in a pipe. The host allocates it and frees it, so later versions may append
 * members. */
#pragma once

#include "metol/photo.h"
#include "metol/rect.h"
#include "metol/signal.h"

G_BEGIN_DECLS

typedef enum {
    MT_FOOTPRINT_POINT, /* reads only the pixel it writes; `in` and `out` are the same memory */
    MT_FOOTPRINT_LOCAL, /* reads up to `halo` pixels around it */
    MT_FOOTPRINT_WARP,  /* reads what modify_roi_in() says */
    MT_FOOTPRINT_WHOLE, /* gets the whole picture as one tile, and starts its own threads */
    MT_FOOTPRINT_NONE,  /* changes no pixel with these parameters, and is left out */
} mt_footprint;

/* A tile's input may reach past the picture. The host fills that part, so no module has code for
 * borders. A mosaic is always continued so that its colours stay in place. */
typedef enum {
    MT_EDGE_REPEAT, /* a a | a b c */
    MT_EDGE_MIRROR, /* c b | a b c */
} mt_edge;

struct mt_piece {
    const mt_photo *photo; /* its samples may be gone after commit_params() */
    mt_signal in;
    void *data; /* the module's `data_size` bytes, zeroed */

    int mask_id;                  /* the shape that its blend parameters name */
    mt_interpolator interpolator; /* for a warp */

    /* For commit_params() to set. They start as a point module that changes no property. */
    mt_signal out;
    mt_footprint footprint;
    int halo;
    mt_edge edge;
    float scratch_planes; /* the least to allow for; the host counts a tile's scratch itself */
    gboolean keep_input;  /* compute the input once and hold it, instead of for every tile */
    /* Hints for the planner. They change speed and memory, never the picture. */
    float work; /* CPU cycles for a pixel that mt_iop.costs do not cover, such as a loop of taps */
    gboolean can_overwrite; /* given the whole picture as one tile, `out` may be `in` */
    int scratch_rows; /* optional: on the CPU, its scratch is at most this many rows of a plane */
    int surveys;      /* that analyse() takes; it starts as 1 if there is that hook */
    double analysis_bytes; /* the scratch that mt_piece_derive() takes */

    /* Set after all pieces are committed: the part of this one's output that darktable computes
     * for an export. Some of its modules give results that depend on it. */
    mt_rect exported;
    const mt_profile *output_profile; /* set then too: that of the pipe's end, or NULL */
    const mt_profile *camera_profile; /* and the camera's, also before the input profile */

    /* If commit_params() sets the first, the host sets the second before each render: the bits of a
     * sample in the file or in the caller's pixels, or 0 for floats. */
    gboolean reads_output_bits;
    int output_bits;
};

/* A modify_roi_in() for a local module with a wide halo, which sees to the picture's edge itself.
 */
static inline mt_rect mt_halo_within_picture(const mt_piece *piece, mt_rect out)
{
    return mt_rect_intersect(mt_rect_grow(out, piece->halo, piece->halo),
                             mt_signal_frame(&piece->in));
}

/* The colour of a Bayer site of the input, 2 * (y & 1) + (x & 1); 3 for a fourth colour. */
static inline int mt_site_colour(const mt_piece *piece, int site)
{
    const mt_fourth_colour *fourth = &piece->photo->fourth;
    const int beside = mt_cfa_colour(&piece->in.cfa, !(site & 1), site >> 1);
    return fourth->exists && beside == fourth->beside
               ? 3
               : mt_cfa_colour(&piece->in.cfa, site & 1, site >> 1);
}

/* Frees `object` with the piece, and returns it. */
void *mt_piece_own(mt_piece *piece, void *object, GDestroyNotify destroy);
/* A zeroed table that lives as long as the piece. Kernels get it through mt_tile_table(). */
mt_image mt_piece_table(mt_piece *piece, mt_rect rect, int planes);
/* Frees a table that an analysis no longer needs. */
void mt_piece_drop_table(mt_piece *piece, mt_image table);
/* A preference of darktable's that changes pictures, or NULL; metol/conf.h has the keys. */
const char *mt_piece_conf(const mt_piece *piece, const char *key);
/* The one that the user prefers for scaling, which may differ from the piece's. */
mt_interpolator mt_piece_scaling_interpolator(const mt_piece *piece);
/* A line under the module's name. Not for process() or process_cl(). */
void mt_piece_log(const mt_piece *piece, mt_log_topic topic, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The shape that `mask_id` names, or one within it; NULL if there is none. */
const mt_shape *mt_piece_shape(const mt_piece *piece, int id);
/* Moves points from the piece's input to that of an earlier piece, or for NULL to the sensor. */
void mt_piece_trace(const mt_piece *piece, const mt_piece *origin, mt_point *points, gsize count);
/* Where a point of the sensor, in its pixels, lies in the piece's input. */
mt_point mt_piece_project(const mt_piece *piece, mt_point on_sensor);

G_END_DECLS
