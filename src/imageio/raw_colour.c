#include "imageio/raw_colour.h"

#include <string.h>

#include "imageio/white_balances.h"
#include "metol/colour.h"
#include "metol/photo.h"
#include "metol/pixels.h"

/* Multipliers whose second is 1. */
typedef struct {
    float of[4];
    gboolean is_known;
} balance;

static balance balance_of(const double multipliers[4], int colours)
{
    balance b = {.is_known = TRUE};
    for (int c = 0; c < colours; c++) {
        b.of[c] = (float)(multipliers[c] / multipliers[1]);
        b.is_known = b.is_known && b.of[c] > 0.01f && b.of[c] < 100;
    }
    return b;
}

static balance balance_from(const float m[4], int colours)
{
    return balance_of((double[]){m[0], m[1], m[2], m[3]}, colours);
}

static balance balance_for_d65(const mt_raw *raw, int colours)
{
    double multipliers[4];
    for (int c = 0; c < 4; c++) {
        const double *row = raw->xyz_to_camera[c];
        multipliers[c] = 1 / (row[0] * 0.950456 + row[1] + row[2] * 1.088754);
    }
    return balance_of(multipliers, colours);
}

/* The one that makes the picture grey on average. */
static balance balance_of_picture(const mt_photo *photo)
{
    double sums[3] = {0}, counts[3] = {0};
    const mt_rect area = photo->usable;
    if (photo->cfa.period && photo->pixels.type == MT_SAMPLE_U16)
        MT_FOR_EACH_ROW (area, y) {
            const guint16 *row = mt_pixels_at(&photo->pixels, 0, y);
            for (int x = area.x; x < area.x + area.width; x++) {
                const int c = mt_cfa_colour(&photo->cfa, x, y);
                sums[c] += row[x] - photo->black[2 * (y & 1) + (x & 1)];
                counts[c]++;
            }
        }
    const double green = counts[1] / sums[1];
    return balance_of((double[]){counts[0] / sums[0], green, counts[2] / sums[2], green}, 4);
}

/* A camera's first preset is for daylight as a rule. */
static balance guess_balance(const mt_photo *photo, int colours)
{
    g_autoptr(GArray) presets = mt_white_balances_of(photo->make, photo->model, NULL);
    const balance guess =
        presets && presets->len
            ? balance_from(g_array_index(presets, mt_white_balance, 0).multipliers, colours)
            : balance_of_picture(photo);
    return guess.is_known ? guess : (balance){.of = {1, 1, 1, 1}};
}

const char *mt_raw_take_colour(mt_photo *photo, const mt_raw *raw)
{
    if (!photo->cfa.period && photo->pixels.channels == 1) {
        for (int c = 0; c < 3; c++)
            photo->as_shot[c] = photo->daylight[c] = 1;
        return NULL;
    }
    const int colours = photo->fourth.exists ? 4 : 3;
    const balance recorded = balance_from(raw->balance, colours);
    balance for_d65 = balance_for_d65(raw, colours);
    memcpy(photo->xyz_to_camera, raw->xyz_to_camera, sizeof photo->xyz_to_camera);
    memcpy(photo->fourth.from_xyz, raw->xyz_to_camera[3], sizeof photo->fourth.from_xyz);
    photo->has_matrix =
        for_d65.is_known && mt_matrix_is_invertible(mt_matrix_of(photo->xyz_to_camera));
    if (!photo->has_matrix)
        for_d65 = recorded.is_known ? recorded : guess_balance(photo, colours);

    const balance as_shot = recorded.is_known ? recorded : for_d65;
    memcpy(photo->as_shot, as_shot.of, sizeof photo->as_shot);
    memcpy(photo->daylight, for_d65.of, sizeof photo->daylight);
    photo->fourth.as_shot = as_shot.of[3];
    if (!photo->has_matrix)
        return "colour matrix";
    return recorded.is_known || raw->may_lack_balance ? NULL : "white balance";
}
