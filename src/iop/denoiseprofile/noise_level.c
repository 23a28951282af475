#include "noise_level.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "common/pixels.h"

/* ---- darktable's measurements ---- */

static json_t *load_profiles(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "darktable", "noiseprofiles.json", NULL);
    return json_load_file(path, 0, NULL);
}

static gboolean is_camera(const mt_photo *photo, const json_t *maker, const json_t *model)
{
    if (!json_string_value(maker) || !json_string_value(model))
        return FALSE;
    g_autofree char *wanted =
        g_strdup_printf("|%s %s|", json_string_value(maker), json_string_value(model));
    g_autofree char *names = g_strdup_printf("|%s %s|%s|", photo->make, photo->model,
                                             photo->aliases ? photo->aliases : "");
    return strcasestr(names, wanted) != NULL;
}

static const json_t *profiles_of(const mt_photo *photo, const json_t *root)
{
    const json_t *makers = json_object_get(root, "noiseprofiles");
    for (guint i = 0; json_array_get(makers, i); i++) {
        const json_t *maker = json_array_get(makers, i), *models = json_object_get(maker, "models");
        for (guint k = 0; json_array_get(models, k); k++)
            if (is_camera(photo, json_object_get(maker, "maker"),
                          json_object_get(json_array_get(models, k), "model")))
                return json_object_get(json_array_get(models, k), "profiles");
    }
    return NULL;
}

/* Linear between the nearest ISOs on either side. */
static noise_level interpolate(const json_t *profiles, double iso)
{
    struct {
        double iso, a, b;
    } below = {0}, above = {INFINITY};
    for (guint i = 0; json_array_get(profiles, i); i++) {
        const json_t *entry = json_array_get(profiles, i), *skip = json_object_get(entry, "skip");
        const __typeof__(below) this = {
            json_number_value(json_object_get(entry, "iso")),
            json_number_value(json_array_get(json_object_get(entry, "a"), 1)),
            json_number_value(json_array_get(json_object_get(entry, "b"), 1))};
        if (json_is_true(skip))
            continue;
        if (this.iso <= iso && this.iso > below.iso)
            below = this;
        if (this.iso >= iso && this.iso < above.iso)
            above = this;
    }
    if (!below.iso || isinf(above.iso))
        return (noise_level){0};
    const double share = above.iso > below.iso ? (iso - below.iso) / (above.iso - below.iso) : 0;
    return (noise_level){below.a + share * (above.a - below.a),
                         below.b + share * (above.b - below.b), "noiseprofiles.json"};
}

static noise_level look_up(const mt_photo *photo, double iso)
{
    json_t *root = load_profiles(g_get_user_config_dir());
    if (!root)
        root = load_profiles(g_get_user_data_dir());
    for (const char *const *folder = g_get_system_data_dirs(); *folder && !root; folder++)
        root = load_profiles(*folder);
    const noise_level level = interpolate(profiles_of(photo, root), iso);
    json_decref(root);
    return level;
}

/* ---- An estimate: the smoothest parts of the picture show nothing but noise. ---- */

enum {
    CELLS = 4,        /* along a block; each is 3 x 3 samples */
    MOST_BLOCKS = 64, /* along the picture */
};

/* What darktable assumes of a camera that it does not know. */
static const noise_level typical = {1e-4, 0, "a typical camera"};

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
    /* Texture can double the estimate. Within that, an edit keeps the look it was judged with. */
    return a > typical.a / 2 && a < typical.a * 2
               ? typical
               : (noise_level){CLAMP(a, 1e-7, 0.1), 0, "the picture"};
}

static gboolean is_plausible(noise_level level)
{
    return level.a > 0 && level.a < 1 && fabs(level.b) < 1;
}

noise_level noise_level_of(const mt_photo *photo, gboolean undo_guard)
{
    noise_level level = {photo->noise[0], photo->noise[1], "the DNG"};
    const double stops = undo_guard ? MAX(floor(photo->highlight_guard), 0) : 0;
    if (!is_plausible(level) && photo->iso > 0)
        level = look_up(photo, floor(photo->iso / exp2(stops)));
    return is_plausible(level) ? level : estimate(photo);
}
