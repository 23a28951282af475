/* Blending and drawn shapes, in darktable's layouts and names. A part of metol.h; docs/masks.md
 * says what the fields do. */
#pragma once

#include <glib.h>

/* ---- Blending: how a module's output is laid over its input. ---- */

typedef enum {
    MT_MASK_OFF = 0, /* the output replaces the input */
    MT_MASK_UNIFORM = 1 << 0,
    /* These go with MT_MASK_UNIFORM. */
    MT_MASK_DRAWN = 1 << 1,
    MT_MASK_PARAMETRIC = 1 << 2,
    MT_MASK_RASTER = 1 << 3,
} mt_mask_mode;

typedef enum {
    MT_BLEND_OWN_SPACE, /* the module's, and scene for RGB */
    MT_BLEND_RAW,
    MT_BLEND_LAB,
    MT_BLEND_DISPLAY,
    MT_BLEND_SCENE,
} mt_blend_space;

typedef enum {
    MT_BLEND_LIGHTEN = 0x02,
    MT_BLEND_DARKEN,
    MT_BLEND_MULTIPLY,
    MT_BLEND_AVERAGE,
    MT_BLEND_ADD,
    MT_BLEND_SUBTRACT,
    MT_BLEND_OLD_DIFFERENCE,
    MT_BLEND_SCREEN,
    MT_BLEND_OVERLAY,
    MT_BLEND_SOFT_LIGHT,
    MT_BLEND_HARD_LIGHT,
    MT_BLEND_VIVID_LIGHT,
    MT_BLEND_LINEAR_LIGHT,
    MT_BLEND_PIN_LIGHT,
    MT_BLEND_LIGHTNESS,
    MT_BLEND_CHROMATICITY,
    MT_BLEND_HUE,
    MT_BLEND_COLOUR,
    MT_BLEND_COLOUR_ADJUSTMENT = 0x16,
    MT_BLEND_DIFFERENCE,
    MT_BLEND_NORMAL,
    MT_BLEND_BOUNDED,
    MT_BLEND_LAB_LIGHTNESS,
    MT_BLEND_LAB_COLOUR,
    MT_BLEND_HSV_VALUE,
    MT_BLEND_HSV_COLOUR,
    MT_BLEND_LAB_L,
    MT_BLEND_LAB_A,
    MT_BLEND_LAB_B,
    MT_BLEND_RED,
    MT_BLEND_GREEN,
    MT_BLEND_BLUE,
    MT_BLEND_SUBTRACT_INVERSE = 0x25,
    MT_BLEND_DIVIDE,
    MT_BLEND_DIVIDE_INVERSE,
    MT_BLEND_GEOMETRIC_MEAN,
    MT_BLEND_HARMONIC_MEAN,
} mt_blend_mode;

typedef enum {
    MT_COMBINE_INVERTED = 1 << 0,
    MT_COMBINE_INCLUSIVE = 1 << 1, /* a union of the drawn mask and the channels */
    MT_COMBINE_DRAWN_INVERTED = 1 << 2,
} mt_mask_combination;

typedef enum {
    MT_GUIDE_INPUT_BEFORE_BLUR = 1,
    MT_GUIDE_OUTPUT_BEFORE_BLUR = 2,
    MT_GUIDE_INPUT_AFTER_BLUR = 5,
    MT_GUIDE_OUTPUT_AFTER_BLUR = 6,
} mt_feathering_guide;

/* A parametric mask's channels. 0 to 3 are L, a, b or grey, R, G, B; 8 to 10 are C, h or H, S, L
 * or Jz, Cz, hz. The output's come four later. */
enum {
    MT_BLEND_CHANNELS = 16,
    MT_BLEND_REVERSED = 0x8000
};

typedef struct {
    int mask_mode, blend_cst;
    guint16 blend_mode, reverse;
    float blend_parameter, opacity;
    int mask_combine, mask_id;
    guint16 blendif, blendif_inverted; /* a bit for each channel */
    float feathering_radius;
    int feathering_guide;
    float blur_radius, contrast, brightness, details;
    int feather_version, reserved[2];
    float blendif_parameters[4 * MT_BLEND_CHANNELS]; /* the corners of each one's trapezoid */
    float blendif_boost_factors[MT_BLEND_CHANNELS];
    char raster_mask_source[20];
    int raster_mask_instance, raster_mask_id;
    gboolean raster_mask_invert;
} mt_blend_params;

/* ---- Shapes. Positions are shares of the whole sensor's width and height, before any crop or
 * turn, and lengths are shares of its shorter side. ---- */

typedef enum {
    MT_SHAPE_CIRCLE = 1 << 0,
    MT_SHAPE_PATH = 1 << 1,
    MT_SHAPE_GROUP = 1 << 2,
    MT_SHAPE_GRADIENT = 1 << 4,
    MT_SHAPE_ELLIPSE = 1 << 5,
    MT_SHAPE_BRUSH = 1 << 6,
} mt_shape_kind;

typedef enum {
    MT_USE_MASK = 0,
    MT_USE_CLONE = 1 << 3,   /* a retouch that takes pixels from `source` */
    MT_USE_RETOUCH = 1 << 7, /* any other retouch */
} mt_shape_use;

typedef struct {
    float center[2], radius, border;
} mt_circle;

typedef struct {
    float center[2], radius[2], rotation, border;
    gboolean proportional; /* the border is a share of each radius */
} mt_ellipse;

typedef struct {
    float anchor[2], rotation, compression, steepness, curvature;
    int state; /* 1 is linear, and 2 sigmoid */
} mt_gradient;

/* The node of a Bezier curve, with the control points and borders before and after it. */
typedef struct {
    float corner[2], ctrl1[2], ctrl2[2], border[2];
    int state; /* 1 if the editor keeps it smooth, and 2 if its user does */
} mt_path_node;

typedef struct {
    float corner[2], ctrl1[2], ctrl2[2], border[2];
    float density, hardness;
    int state;
} mt_brush_node;

typedef enum {
    MT_MEMBER_USED = 1 << 0,
    MT_MEMBER_SHOWN = 1 << 1,
    MT_MEMBER_INVERTED = 1 << 2,
    /* How it joins the members before it; without any of these it replaces them. */
    MT_MEMBER_UNION = 1 << 3,
    MT_MEMBER_INTERSECTION = 1 << 4,
    MT_MEMBER_DIFFERENCE = 1 << 5,
    MT_MEMBER_EXCLUSION = 1 << 6,
    MT_MEMBER_SUM = 1 << 7,
} mt_member_state;

typedef struct {
    int formid, parentid; /* the member's id and the group's */
    int state;
    float opacity;
} mt_member;

typedef struct {
    int id;
    mt_shape_kind kind;
    mt_shape_use use;
    char *name;
    float source[2];
    int count; /* of points; 1 for a circle, an ellipse or a gradient */
    union {
        void *points;
        mt_circle *circle;
        mt_ellipse *ellipse;
        mt_gradient *gradient;
        mt_path_node *path;
        mt_brush_node *brush;
        mt_member *members;
    };
} mt_shape;

void mt_shape_free(mt_shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_shape, mt_shape_free)
