#include "light.h"

#include "metol/illuminant.h"
#include "metol/piece.h"

/* CIE 15:2018: F1 to F12; and B1 to B5, BH1, RGB1, V1 and V2. */
static const mt_xy fluorescent[] = {{0.31310, 0.33727}, {0.37208, 0.37529}, {0.40910, 0.39430},
                                    {0.44018, 0.40329}, {0.31379, 0.34531}, {0.37790, 0.38835},
                                    {0.31292, 0.32933}, {0.34588, 0.35875}, {0.37417, 0.37281},
                                    {0.34609, 0.35986}, {0.38052, 0.37713}, {0.43695, 0.40441}};
static const mt_xy led[] = {{0.4560, 0.4078}, {0.4357, 0.4012}, {0.3756, 0.3723},
                            {0.3422, 0.3502}, {0.3118, 0.3236}, {0.4474, 0.4066},
                            {0.4557, 0.4211}, {0.4560, 0.4548}, {0.3781, 0.3775}};

mt_vector light_d50_in(int adaptation)
{
    if (adaptation == CAT16)
        return (mt_vector){{0.994535, 1.000997, 0.833036}};
    if (adaptation == LINEAR_BRADFORD || adaptation == FULL_BRADFORD)
        return (mt_vector){{0.996078, 1.020646, 0.818155}};
    return (mt_vector){{0.964212, 1, 0.825188}};
}

/* The colour that a white balance makes neutral, as the input profile renders it. */
static mt_xy neutral_of(const mt_photo *photo, const float balance[3])
{
    const mt_vector camera = {{1 / balance[0], 1 / balance[1], 1 / balance[2]}};
    const mt_vector xyz =
        mt_matrix_apply(mt_matrix_inverse(mt_matrix_of(photo->xyz_to_camera)), camera);
    const mt_matrix from_cones = mt_matrix_inverse(mt_bradford);
    const mt_vector d65 = mt_matrix_apply(from_cones, (mt_vector){{0.941238, 1.040633, 1.088932}});
    const mt_vector d50 = mt_matrix_apply(from_cones, light_d50_in(LINEAR_BRADFORD));
    return mt_xyz_to_xy(mt_matrix_apply(mt_adaptation(mt_bradford, d65, d50), xyz));
}

static mt_xy locus(int illuminant, double kelvin)
{
    return illuminant == DAYLIGHT && kelvin >= 4000 ? mt_daylight(kelvin) : mt_black_body(kelvin);
}

void light_from_camera(const mt_photo *photo, params *p)
{
    /* Where the camera recorded no white balance, darktable assumes equal energy. */
    if (photo->as_shot[0] == photo->daylight[0] && photo->as_shot[2] == photo->daylight[2]) {
        p->illuminant = CUSTOM;
        p->x = p->y = 0.333f;
        return;
    }
    const mt_xy light = neutral_of(photo, photo->as_shot);
    const double kelvin = mt_colour_temperature(light);
    const double to_daylight = mt_light_distance(light, locus(DAYLIGHT, kelvin));
    const double to_black_body = mt_light_distance(light, locus(BLACK_BODY, kelvin));
    p->x = (float)light.x;
    p->y = (float)light.y;
    p->temperature = (float)kelvin;
    p->illuminant = to_black_body < to_daylight ? BLACK_BODY : DAYLIGHT;
    if (!(MIN(to_daylight, to_black_body) < 0.005))
        p->illuminant = CUSTOM;
}

/* The camera's light, less what a white balance other than D65's has already removed. */
static mt_xy remaining_camera_light(const mt_piece *piece)
{
    const mt_photo *photo = piece->photo;
    const mt_signal *in = &piece->in;
    gboolean is_d65 = TRUE;
    float balance[3];
    for (int c = 0; c < 3; c++) {
        is_d65 = is_d65 && fabsf(in->balance[c] * in->late_balance[c] - photo->daylight[c]) < 1e-4f;
        balance[c] = photo->as_shot[c] * photo->daylight[c] / in->balance[c];
    }
    const gboolean is_balanced = mt_greatest(mt_rgb_from(in->balance)) > 1;
    return neutral_of(photo, is_d65 || !is_balanced ? photo->as_shot : balance);
}

mt_xy light_of(const params *p, const mt_piece *piece)
{
    switch (p->illuminant) {
    case PIPE:
        return (mt_xy){0.34567, 0.35850};
    case A:
        return (mt_xy){0.44757, 0.40745};
    case E:
        return (mt_xy){1.0 / 3, 1.0 / 3};
    case FLUORESCENT:
        return fluorescent[p->illum_fluo];
    case LED:
        return led[p->illum_led];
    case DAYLIGHT:
    case BLACK_BODY:
        if (p->temperature >= 1667 && p->temperature <= 25000)
            return locus(p->illuminant, p->temperature);
        G_GNUC_FALLTHROUGH;
    case CAMERA:
        if (piece->photo->has_matrix)
            return remaining_camera_light(piece);
        G_GNUC_FALLTHROUGH;
    default:
        return (mt_xy){p->x, p->y};
    }
}
