/* A DNG's pattern of colours, its matrix and its white balance. */
#include <string.h>

#include "imageio/dng_reading.h"
#include "metol/colour.h"

/* Red, green and blue become 0, 1 and 2. Other colours keep the order that the file has them in. */
static int read_planes(dng_reading *dng, double colours[4])
{
    const int listed = mt_exif_numbers(dng->exif, RAW_TAG(dng, "CFAPlaneColor"), colours, 4);
    const int count = listed == 4 && dng->raw->is_mosaic ? 4 : 3;
    const gboolean is_rgb = count == 3 && dng->raw->is_mosaic &&
                            exp2(colours[0]) + exp2(colours[1]) + exp2(colours[2]) == 7;
    for (int plane = 0; plane < count; plane++)
        dng->plane_order[is_rgb ? (int)colours[plane] : plane] = plane;
    return count;
}

/* The pattern counts from the corner of the active area. */
static void read_pattern(const dng_reading *dng, const double colours[4], int count)
{
    mt_raw *raw = dng->raw;
    double size[2] = {0}, pattern[36];
    mt_exif_numbers(dng->exif, RAW_TAG(dng, "CFARepeatPatternDim"), size, 2);
    const int period = size[0] == size[1] && (size[0] == 2 || size[0] == 6) ? (int)size[0] : 0;
    raw->period = 0;
    if (!period ||
        mt_exif_numbers(dng->exif, RAW_TAG(dng, "CFAPattern"), pattern, 36) != period * period)
        return;
    for (int i = 0; i < period * period; i++) {
        int colour = 0;
        while (colour < count && colours[dng->plane_order[colour]] != pattern[i])
            colour++;
        if (colour == count)
            return;
        raw->pattern[(i / period + dng->active.y) % period][(i + dng->active.x) % period] =
            (guint8)colour;
    }
    raw->period = period;
}

typedef struct {
    int kelvin;
    mt_xy white;
} light_source;

/* Exif's LightSource values. An unknown one counts as D65. */
static light_source light_source_of(int code)
{
    static const light_source sources[] = {
        [1] = {5500, {0.3324, 0.3474}},    [2] = {4230, {0.37208, 0.37529}},
        [3] = {2850, {0.44757, 0.40745}},  [4] = {5500, {0.3324, 0.3474}},
        [9] = {5500, {0.3324, 0.3474}},    [11] = {7500, {0.2990, 0.3149}},
        [12] = {6430, {0.31310, 0.33727}}, [13] = {5000, {0.34588, 0.35875}},
        [14] = {4150, {0.37417, 0.37281}}, [15] = {3450, {0.40910, 0.39430}},
        [16] = {2940, {0.44018, 0.40329}}, [17] = {2850, {0.44757, 0.40745}},
        [18] = {4871, {0.34842, 0.35161}}, [19] = {6774, {0.31006, 0.31616}},
        [20] = {5500, {0.3324, 0.3474}},   [22] = {7500, {0.2990, 0.3149}},
        [23] = {5000, {0.34567, 0.35850}}, [24] = {3200, {0.42318, 0.39908}},
    };
    if (code > 0 && code < (int)G_N_ELEMENTS(sources) && sources[code].kelvin)
        return sources[code];
    return (light_source){6500, mt_xyz_to_xy(MT_D65_XYZ)};
}

/* A tag of one of the file's three calibrations. */
static dng_key calibration_key(const char *name, int number)
{
    dng_key key;
    g_snprintf(key.text, sizeof key.text, "Exif.Image.%s%d", name, number);
    return key;
}

static light_source calibration_light(const mt_exif *exif, int number)
{
    const double code =
        mt_exif_number(exif, calibration_key("CalibrationIlluminant", number).text, 0);
    return light_source_of((int)CLAMP(code, 0, 255));
}

/* The number of the calibration that is nearest to D65, or 0. */
static int nearest_calibration(const mt_exif *exif, int colours)
{
    int best = 0, least = G_MAXINT;
    for (int number = 1; number <= 3; number++) {
        const int distance = ABS(calibration_light(exif, number).kelvin - 6500);
        if (distance < least && mt_exif_numbers(exif, calibration_key("ColorMatrix", number).text,
                                                NULL, 0) == 3 * colours) {
            best = number;
            least = distance;
        }
    }
    return best;
}

/* XYZ to the camera is AnalogBalance x CameraCalibration x ColorMatrix. */
static void read_matrix(const dng_reading *dng, int number, int colours)
{
    double colour[4][3], calibration[16], gains[4] = {1, 1, 1, 1};
    mt_exif_numbers(dng->exif, calibration_key("ColorMatrix", number).text, colour[0], 12);
    mt_exif_numbers(dng->exif, "Exif.Image.AnalogBalance", gains, 4);
    const gboolean is_calibrated =
        mt_exif_numbers(dng->exif, calibration_key("CameraCalibration", number).text, calibration,
                        16) == colours * colours;
    for (int c = 0; c < colours; c++) {
        const int row = dng->plane_order[c];
        for (int k = 0; k < 3; k++) {
            double sum = 0;
            for (int i = 0; i < colours; i++)
                sum += (is_calibrated ? calibration[row * colours + i] : i == row) * colour[i][k];
            dng->raw->xyz_to_camera[c][k] = gains[row] * sum;
        }
    }
}

/* darktable applies the adaptation to D65 on the camera's side of the matrix, and its edits were
 * made with that, so Metol does too. */
static void adapt_to_d65(mt_raw *raw, mt_xy white)
{
    const mt_matrix adapted =
        mt_matrix_product(mt_adaptation(mt_bradford, mt_xy_to_xyz(white), MT_D65_XYZ),
                          mt_matrix_of(raw->xyz_to_camera));
    memcpy(raw->xyz_to_camera, adapted.m, sizeof adapted.m);
}

/* The file has the camera's response to the light, or the light's chromaticity, or neither. */
static void read_balance(const dng_reading *dng, int colours)
{
    mt_raw *raw = dng->raw;
    double neutral[4], xy[2];
    const gboolean has_neutral =
        mt_exif_numbers(dng->exif, "Exif.Image.AsShotNeutral", neutral, 4) == colours;
    const gboolean has_xy = mt_exif_numbers(dng->exif, "Exif.Image.AsShotWhiteXY", xy, 2) == 2;
    for (int c = 0; c < colours && (has_neutral || has_xy); c++) {
        const double *row = raw->xyz_to_camera[c];
        raw->balance[c] =
            (float)(has_neutral
                        ? 1 / neutral[dng->plane_order[c]]
                        : xy[1] / (row[0] * xy[0] + row[1] * xy[1] + row[2] * (1 - xy[0] - xy[1])));
    }
    raw->may_lack_balance = TRUE;
}

void mt_dng_read_colour(dng_reading *dng)
{
    mt_raw *raw = dng->raw;
    double plane_colours[4] = {0, 1, 2};
    const int colours = read_planes(dng, plane_colours);
    if (raw->is_mosaic)
        read_pattern(dng, plane_colours, colours);

    memset(raw->xyz_to_camera, 0, sizeof raw->xyz_to_camera);
    memset(raw->balance, 0, sizeof raw->balance);
    const int number = nearest_calibration(dng->exif, colours);
    if (number)
        read_matrix(dng, number, colours);
    read_balance(dng, colours);
    if (number && colours == 3)
        adapt_to_d65(raw, calibration_light(dng->exif, number).white);
    dng->photo->has_own_matrix = number != 0;
}
