/* What programs and modules both speak of. A part of metol.h and of iop.h. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Ends a struct that programs or plugins allocate, or that lies within another. A later version
 * puts new members here, so the struct keeps its size, and zero means what it did before them.
 * Initialise such a struct with braces, which zero what they do not name. */
#define MT_RESERVED(words) void *reserved[words] // NOLINT(bugprone-macro-parentheses)

#include "masks.h"

/* ---- Errors. Failures of the file system come in G_FILE_ERROR. ---- */

#define MT_ERROR (mt_error_quark())
GQuark mt_error_quark(void);

typedef enum {
    MT_ERROR_USAGE,       /* an unknown name, or a value out of range, from the caller */
    MT_ERROR_INPUT,       /* a damaged or foreign file */
    MT_ERROR_UNSUPPORTED, /* a sound file that needs something Metol lacks */
    MT_ERROR_LIMIT,       /* too large, or not enough memory */
    MT_ERROR_OUTPUT,      /* an encoder failed */
    MT_ERROR_DEVICE,      /* OpenCL failed */
    MT_ERROR_CANCELLED,   /* a progress function asked for it */
} mt_error;

/* The largest picture, on the way in and on the way out. */
#define MT_MAX_SIDE 65500
#define MT_MAX_PIXELS 1000000000

/* ---- Parameters: one table describes a module's fields to everything that needs them. ---- */

typedef enum {
    MT_PARAM_FLOAT,
    MT_PARAM_INT,
    MT_PARAM_UINT16,
    MT_PARAM_TEXT, /* a zero-terminated array of char */
} mt_param_type;

typedef enum {
    MT_PARAM_SWITCH = 1 << 0,    /* an int that is on or off */
    MT_PARAM_UNCHECKED = 1 << 1, /* sidecars hold anything here, NaN too, and the module copes */
    MT_PARAM_NO_EFFECT = 1 << 2, /* kept for darktable; never changes the picture */
    /* The nodes of curves: MT_CURVE_NODES pairs of x and y for each. The next field says how many
     * each curve uses, and the one after that has the types of their splines. */
    MT_PARAM_CURVES = 1 << 3,
    MT_PARAM_COSTLY = 1 << 4, /* time grows steeply with it, so random tests keep it low */
    /* In a module with the role `adaptation` or `brightening`: it describes one photo, which keeps
     * its own value when an edit is pasted onto it. */
    MT_PARAM_OF_ONE_PHOTO = 1 << 5,
    MT_PARAM_BOUNDED = 1 << 6, /* such as a radius: its range holds despite MT_TRAIT_OPEN_RANGES */
    /* These choose its control in an editor. */
    MT_PARAM_HSL_HUE = 1 << 7, /* its slider runs once round that circle of hues, from red */
    MT_PARAM_LCH_HUE = 1 << 8,
    MT_PARAM_FILE = 1 << 9,  /* text that is a file's path */
    MT_PARAM_FONT = 1 << 10, /* text that describes a font to Pango */
} mt_param_flags;

#define MT_CURVE_NODES 20

typedef struct mt_photo mt_photo;

typedef struct {
    const char *name;
    int value;
    gboolean missing;  /* darktable has it and Metol does not: an edit that uses it is refused */
    const char *label; /* for menus, unless that is the name with spaces for its underscores */
    /* Optional. If not, menus list it only for an edit that has it. */
    gboolean (*is_offered)(const mt_photo *photo);
} mt_choice;

typedef struct {
    double min, max;
} mt_range;

typedef struct {
    const char *name;   /* as in darktable's struct; NULL ends the table */
    gsize offset, size; /* a size of several elements makes an array */
    mt_param_type type;
    const char *label, *unit;
    double initial[4];        /* the default of the first elements; further ones are 0 */
    mt_range range;           /* values outside it are refused */
    mt_range slider;          /* the useful part of the range, if that is not all of it */
    const mt_choice *choices; /* makes an int an enum; ends with a NULL name */
    mt_param_flags flags;
    gsize stride; /* for a member of an array of structs: the bytes from one value to the next */
    /* Optional: an editor shows the value times this factor, in this unit. */
    double shown_factor;
    const char *shown_unit;
} mt_param;

/* For a table's row whose value is a share, a share of a full turn, or an angle in radians. */
#define MT_IN_PERCENT .shown_factor = 100, .shown_unit = "%"
#define MT_TURNS_IN_DEGREES .shown_factor = 360, .shown_unit = "°"
#define MT_RADIANS_IN_DEGREES .unit = "rad", .shown_factor = 180 / G_PI, .shown_unit = "°"

/* Pixel (i, j) reaches from (i, j) to (i + 1, j + 1). */
typedef struct {
    double x, y;
} mt_point;

#include "layout.h"
#include "roles.h"

typedef struct {
    const char *name; /* darktable's name for the operation */
    const char *label, *purpose;
    int version; /* of the parameter block */
    gsize params_size;
    const mt_param *params;

    /* The rest is optional. */
    mt_group groups;
    mt_trait traits;
    const mt_control *layout; /* without one, a panel has all fields in the table's order */
    const mt_preset *presets;
    /* What a second or later instance starts with, where the first has already corrected for the
     * camera. */
    const mt_field_value *further_instance;
    mt_roles roles;
    const struct mt_picker *pickers;             /* see tools.h */
    const struct mt_quick_slider *quick_sliders; /* likewise */
    /* After a user has moved one control from `before`: updates the fields that follow it. */
    void (*follow_up)(void *params, const void *before);
    MT_RESERVED(5);
} mt_module_info;

/* The number of values in a field; 1 for text. */
int mt_param_count(const mt_param *param);

/* The tables of mt_blend_params, and of one point of a shape; NULL for an unknown kind. */
const mt_module_info *mt_blend_info(void);
const mt_module_info *mt_shape_info(mt_shape_kind kind);

/* ---- Pixels ---- */

typedef struct mt_piece mt_piece; /* for modules; see piece.h */
typedef struct mt_tile mt_tile;   /* and tile.h */

typedef enum {
    MT_SAMPLE_U8,
    MT_SAMPLE_U16,
    MT_SAMPLE_FLOAT,
} mt_sample_type;

/* A rectangle of a picture in memory, its channels interleaved. */
typedef struct {
    void *data; /* the pixel at (x, y) */
    mt_sample_type type;
    int channels;
    int x, y, width, height;
    gsize stride; /* bytes from one row to the next */
} mt_pixels;

typedef enum {
    MT_BILINEAR = 1,
    MT_BICUBIC, /* Catmull and Rom's */
    MT_LANCZOS2,
    MT_LANCZOS3,
} mt_interpolator;

/* ---- Messages ---- */

typedef enum {
    MT_LOG_WARNING = 1 << 0,
    MT_LOG_PERF = 1 << 1,   /* each module's time */
    MT_LOG_PIPE = 1 << 2,   /* the plan, and what analysis passes found */
    MT_LOG_OPENCL = 1 << 3, /* devices, builds, kernels and transfers */
} mt_log_topic;

G_END_DECLS
