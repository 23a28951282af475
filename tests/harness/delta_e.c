#include "delta_e.h"

#include <string.h>

#include "metol/error.h"
#include "metol/pixels.h"
#include "pictures.h"

static double lab_root(double ratio)
{
    return ratio > 216.0 / 24389 ? cbrt(ratio) : (24389.0 / 27 * ratio + 16) / 116;
}

lab_colour lab_from_srgb(const double encoded[3])
{
    double v[3];
    for (int c = 0; c < 3; c++)
        v[c] = encoded[c] <= 0.04045 ? encoded[c] / 12.92 : pow((encoded[c] + 0.055) / 1.055, 2.4);
    const double x = lab_root((0.412453 * v[0] + 0.357580 * v[1] + 0.180423 * v[2]) / 0.950456);
    const double y = lab_root(0.212671 * v[0] + 0.715160 * v[1] + 0.072169 * v[2]);
    const double z = lab_root((0.019334 * v[0] + 0.119193 * v[1] + 0.950227 * v[2]) / 1.088754);
    return (lab_colour){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

static double radians(double degrees)
{
    return degrees * G_PI / 180;
}

static double hue_of(double a, double b)
{
    const double hue = atan2(b, a) * 180 / G_PI;
    return hue < 0 ? hue + 360 : hue;
}

static double chroma_weight(double chroma)
{
    const double seventh = pow(chroma, 7);
    return sqrt(seventh / (seventh + pow(25, 7)));
}

/* CIE 142-2001, with the conventions of Sharma, Wu and Dalal (2005). */
double ciede2000(lab_colour first, lab_colour second)
{
    const double stretch =
        1.5 - chroma_weight((hypot(first.a, first.b) + hypot(second.a, second.b)) / 2) / 2;
    const double c1 = hypot(stretch * first.a, first.b), h1 = hue_of(stretch * first.a, first.b);
    const double c2 = hypot(stretch * second.a, second.b),
                 h2 = hue_of(stretch * second.a, second.b);

    double turn = h2 - h1, hue = (h1 + h2) / 2;
    if (fabs(turn) > 180 + 1e-10) {
        turn -= copysign(360, turn);
        hue += hue < 180 ? 180 : -180;
    }
    const double chroma = (c1 + c2) / 2, from_middle = pow((first.l + second.l) / 2 - 50, 2);
    const double hue_weight = 1 - 0.17 * cos(radians(hue - 30)) + 0.24 * cos(radians(2 * hue)) +
                              0.32 * cos(radians(3 * hue + 6)) - 0.20 * cos(radians(4 * hue - 63));

    const double dl = (second.l - first.l) / (1 + 0.015 * from_middle / sqrt(20 + from_middle));
    const double dc = (c2 - c1) / (1 + 0.045 * chroma);
    const double dh =
        2 * sqrt(c1 * c2) * sin(radians(turn / 2)) / (1 + 0.015 * chroma * hue_weight);
    const double blue_rotation =
        -2 * chroma_weight(chroma) * sin(radians(60 * exp(-pow((hue - 275) / 25, 2))));
    return sqrt(dl * dl + dc * dc + dh * dh + blue_rotation * dc * dh);
}

static void block_mean(const mt_pixels *pixels, int x, int y, int block, double mean[3])
{
    for (int c = 0; c < 3; c++) {
        mean[c] = 0;
        for (int i = 0; i < block * block; i++)
            mean[c] += picture_value(pixels, x * block + i % block, y * block + i / block, c);
        mean[c] /= block * block;
    }
}

gboolean difference_map_init(difference_map *map, const mt_pixels *a, const mt_pixels *b, int block,
                             GError **error)
{
    if (a->width != b->width || a->height != b->height)
        return mt_fail(error, MT_ERROR_INPUT, "the sizes differ: %d x %d and %d x %d", a->width,
                       a->height, b->width, b->height);
    *map = (difference_map){a->width / block, a->height / block};
    map->values = g_new0(float, (gsize)map->width * map->height);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            double first[3], second[3];
            block_mean(a, x, y, block, first);
            block_mean(b, x, y, block, second);
            if (first[0] != second[0] || first[1] != second[1] || first[2] != second[2])
                map->values[(gsize)y * map->width + x] =
                    (float)ciede2000(lab_from_srgb(first), lab_from_srgb(second));
        }
    return TRUE;
}

void difference_map_clear(difference_map *map)
{
    g_clear_pointer(&map->values, g_free);
}

const int difference_band_widths[DIFFERENCE_BANDS] = {0, 1, 3, 6, 9};

static double percent_up_to(const GArray *values, double limit)
{
    double count = 0;
    for (guint i = 0; i < values->len; i++)
        count += g_array_index(values, float, i) <= limit;
    return values->len ? 100 * count / values->len : 100;
}

difference_report difference_summarise(const difference_map *map, int frame)
{
    difference_report report = {0};
    g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(float));
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            const float value = map->values[(gsize)y * map->width + x];
            if (MIN(x, map->width - 1 - x) < frame || MIN(y, map->height - 1 - y) < frame) {
                report.frame_mean += value;
                continue;
            }
            g_array_append_val(inner, value);
            report.max = MAX(report.max, value);
            report.mean += value;
        }
    const double count = MAX(inner->len, 1);
    report.frame_mean /= MAX((double)map->width * map->height - inner->len, 1);
    report.mean /= count;
    for (guint i = 0; i < inner->len; i++)
        report.deviation += pow(g_array_index(inner, float, i) - report.mean, 2) / count;
    report.deviation = sqrt(report.deviation);
    for (int band = 0; band < DIFFERENCE_BANDS; band++)
        report.below[band] =
            percent_up_to(inner, report.mean + difference_band_widths[band] * report.deviation);
    report.above_tolerance = 100 - percent_up_to(inner, DELTA_E_TOLERANCE);
    return report;
}

void difference_print(GString *text, const difference_report *report)
{
    static const char rule[] = "      ----------------------------------\n";
    g_string_append_printf(text,
                           "%s      Max dE                   : %.5f\n"
                           "      Avg dE                   : %.5f\n"
                           "      Std dE                   : %.5f\n%s",
                           rule, report->max, report->mean, report->deviation, rule);
    for (int band = 0; band < DIFFERENCE_BANDS; band++)
        g_string_append_printf(text, "      Pixels below avg + %d std : %.2f %%\n",
                               difference_band_widths[band], report->below[band]);
    g_string_append_printf(text, "%s      Pixels above tolerance   : %.2f %%\n", rule,
                           report->above_tolerance);
}

gboolean difference_write_picture(const difference_map *map, const char *path, GError **error)
{
    g_auto(mt_picture) picture = {0};
    if (!mt_picture_allocate(&picture, map->width, map->height, 3, MT_SAMPLE_U8, error))
        return FALSE;
    guint8 *pixel = picture.pixels.data;
    for (gsize i = 0; i < (gsize)map->width * map->height; i++, pixel += 3) {
        const double share = map->values[i] / DELTA_E_TOLERANCE;
        if (share <= 1)
            memset(pixel, (int)(160 * sqrt(share)), 3);
        else
            memcpy(pixel, (guint8[]){255, (guint8)(220 / (share * share)), 0}, 3);
    }
    return picture_write(&picture.pixels, path, error);
}
