/* How a module takes part in an edit as a whole. A part of types.h.
 *
 * A trait is a plain fact about it. A role is a set of hooks through which the library reads and
 * sets such things as the white balance or the orientation, without knowing any module's name or
 * fields. Few modules have a role, and programs use the functions of editing.h instead. In the
 * hooks, `params` is a block of the module's current version. A role has all of its hooks. */
#pragma once

/* ---- Traits: how styles, pasting and the editor treat a module. ---- */

typedef enum {
    /* An edit has one instance at most, which a style replaces. */
    MT_TRAIT_SINGLE = 1 << 0,
    /* Its settings suit one photo only, so pasting and Metol's styles leave it as it is. */
    MT_TRAIT_OF_ONE_PHOTO = 1 << 1,
    /* It maps the scene's range to the display's. An edit normally has one, if it is a raw's. */
    MT_TRAIT_TONE_MAPPER = 1 << 2,
    /* It is not pasted between a raw and a finished picture. */
    MT_TRAIT_FOR_RAWS = 1 << 3,
    /* It decides what lies where in the picture. A comparison of before and after applies it to
     * both, so that they line up. */
    MT_TRAIT_FRAMING = 1 << 4,
    /* It crops, or draws along the cropped picture's edges, so it is left out of the view while the
     * user drags a crop frame. */
    MT_TRAIT_DEPENDS_ON_CROP = 1 << 5,
    /* It turns a mosaic into RGB. */
    MT_TRAIT_DEMOSAICS = 1 << 6,
    /* It is kept for old edits. An editor lists it only where the edit has it. */
    MT_TRAIT_DEPRECATED = 1 << 7,
    /* It cannot be blended. As in darktable, blending that a sidecar gives it is ignored. */
    MT_TRAIT_UNBLENDED = 1 << 8,
    /* It bears any finite value in its float fields, but for curves and those with the flag
     * MT_PARAM_BOUNDED. Their ranges then limit what users set, and not what sidecars hold. */
    MT_TRAIT_OPEN_RANGES = 1 << 9,
} mt_trait;

/* ---- White balance. One module multiplies the camera's channels, and another adapts the result
 * to the scene's light. ---- */

/* The colour of a light, as darktable's colour calibration measures it: after the input profile,
 * where the camera's daylight is D50. */
typedef struct {
    double x, y;
    double kelvin; /* of the nearest black body, from 1667 to 25000 */
    double tint;   /* the distance from it towards green, in thousandths of CIE 1960 uv */
} mt_light;

mt_light mt_light_at(double x, double y);
mt_light mt_light_of_kelvin(double kelvin, double tint);

typedef struct {
    /* Returns whether the input profile goes on to replace the camera's balance by daylight's. */
    gboolean (*get)(const void *params, double gains[3]);
    void (*set)(void *params, const double gains[3]);
} mt_gains_role;

typedef enum {
    MT_ADAPTS_TO_NOTHING,
    MT_ADAPTS_TO_CAMERA, /* the light that the camera recorded */
    MT_ADAPTS_TO_LIGHT,
} mt_adapts_to;

/* The fields that describe the light have the flag MT_PARAM_OF_ONE_PHOTO. */
typedef struct {
    mt_adapts_to (*get)(const void *params, mt_light *light); /* sets it for MT_ADAPTS_TO_LIGHT */
    void (*set)(void *params, const mt_light *light);         /* NULL ends the adaptation */
} mt_adaptation_role;

/* ---- Brightness. A raw is brightened for its tone mapper, and a finished picture is not. ---- */

/* The fields that correct for the camera have the flag MT_PARAM_OF_ONE_PHOTO. */
typedef struct {
    /* Adds that brightening for a `sign` of 1, and takes it away for -1. */
    void (*add)(void *params, int sign);
} mt_brightening_role;

/* ---- Geometry ---- */

