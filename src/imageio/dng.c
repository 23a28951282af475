#include "imageio/dng.h"

#include <string.h>

#include "common/colour.h"
#include "imageio/dng_opcodes.h"
#include "imageio/orientation.h"

typedef struct {
    char text[64];
} tag_key;

static tag_key key(const char *directory, const char *name)
{
    tag_key result;
    g_snprintf(result.text, sizeof result.text, "Exif.%s.%s", directory, name);
    return result;
}

static tag_key numbered_key(const char *name, int number)
{
    tag_key result;
    g_snprintf(result.text, sizeof result.text, "Exif.Image.%s%d", name, number);
    return result;
}

/* The directory with the raw data; the others hold previews. */
static const char *raw_directory(const mt_exif *exif)
{
    static const char *const names[] = {"SubImage1", "SubImage2", "SubImage3", "SubImage4"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (mt_exif_number(exif, key(names[i], "NewSubfileType").text, -1) == 0)
            return names[i];
    return "Image";
}

/* Narrows `rect` to a part given in its own coordinates, if that part lies inside. */
static void narrow(mt_rect *rect, double x, double y, double width, double height)
{
    if (x >= 0 && y >= 0 && width >= 1 && height >= 1 && x + width <= rect->width &&
        y + height <= rect->height)
        *rect = (mt_rect){rect->x + (int)x, rect->y + (int)y, (int)width, (int)height};
}

static void read_crop(mt_photo *photo, const mt_exif *exif, const char *directory)
{
    mt_rect crop = {0, 0, photo->pixels.width, photo->pixels.height};
    double area[4], origin[2], size[2];
    if (mt_exif_numbers(exif, key(directory, "ActiveArea").text, area, 4) == 4)
        narrow(&crop, area[1], area[0], area[3] - area[1], area[2] - area[0]);
    if (mt_exif_numbers(exif, key(directory, "DefaultCropOrigin").text, origin, 2) == 2 &&
        mt_exif_numbers(exif, key(directory, "DefaultCropSize").text, size, 2) == 2)
        narrow(&crop, origin[0], origin[1], size[0], size[1]);
    photo->usable = crop;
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

static gboolean read_matrix(const mt_exif *exif, const char *name, int number, mt_matrix *matrix)
{
    double values[9];
    if (mt_exif_numbers(exif, numbered_key(name, number).text, values, 9) != 9)
        return FALSE;
    memcpy(matrix->m, values, sizeof values);
    return TRUE;
}

static light_source calibration_light(const mt_exif *exif, int number)
{
    const double code = mt_exif_number(exif, numbered_key("CalibrationIlluminant", number).text, 0);
    return light_source_of((int)CLAMP(code, 0, 255));
}

/* Takes the calibration nearest to D65. darktable then applies the adaptation to D65 on the
 * camera's side of the matrix, and its edits were made with that, so Metol does too. */
static void read_colour_matrix(mt_photo *photo, const mt_exif *exif)
{
    int best = 0, least = G_MAXINT;
    mt_matrix colour, calibration = MT_IDENTITY;
    for (int number = 1; number <= 3; number++) {
        const int distance = ABS(calibration_light(exif, number).kelvin - 6500);
        if (distance < least && read_matrix(exif, "ColorMatrix", number, &colour)) {
            best = number;
            least = distance;
        }
    }
    if (!best)
        return;
    read_matrix(exif, "CameraCalibration", best, &calibration);
    mt_vector analogue_gains = {{1, 1, 1}};
    mt_exif_numbers(exif, "Exif.Image.AnalogBalance", analogue_gains.v, 3);

    const mt_matrix adaptation =
        mt_adaptation(mt_bradford, mt_xy_to_xyz(calibration_light(exif, best).white), MT_D65_XYZ);
    mt_matrix matrix = mt_matrix_product(calibration, colour);
    matrix = mt_matrix_product(mt_matrix_diagonal(analogue_gains), matrix);
    matrix = mt_matrix_product(adaptation, matrix);
    memcpy(photo->xyz_to_camera, matrix.m, sizeof matrix.m);
}

/* LibRaw settles the levels only for what it unpacks. darktable's merges once stored
 * the bits of 1.0 as their white. */
static void read_float_levels(mt_photo *photo, const mt_exif *exif, const char *directory)
{
    const double white = mt_exif_number(exif, key(directory, "WhiteLevel").text, 1);
    photo->white = white == mt_float_bits(1) ? 1 : (int)CLAMP(white, 1, G_MAXUINT16);
    double blacks[4] = {0};
    const int count = mt_exif_numbers(exif, key(directory, "BlackLevel").text, blacks, 4);
    for (int i = 0; i < 4; i++)
        photo->black[i] = (int)mt_clamp((float)blacks[i < count ? i : 0], 0, G_MAXUINT16);
}

/* One pair for all colours, or one for each. Cameras put the tag in either directory. */
static void read_noise(mt_photo *photo, const mt_exif *exif, const char *directory)
{
    double pairs[3][2];
    int count = mt_exif_numbers(exif, key(directory, "NoiseProfile").text, pairs[0], 6);
    if (!count)
        count = mt_exif_numbers(exif, "Exif.Image.NoiseProfile", pairs[0], 6);
    if (count >= 2)
        memcpy(photo->noise, pairs[count >= 6], sizeof photo->noise);
}

void mt_dng_describe(mt_photo *photo, const mt_exif *exif)
{
    const char *directory = raw_directory(exif);
    read_crop(photo, exif, directory);
    photo->orientation = mt_orientation_of(mt_exif_number(exif, "Exif.Image.Orientation", 1));
    if (photo->pixels.type == MT_SAMPLE_FLOAT)
        read_float_levels(photo, exif, directory);
    if (photo->cfa.period || photo->pixels.channels == 3)
        read_colour_matrix(photo, exif);
    else
        memset(photo->xyz_to_camera, 0, sizeof photo->xyz_to_camera);
    read_noise(photo, exif, directory);
    const double limit = mt_exif_number(exif, "Exif.Image.LinearResponseLimit", 1);
    photo->linear_limit = limit > 0 ? MIN(limit, 1) : 1;

    g_autoptr(GBytes) opcodes = mt_exif_bytes(exif, key(directory, "OpcodeList2").text);
    if (opcodes && photo->cfa.period)
        mt_dng_read_opcodes(photo, opcodes, TRUE);
    g_autoptr(GBytes) corrections = mt_exif_bytes(exif, key(directory, "OpcodeList3").text);
    if (corrections)
        mt_dng_read_opcodes(photo, corrections, FALSE);
}

gboolean mt_dng_has_floats(const mt_exif *exif)
{
    return mt_exif_number(exif, key(raw_directory(exif), "SampleFormat").text, 1) == 3;
}
