#include "noise_level.h"

#include <stdlib.h>
#include <string.h>

#include "metol/data.h"
#include "metol/photo.h"
#include "metol/pixels.h"

/* What darktable assumes of a camera that it does not know. */
static const noise_level typical = {1e-4, 0, "a typical camera"};

/* ---- darktable's measurements ---- */

/* Linear between the nearest speeds on either side, and nothing beyond the last. */
static noise_level interpolate(char **cells, double iso)
{
    enum {
        ISO,
        A,
        B
    };
    double below[3] = {INFINITY}, above[3];
    for (; *cells; cells++, memcpy(below, above, sizeof below)) {
        mt_cell_numbers(*cells, above, 3);
        if (above[ISO] == iso)
            return (noise_level){above[A], above[B], "the camera's profile"};
        const double share = (iso - below[ISO]) / (above[ISO] - below[ISO]);
        if (below[ISO] < iso && iso < above[ISO])
            return (noise_level){below[A] + share * (above[A] - below[A]),
                                 below[B] + share * (above[B] - below[B]), "the camera's profile"};
    }
    return typical;
}

gboolean noise_level_look_up(const mt_photo *photo, gboolean undo_guard, noise_level *level,
                             GError **error)
{
    *level = typical;
    if (photo->iso <= 0)
        return TRUE;
    g_auto(GStrv) cells =
        mt_camera_row("noise-profiles.tsv", "noise profiles", photo->make, photo->model, error);
    const double stops = undo_guard ? floor(photo->highlight_guard) : 0;
    if (cells)
        *level = interpolate(cells, floor(photo->iso / exp2(stops)));
    return cells != NULL;
}

/* ---- An estimate: the smoothest parts of the picture show nothing but noise. ---- */

enum {
    CELLS = 4,        /* along a block; each is 3 x 3 samples */
    MOST_BLOCKS = 64, /* along the picture */
};

static double green_at(const mt_photo *photo, int x, int y)
{
    const mt_pixels *pixels = &photo->pixels;
    const void *pixel = mt_pixels_at(pixels, x, y);
    const int c = pixels->channels / 2, black = photo->black[2 * (y & 1) + (x & 1)];
    const double count = pixels->type == MT_SAMPLE_U8    ? ((const guint8 *)pixel)[c]
                         : pixels->type == MT_SAMPLE_U16 ? ((const guint16 *)pixel)[c]
                                                         : (double)((const float *)pixel)[c];
    return (count - black) / MAX(photo->white - black, 1);
}

/* Variance over level, by Immerkaer's mask (1996), which is blind to slopes and straight edges.
 * 0 for a block that is too dark, clipped or flat to tell. */
static double block_ratio(const mt_photo *photo, int left, int top, int spacing)
{
    double energy = 0, level = 0;
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        double response = 0;
        for (int k = 0; k < 9; k++) {
            const double value = green_at(photo, left + (cell % CELLS * 3 + k % 3) * spacing,
                                          top + (cell / CELLS * 3 + k / 3) * spacing);
            response += value * (k % 3 == 1 ? -2 : 1) * (k / 3 == 1 ? -2 : 1) / 6;
            level += value / 9;
        }
        energy += response * response;
    }
    const double mean = level / (CELLS * CELLS);
    return mean > 0.005 && mean < 0.8 ? energy / level : 0;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static noise_level estimate(const mt_photo *photo)
{
    /* Any three sites along a row of a mosaic include a green one. */
    const int spacing = photo->cfa.period == 6 ? 3 : 2, side = 3 * CELLS * spacing + 3;
    const mt_rect area = photo->usable;
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    for (int y = 0; y + side <= area.height; y += MAX(side, area.height / MOST_BLOCKS))
        for (int x = 0; x + side <= area.width; x += MAX(side, area.width / MOST_BLOCKS)) {
            int left = area.x + x;
            for (int i = 0; i < 2 && photo->cfa.period; i++)
                left += mt_cfa_colour(&photo->cfa, left, area.y + y) != 1;
            const double ratio = block_ratio(photo, left, area.y + y, spacing);
            if (ratio > 0)
                g_array_append_val(ratios, ratio);
        }
    if (ratios->len < 4)
        return typical;
    g_array_sort(ratios, compare_doubles);
    const double lower_quartile = 0.745; /* of a chi-square with 16 degrees of freedom, over 16 */
    const double a = g_array_index(ratios, double, ratios->len / 4) / lower_quartile;
    return (noise_level){CLAMP(a, 1e-7, 0.1), 0, "the picture"};
}

noise_level noise_level_find(const mt_photo *photo, gboolean undo_guard)
{
    noise_level level;
    noise_level_look_up(photo, undo_guard, &level, NULL);
    if (level.source != typical.source)
        return level;
    level = (noise_level){photo->noise[0], photo->noise[1], "the DNG"};
    return level.a > 0 && level.a < 1 && fabs(level.b) < 1 ? level : estimate(photo);
}
