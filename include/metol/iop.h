/* The module interface. A module is a shared object NAME.so that defines `mt_module`.
 *
 * The host calls its hooks in this order:
 *
 *     init_params     defaults that depend on the photo
 *     legacy_params   lifts stored parameters, one version at a time
 *     commit_params   derives what the pixel loops need, and describes the output
 *     analyse         measures the whole input, once per pipe
 *     modify_roi_in   says which input a rectangle of output needs
 *     process         or process_cl: fills one tile
 *
 * The last two are called from many threads at once, and change nothing but their tile.
 * docs/modules.md walks through a module. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

#define MT_IOP_ABI 1

/* ---- Rectangles ---- */

static inline mt_rect mt_rect_grow(mt_rect rect, int by_x, int by_y)
{
    return (mt_rect){rect.x - by_x, rect.y - by_y, rect.width + 2 * by_x, rect.height + 2 * by_y};
}

static inline mt_rect mt_rect_intersect(mt_rect a, mt_rect b)
{
    const int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (mt_rect){x, y, MAX(MIN(a.x + a.width, b.x + b.width) - x, 0),
                     MAX(MIN(a.y + a.height, b.y + b.height) - y, 0)};
}

/* The smallest rectangle around both. */
static inline mt_rect mt_rect_hull(mt_rect a, mt_rect b)
{
    const int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (mt_rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

/* The samples of a grid with one every 2^shift pixels that lie inside a rectangle, in the grid's
 * coordinates. Rectangles that tile the picture thus tile the grid. */
static inline mt_rect mt_rect_reduce(mt_rect rect, int shift)
{
    const int x = -(-rect.x >> shift), y = -(-rect.y >> shift);
    return (mt_rect){x, y, -(-(rect.x + rect.width) >> shift) - x,
                     -(-(rect.y + rect.height) >> shift) - y};
}

static inline gboolean mt_rect_is_empty(mt_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* The four strips along the inside of a rectangle's edges. */
static inline void mt_rect_rim(mt_rect rect, int thickness, mt_rect sides[4])
{
    const mt_rect inner = mt_rect_grow(rect, -thickness, -thickness);
    sides[0] = (mt_rect){rect.x, rect.y, rect.width, thickness};
    sides[1] = (mt_rect){rect.x, inner.y + inner.height, rect.width, thickness};
    sides[2] = (mt_rect){rect.x, inner.y, thickness, inner.height};
    sides[3] = (mt_rect){inner.x + inner.width, inner.y, thickness, inner.height};
}

static inline mt_rect mt_rect_row(mt_rect rect, int y)
{
    return (mt_rect){rect.x, y, rect.width, 1};
}

/* The same samples, seen through a smaller rectangle. */
static inline mt_image mt_image_crop(mt_image image, mt_rect rect)
{
    image.rect = rect;
    return image;
}

/* The same samples under new coordinates; `rect` has the size of image.rect. */
static inline mt_image mt_image_move(mt_image image, mt_rect rect)
{
    image.layout.x += rect.x - image.rect.x;
    image.layout.y += rect.y - image.rect.y;
    return mt_image_crop(image, rect);
}

/* Some of the planes, as an image of their own. A device's handle cannot be offset, so the
 * origin moves instead. */
static inline mt_image mt_image_planes(mt_image image, int first, int count)
{
    image.layout.x -= first * image.layout.plane;
    image.layout.planes = count;
    return image;
}

/* ---- The photo, as modules see it ---- */

/* A DNG GainMap for one of the four Bayer sites. Positions are fractions of the sensor. */
typedef struct {
    int columns, rows;
    double origin_x, origin_y, spacing_x, spacing_y;
    float *gains;
} mt_gain_map;

/* Exif's orientation as three bits: flip first, then swap. */
typedef enum {
    MT_FLIP_Y = 1,
    MT_FLIP_X = 2,
    MT_SWAP_XY = 4,
} mt_orientation;

/* What the metadata does not say is empty, or 0. */
typedef struct {
    char camera_make[128], camera[128], name[128];        /* as Exif has them */
    double focal_length, crop_factor, aperture, distance; /* in mm and m */
    /* A DNG's corrections, as polynomials in the squared radius. */
    int warp_planes; /* 0, 1 or 3 */
    double warp[3][4];
    gboolean has_vignette;
    double vignette[5];
} mt_lens_info;

/* Of a sensor with four filter colours, CYGM or RGBE. Its pattern shows a second green instead. */
typedef struct {
    gboolean exists;
    int beside;         /* the colour that shares its rows: 0 or 2 */
    double from_xyz[3]; /* a further row of the camera's matrix */
    float as_shot;
} mt_fourth_colour;

typedef struct mt_dng mt_dng;

/* Only the host allocates it, so later versions may append fields. */
struct mt_photo {
    char *make, *model; /* by darktable's names, which are the same in all markets */
    char *alias;        /* the model's name on this camera */
    mt_pixels pixels;   /* the whole sensor, masked margins included */
    mt_cfa cfa;
    mt_rect usable;      /* the part of the sensor that holds the picture */
    double pixel_aspect; /* a pixel's width over its height */
    mt_orientation orientation;

    int black[4]; /* by site: 2 * (y & 1) + (x & 1) */
    int white;
    /* For a sensor with diagonal rows: where the picture's corner touches the left edge. Or 0. */
    int diagonal_corner;
    double linear_limit;      /* the share of the range in which the sensor is linear */
    mt_gain_map gain_maps[4]; /* by site; all four, or none has `gains` */

    gboolean has_matrix;
    double xyz_to_camera[3][3]; /* under D65 */
    float as_shot[3];           /* white balance multipliers; green is 1 */
    float daylight[3];          /* those that make D65 neutral */
    GBytes *icc;                /* an embedded profile, or NULL */
    double noise[2]; /* a DNG's: green's variance at the level x is noise[0] x + noise[1]; or 0 */

    double iso;             /* 0 if unknown */
    double exposure_bias;   /* EV, as set on the camera */
    double highlight_guard; /* EV by which the camera underexposed to save highlights */

    /* A JPEG, PNG, TIFF or PFM. The host scales its values to 0..1, and `icc` is the RGB profile
     * that they are in, embedded or assumed. */
    gboolean is_picture;
    GBytes *stored_icc; /* the picture's profile as its file has it, or NULL */
    mt_photo *alpha;    /* as a grey picture, or NULL */

    mt_lens_info lens;
    struct mt_metadata *metadata; /* the host's own */

    void *storage; /* the decoder's own */
    GDestroyNotify free_storage;

    gboolean has_own_matrix; /* the matrix is the file's, and not from a table of cameras */
    mt_fourth_colour fourth;
    mt_dng *dng; /* the host's own; NULL unless the file is a DNG */
};

/* ---- What flows from one module to the next ---- */

typedef struct mt_profile mt_profile; /* see common/profile.h */

typedef struct {
    int width, height, planes;
    double scale;                /* of this picture, against a full-size render */
    int full_width, full_height; /* its size in a full-size render */
    mt_cfa cfa;
    float white[3];   /* the value of a saturated photosite */
    float balance[3]; /* the white balance multipliers applied so far */
    /* Further multipliers that the input profile applies, for D65 to be neutral. */
    float late_balance[3];
    const mt_profile *profile; /* NULL while the values are the camera's own */
    /* The one that the camera's values were taken to have; NULL until then. */
    const mt_profile *camera_profile;
    gboolean is_lab; /* the planes are L*, a* and b* of that profile's colours */
} mt_signal;

static inline mt_rgb mt_rgb_from(const float values[3])
{
    return mt_rgb_of(values[0], values[1], values[2]);
}

static inline mt_rect mt_signal_frame(const mt_signal *signal)
{
    return (mt_rect){0, 0, signal->width, signal->height};
}

/* ---- Piece: a module in a pipe ---- */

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

typedef struct {
    const mt_photo *photo;
    mt_signal in;
    void *data; /* the module's `data_size` bytes, zeroed */

    int mask_id;                  /* the shape that its blend parameters name */
    mt_interpolator interpolator; /* for a warp */

    /* For commit_params() to set. They start as a point module that changes no property. */
    mt_signal out;
    mt_footprint footprint;
    int halo;
    mt_edge edge;
    float scratch_planes; /* the scratch that a tile takes, in planes of its input's size */
    gboolean keep_input;  /* compute the input once and hold it, instead of for every tile */
    /* Hints for the planner. They change speed and memory, never the picture. */
    float work;             /* CPU cycles for a pixel, roughly, if that is far more than 20 */
    gboolean can_overwrite; /* given the whole picture as one tile, `out` may be `in` */
    int scratch_rows; /* optional: on the CPU, its scratch is at most this many rows of a plane */
    int surveys;      /* that analyse() takes; it starts as 1 if there is that hook */
    double analysis_bytes; /* the scratch that mt_piece_derive() takes */

    /* Set after all pieces are committed: the part of this one's output that darktable computes
     * for an export. Some of its modules give results that depend on it. */
    mt_rect exported;
    const mt_profile *output_profile; /* set then too: that of the pipe's end, or NULL */
} mt_piece;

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
/* A preference of darktable's that changes pictures, or NULL; common/conf.h has the keys. */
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

/* ---- Tile: one call of process() or process_cl() ---- */

typedef struct {
    const mt_piece *piece;
    mt_image in, out; /* all of out.rect is to be written */
    GError *error;    /* set it to fail; once it is set, launches do nothing */
    /* Set it to launch from another source than the module's, found in the same way. A large
     * module has several, so that only those in use are compiled; a shared filter has its own. */
    const char *program;
} mt_tile;

/* Uninitialised planes on the tile's device, valid until the hook returns. */
mt_image mt_tile_scratch(mt_tile *tile, mt_rect rect, int planes);
/* Gives scratch back before then, for the next request to reuse. */
void mt_tile_release(mt_tile *tile, mt_image scratch);
/* A piece's table on the tile's device. It is uploaded once. */
mt_image mt_tile_table(mt_tile *tile, mt_image table);
/* Fills the part of image.rect outside `frame` with the nearest samples inside, which its memory
 * must hold. For algorithms whose every stage has its own edge. */
void mt_tile_repeat_edges(mt_tile *tile, mt_image image, mt_rect frame);

static inline mt_io mt_tile_io(const mt_tile *tile, mt_image aux)
{
    return (mt_io){tile->in, tile->out, aux};
}

/* The part of the input that lies within the picture. */
static inline mt_image mt_tile_picture(const mt_tile *tile)
{
    return mt_image_crop(tile->in,
                         mt_rect_intersect(tile->in.rect, mt_signal_frame(&tile->piece->in)));
}

#define MT_NO_IMAGE ((mt_image){0})

/* Runs the kernel NAME_kernel of the module's program, with one work-item per pixel of `area`. */
void mt_tile_launch(mt_tile *tile, const char *name, mt_rect area, mt_io io, const void *args,
                    gsize args_size);

/* The device's counterparts of MT_RUN_STEP and MT_RUN_FORMULA. */
#define MT_LAUNCH_STEP(tile, step, area, io, args) \
    mt_tile_launch(tile, #step, area, io, args, sizeof *(args))
#define MT_LAUNCH_FORMULA(tile, formula, in, out, args) \
    mt_tile_launch(tile, #formula, (out).rect, (mt_io){in, out, {0}}, args, sizeof *(args))

/* An algorithm of many steps lists them once, in a function that process() calls with MT_ON_CPU
 * and process_cl() with MT_ON_DEVICE. */
typedef enum {
    MT_ON_CPU,
    MT_ON_DEVICE,
} mt_target;

#define MT_STEP_ON(target, tile, step, area, io, args)  \
    do {                                                \
        if ((target) == MT_ON_DEVICE)                   \
            MT_LAUNCH_STEP(tile, step, area, io, args); \
        else                                            \
            MT_RUN_STEP(step, area, io, args);          \
    } while (0)

/* The same as MT_STEP_ON, for a tile that may be the only one: the idle threads then share its
 * rows. */
#define MT_SHARED_STEP_ON(target, tile, step, area, io, args)                   \
    do {                                                                        \
        const mt_rect all_ = (area);                                            \
        const mt_io images_ = (io);                                             \
        if ((target) == MT_ON_DEVICE) {                                         \
            MT_LAUNCH_STEP(tile, step, all_, images_, args);                    \
            break;                                                              \
        }                                                                       \
        _Pragma("omp parallel for if (all_.height > 64) schedule(dynamic, 16)") \
            MT_FOR_EACH_ROW (all_, row_)                                        \
                MT_RUN_STEP(step, mt_rect_row(all_, row_), images_, args);      \
    } while (0)

/* On the CPU, the end of a row that fills no vector is done pixel by pixel, which can take as long
 * as all the rest. A step from scratch planes to scratch planes may run over a rounded area
 * instead, if they were taken with spare columns. What it leaves there means nothing. */
static inline mt_rect mt_rect_rounded(mt_target target, mt_rect area)
{
    area.width += target == MT_ON_CPU ? -area.width & 7 : 0;
    return area;
}

static inline mt_image mt_tile_scratch_with_spare(mt_tile *tile, mt_rect rect, int planes)
{
    const mt_rect wider = {rect.x, rect.y, rect.width + 7, rect.height};
    return mt_image_crop(mt_tile_scratch(tile, wider, planes), rect);
}

/* The same for a formula, from one image into another. */
#define MT_CONVERT_ON(target, tile, formula, in, out, args)  \
    do {                                                     \
        if ((target) == MT_ON_DEVICE)                        \
            MT_LAUNCH_FORMULA(tile, formula, in, out, args); \
        else                                                 \
            MT_RUN_FORMULA(formula, in, out, args);          \
    } while (0)

/* For a point module, whose formulas follow each other in place. */
#define MT_FORMULA_ON(target, tile, formula, args) \
    MT_CONVERT_ON(target, tile, formula, (tile)->out, (tile)->out, args)

/* Defines the hooks NAME and NAME_cl from such a function of a tile and a target. */
#define MT_DEFINE_HOOKS(name, function)  \
    static void name(mt_tile *tile)      \
    {                                    \
        function(tile, MT_ON_CPU);       \
    }                                    \
    static void name##_cl(mt_tile *tile) \
    {                                    \
        function(tile, MT_ON_DEVICE);    \
    }

/* ---- Analysis: sums over the whole picture that no tiling or device can change ---- */

typedef struct {
    gint64 count;
    gint64 sum; /* in units of 1 / MT_TALLY_ONE */
} mt_tally;

#define MT_TALLY_ONE (1 << 24)

/* The hooks get tiles whose out.rect, without samples, is their share of the input. They may
 * overwrite `in`. */
typedef struct {
    int halo;
    float scratch_planes;
    void (*process)(mt_tile *tile);
    void (*process_cl)(mt_tile *tile);
    int bins;     /* 0 if it only deposits */
    mt_rect area; /* optional: another part than the whole input; it may reach past the edges */
    int rows;     /* optional: each tile's height is a multiple of it, as the area's must be */
    /* Optional: the input that a tile needs, in place of `halo`. */
    mt_rect (*input)(const mt_piece *piece, mt_rect tile);
    gboolean is_one_tile;
} mt_survey;

/* For analyse(): takes the survey over the piece's input, into tallies[0 .. bins - 1]. */
gboolean mt_piece_survey(mt_piece *piece, const mt_survey *survey, mt_tally *tallies,
                         GError **error);
/* For a survey's hooks: each pixel of `votes` adds the value in plane 1 to the bin that plane 0
 * names. A negative bin abstains. Values count as at most 256 either way. With one plane,
 * votes are only counted. */
void mt_tile_tally(mt_tile *tile, mt_image votes);
/* For a survey's hooks: copies image.rect into the same place of a piece's table, which is how a
 * low-resolution guide is gathered. Each sample is one tile's to write; see mt_rect_reduce(). */
void mt_tile_deposit(mt_tile *tile, mt_image image, mt_image table);
/* For analyse(): calls one of the hooks once, with a tile that has no pixels, to work from tables
 * to tables on the pipe's device. */
gboolean mt_piece_derive(mt_piece *piece, void (*process)(mt_tile *tile),
                         void (*process_cl)(mt_tile *tile), GError **error);

/* ---- The descriptor ---- */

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

typedef enum {
    MT_INPUT_RGB,    /* three planes; the host expands grey, and a mosaic is an error */
    MT_INPUT_MOSAIC, /* the module is left out for anything else */
    MT_INPUT_ANY,
    MT_INPUT_LAB, /* CIELAB under D50, in and out; the host converts where the space changes */
    MT_INPUT_GREY_OR_RGB,
} mt_input;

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
} mt_iop;

__attribute__((visibility("default"))) extern const mt_iop mt_module;

G_END_DECLS
