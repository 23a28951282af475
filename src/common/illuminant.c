#include "metol/illuminant.h"

static double cubic(double t, double c3, double c2, double c1, double c0)
{
    return ((c3 * t + c2) * t + c1) * t + c0;
}

mt_xy mt_daylight(double kelvin)
{
    const double t = 1000 / kelvin;
    const double x = kelvin <= 7000 ? cubic(t, -4.6070, 2.9678, 0.09911, 0.244063)
                                    : cubic(t, -2.0064, 1.9018, 0.24748, 0.237040);
    return (mt_xy){x, cubic(x, 0, -3, 2.87, -0.275)};
}

mt_xy mt_black_body(double kelvin)
{
    const double t = 1000 / kelvin;
    if (kelvin > 4000) {
        const double x = cubic(t, -3.0258469, 2.1070379, 0.2226347, 0.240390);
        return (mt_xy){x, cubic(x, 3.0817580, -5.87338670, 3.75112997, -0.37001483)};
    }
    const double x = cubic(t, -0.2661239, -0.2343589, 0.8776956, 0.179910);
    if (kelvin > 2222)
        return (mt_xy){x, cubic(x, -0.9549476, -1.37418593, 2.09137015, -0.16748867)};
    return (mt_xy){x, cubic(x, -1.1063814, -1.34811020, 2.18555832, -0.20219683)};
}

static double nearest_black_body(mt_xy light)
{
    double best = 0, least = INFINITY;
    for (int kelvin = 1667; kelvin <= 4000; kelvin++) {
        const mt_xy locus = mt_black_body(kelvin);
        const double distance = hypot(locus.x - light.x, locus.y - light.y);
        if (distance < least) {
            least = distance;
            best = kelvin;
        }
    }
    return best;
}

/* The formula of Hernandez-Andres, Lee and Romero (1999), which holds from 3000 K up. */
double mt_colour_temperature(mt_xy light)
{
    const double n = (light.x - 0.3366) / (light.y - 0.1735);
    const double kelvin = -949.86315 + 6253.80338 * exp(-n / 0.92159) +
                          28.70599 * exp(-n / 0.20039) + 0.00004 * exp(-n / 0.07125);
    return kelvin >= 3000 ? fmin(kelvin, 25000) : nearest_black_body(light);
}

static mt_xy judd_uv(mt_xy light)
{
    const double scale = 12 * light.y - 1.882 * light.x + 2.9088;
    return (mt_xy){(5.5932 * light.x + 1.9116 * light.y) / scale, 7.8972 * light.y / scale};
}

double mt_light_distance(mt_xy a, mt_xy b)
{
    const mt_xy u = judd_uv(a), v = judd_uv(b);
    return hypot(u.x - v.x, u.y - v.y);
}
