/* Temperature and tint. */
#include "metol/illuminant.h"
#include "metol/metol.h"
#include "metol/photo.h"
#include "metol/profile.h"

enum {
    WARMEST = 1667,
    COOLEST = 25000,
};
#define TINT_UNIT 1e-3

static mt_point uv_of(mt_xy c)
{
    const double sum = 12 * c.y - 2 * c.x + 3;
    return (mt_point){4 * c.x / sum, 6 * c.y / sum};
}

static mt_point locus(double kelvin)
{
    return uv_of(mt_black_body(CLAMP(kelvin, WARMEST, COOLEST)));
}

/* A unit vector along the locus, towards red. */
static mt_point tangent(double kelvin)
{
    const mt_point cooler = locus(kelvin * 1.01), warmer = locus(kelvin / 1.01);
    const double length = hypot(warmer.x - cooler.x, warmer.y - cooler.y);
    return (mt_point){(warmer.x - cooler.x) / length, (warmer.y - cooler.y) / length};
}

mt_light mt_light_of_kelvin(double kelvin, double tint)
{
    kelvin = CLAMP(kelvin, WARMEST, COOLEST);
    const mt_point on = locus(kelvin), along = tangent(kelvin);
    const double u = on.x - along.y * tint * TINT_UNIT, v = on.y + along.x * tint * TINT_UNIT;
    const double sum = 2 * u - 8 * v + 4;
    return (mt_light){3 * u / sum, 2 * v / sum, kelvin, tint};
}

/* Bisects for the black body whose normal passes through the light. */
mt_light mt_light_at(double x, double y)
{
    const mt_point light = uv_of((mt_xy){x, y});
    mt_light found = {x, y};
    double low = WARMEST, high = COOLEST;
    for (int step = 0; step < 30; step++) {
        found.kelvin = sqrt(low * high);
        const mt_point on = locus(found.kelvin), along = tangent(found.kelvin);
        const double u = light.x - on.x, v = light.y - on.y;
        *(u * along.x + v * along.y > 0 ? &high : &low) = found.kelvin;
        found.tint = (v * along.x - u * along.y) / TINT_UNIT;
    }
    return found;
}

/* A photo without a matrix is taken to have sRGB's primaries. */
static mt_matrix camera_to_xyz(const mt_photo *photo)
{
    if (!photo->has_matrix)
        return mt_space_to_xyz(MT_PROFILE_SRGB);
    return mt_matrix_product(mt_adaptation(mt_bradford, MT_D65_XYZ, MT_D50_XYZ),
                             mt_matrix_inverse(mt_matrix_of(photo->xyz_to_camera)));
}

mt_light mt_photo_light_of(const mt_photo *photo, const double response[3])
{
    const mt_xy xy = mt_xyz_to_xy(mt_matrix_apply(
        camera_to_xyz(photo), (mt_vector){{response[0], response[1], response[2]}}));
    return mt_light_at(xy.x, xy.y);
}

void mt_photo_response_to(const mt_photo *photo, mt_light light, double response[3])
{
    const mt_vector camera = mt_matrix_apply(mt_matrix_inverse(camera_to_xyz(photo)),
                                             mt_xy_to_xyz((mt_xy){light.x, light.y}));
    for (int c = 0; c < 3; c++)
        response[c] = camera.v[c] / camera.v[1];
}