/* The values are the bits of mt_orientation. */
typedef struct {
    int (*get)(const mt_photo *photo, const void *params);
    void (*set)(void *params, int orientation);
} mt_orientation_role;

/* A rectangle, in shares of a picture's width and height. */
typedef struct {
    double left, top, right, bottom;
} mt_edges;

typedef struct {
    int long_side,
        short_side;      /* 0 and 0 for any shape; 1 and 0 for that of the uncropped picture */
    gboolean is_swapped; /* the long side lies across that of the uncropped picture */
} mt_aspect;

typedef struct {
    mt_edges edges;
    mt_aspect aspect; /* which the edges should keep when they are moved */
} mt_crop;

typedef struct {
    mt_crop (*get)(const void *params);
    void (*set)(void *params, const mt_crop *crop);
} mt_crop_role;

typedef enum {
    MT_TRIM_NOTHING,
    MT_TRIM_TO_LARGEST,    /* the largest rectangle without empty corners */
    MT_TRIM_TO_SAME_SHAPE, /* the largest with the aspect ratio of the module's input */
} mt_trim;

/* For a module that rotates or tilts the picture, and stores a crop that removes the empty corners.
 */
typedef struct {
    mt_trim (*get_wanted)(const void *params);
    void (*set_edges)(void *params, mt_edges edges);
} mt_trim_role;

/* ---- Spots: drawn shapes, each with its own element in an array of structs. The members of that
 * are the module's only fields with a stride. ---- */

typedef struct {
    const char *name; /* NULL ends the list */
    mt_shape_use use; /* of its shapes */
} mt_spot_tool;

typedef struct {
    const char *shape_field; /* the array of the shapes' ids, with 0 for an unused element */
    const char *tool_field;  /* the array whose choices have the names of `tools` */
    const mt_spot_tool *tools;
    /* Gives an element the settings of a new spot, apart from those two. */
    void (*start)(void *params, int spot);
    /* Whether the user needs that element of one of the arrays. */
    gboolean (*shows)(const void *params, int spot, const mt_param *field);
    /* Optional, for a module whose version 1 held its spots itself. Returns them as shapes of the
     * first mask_version, without ids, in an array that frees them; NULL for a damaged block. */
    GPtrArray *(*list_first_shapes)(const void *old, gsize size);
} mt_spots_role;

/* ---- Warps: round places where the picture is distorted, each alone or a node of a path ---- */

/* In the sensor's pixels. */
typedef struct {
    mt_point centre, tip, rim; /* the tip shows how far and which way, and the rim how wide */
    int previous;              /* the warp before it on its path, or -1 */
} mt_warp;

typedef struct {
    const char *const *effects; /* what a warp can do, in a word each; ends with NULL */
    int (*count)(const void *params);
    mt_warp (*get)(const void *params, int index);
    /* These two take only the three places. A new warp is alone; its index is -1 if there is no
     * room. */
    void (*set)(void *params, int index, const mt_warp *warp);
    int (*add)(void *params, const mt_warp *warp, int effect);
    /* With all of its path. The other warps may get new indices. */
    void (*remove)(void *params, int index);
} mt_warps_role;

/* ---- The output profile ---- */

/* The names of the fields that choose it. */
typedef struct {
    const char *type_field, *file_field, *intent_field;
} mt_output_role;

/* ---- All of them. Each may be NULL. ---- */

typedef struct {
    const mt_gains_role *gains;
    const mt_adaptation_role *adaptation;
    const mt_brightening_role *brightening;
    const mt_orientation_role *orientation;
    const mt_crop_role *crop;
    const mt_trim_role *trim;
    const mt_spots_role *spots;
    const mt_output_role *output;
    const mt_warps_role *warps;
    /* tools.h has these. */
    const struct mt_paths_role *paths;
    const struct mt_graph_role *graph;
    const struct mt_handles_role *handles;
    const struct mt_files_role *files;
    MT_RESERVED(3);
} mt_roles;
