/* Colour differences between pictures, whose values are read as sRGB. */
#pragma once

#include "imageio/picture.h"

#define DELTA_E_TOLERANCE 2.3 /* about the least that can be seen */
/* The most by which a pixel may differ on a device that failed the arithmetic probe. */
#define INEXACT_DEVICE_LIMIT 0.5

typedef struct {
    double l, a, b;
} lab_colour;

lab_colour lab_from_srgb(const double encoded[3]);
double ciede2000(lab_colour first, lab_colour second);

typedef struct {
    int width, height;
    float *values;
} difference_map;

/* Compares the means of blocks of `block` pixels a side. Fails if the sizes differ. */
gboolean difference_map_init(difference_map *map, const mt_pixels *a, const mt_pixels *b, int block,
                             GError **error);
void difference_map_clear(difference_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(difference_map, difference_map_clear)

enum {
    DIFFERENCE_BANDS = 5
};
extern const int difference_band_widths[DIFFERENCE_BANDS];

typedef struct {
    double max, mean, deviation;
    double below[DIFFERENCE_BANDS]; /* percent of pixels up to the mean plus so many deviations */
    double above_tolerance;         /* percent */
    double frame_mean;              /* of the pixels that the figures above leave out */
} difference_report;

/* Leaves out a frame of that many of the map's pixels. */
difference_report difference_summarise(const difference_map *map, int frame);
/* The block that darktable's integration tests print. */
void difference_print(GString *text, const difference_report *report);
/* Black where equal, grey up to the tolerance, and from yellow to red beyond it. */
gboolean difference_write_picture(const difference_map *map, const char *path, GError **error);
