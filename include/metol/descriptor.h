/* The descriptor: all that the host knows of a module. It is constant, and the plugin owns it. */
#pragma once

#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

#define MT_IOP_ABI 2

/* Starts a row of the parameter table with the name, type and place of a struct's member. */
// clang-format off
#define MT_FIELD(block, member)                                                       \
    .name = #member, .offset = offsetof(block, member), .size = sizeof((block){0}.member), \
    .type = _Generic(((block *)0)->member,                                            \
                     float: MT_PARAM_FLOAT, float *: MT_PARAM_FLOAT,                  \
                     int: MT_PARAM_INT, int *: MT_PARAM_INT,                          \
                     guint16: MT_PARAM_UINT16, guint16 *: MT_PARAM_UINT16,            \
                     char *: MT_PARAM_TEXT)
// clang-format on

/* A block with the table's defaults. Free with g_free. */
void *mt_params_new(const mt_module_info *module);

/* Fills `next`, which has the size of version n + 1 and is zeroed, from version n. */
typedef struct {
    int version; /* n; 0 ends the list */
    gsize size;
    /* NULL if the versions begin alike, and any new fields are zero. */
    void (*lift)(const mt_photo *photo, const void *old, void *next);
} mt_legacy_step;

typedef struct {
    const char *pass;   /* NULL ends the list */
    double nanoseconds; /* of one core, for a pixel */
} mt_pass_cost;

typedef enum {
    MT_INPUT_RGB,    /* three planes; the host expands grey, and a mosaic is an error */
    MT_INPUT_MOSAIC, /* the module is left out for anything else */
    MT_INPUT_ANY,
    MT_INPUT_LAB, /* CIELAB under D50, in and out; the host converts where the space changes */
    MT_INPUT_GREY_OR_RGB,
} mt_input;

/* The part of a descriptor that has nothing to do with pixels, for a module that keeps it in a file
 * of its own. Its members stand for those of mt_iop with the same names. */
typedef struct {
    mt_module_info info;
    const char *follows;
    gboolean (*init_params)(const mt_photo *photo, gboolean automatic, void *params);
    const mt_legacy_step *legacy_params;
    MT_RESERVED(4);
} mt_description;

typedef struct {
    int abi; /* MT_IOP_ABI */
    mt_module_info info;
    const char *follows; /* its place in the pipe, unless darktable's order has one for it */
    const char *program; /* the OpenCL source, beside the plugin or among Metol's kernels */
    mt_input input;
    gsize data_size;

    /* Optional. Adjusts the table's defaults to a photo. `automatic` is true for the default edit
     * and false for a module that is switched on later. Returns whether the module suits the
     * photo; if not, the default edit leaves it off. */
    gboolean (*init_params)(const mt_photo *photo, gboolean automatic, void *params);
    const mt_legacy_step *legacy_params; /* optional; oldest first, without gaps */
    const char *retired;                 /* optional: why still older versions are refused */
    /* `params` have passed the table's checks, and are gone after the call. */
    gboolean (*commit_params)(mt_piece *piece, const void *params, GError **error);
    /* Optional, after that. The output is about to be scaled by `scale` for a draft, and may be
     * made smaller at once; out.scale then says by how much. */
    void (*coarsen)(mt_piece *piece, double scale);
    gboolean (*analyse)(mt_piece *piece, GError **error); /* optional */
    mt_rect (*modify_roi_in)(const mt_piece *piece,
                             mt_rect out); /* for a warp; optional if local */
    /* Optional. What darktable asks of a warp's input, if not the same; see mt_piece.exported. */
    mt_rect (*exported_roi_in)(const mt_piece *piece, mt_rect out);
    /* For a module that moves pixels: takes points of its output to where they lie in its input.
     * Masks follow it. */
    void (*trace)(const mt_piece *piece, mt_point *points, gsize count);
    gboolean draws_shapes; /* the shapes of `mask_id` are its own subject, and not a mask */
    void (*process)(mt_tile *tile);
    void (*process_cl)(mt_tile *tile);
    const mt_description *description; /* optional: in place of the members that it has */
    /* Optional: what metol-costs has measured, for the planner. A module that has them must bear a
     * rehearsal of process_cl() also before its analysis; see mt_tile.is_rehearsal. */
    const mt_pass_cost *costs;
    /* Optional, for a module of darktable's with choices that darktable lacks. Changes a block to
     * the nearest that darktable knows. A sidecar then holds both. */
    void (*substitute)(const mt_photo *photo, void *params);
    MT_RESERVED(15);
} mt_iop;

__attribute__((visibility("default"))) extern const mt_iop mt_module;

G_END_DECLS
