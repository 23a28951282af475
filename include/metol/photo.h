/* The photo, as modules see it. The host owns it, and it outlives every piece. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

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

/* Begins the name of a lens of which only the range is known: "Unnamed 14-20mm F2". */
#define MT_UNNAMED_LENS "Unnamed "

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

typedef enum {
    MT_NO_LENS_NOTES,
    MT_SONY_LENS_NOTES,
    MT_FUJIFILM_LENS_NOTES,
    MT_OLYMPUS_LENS_NOTES,
} mt_lens_notes_kind;

#define MT_MOST_LENS_KNOTS 16

/* The corrections that a camera wrote in its maker's own tags. Distortion is the share by which the
 * lens has moved green outwards, and `red` and `blue` are the same against green.
 *
 * Sony and Fujifilm give values at `count` radii, where 1 is a corner. Sony's vignetting v stands
 * for a brightness of 2^(1/2 - 2^(v - 1)), and Fujifilm's for 1 - v. Olympus gives polynomials in
 * the squared radius, with three terms each; that of distortion lacks its constant, and is followed
 * by a factor for the radius. */
typedef struct {
    mt_lens_notes_kind kind;
    int count;
    double radii[MT_MOST_LENS_KNOTS], distortion[MT_MOST_LENS_KNOTS];
    double red[MT_MOST_LENS_KNOTS], blue[MT_MOST_LENS_KNOTS], vignetting[MT_MOST_LENS_KNOTS];
} mt_lens_notes;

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
    mt_dng *dng;     /* the host's own; NULL unless the file is a DNG */
    char *file_name; /* without its folder; NULL for a photo that was made of pixels */
    mt_lens_notes lens_notes;
};

G_END_DECLS
