#include "sample_raw.h"

#include <tiffio.h>

#include "common/colour.h"
#include "common/error.h"
#include "scene.h"

enum {
    MARGIN = 6,
    BLACK = 512,
    WHITE = 16000
}; /* masked pixels lie above and to the left */

static const guint8 bayer[] = {0, 1, 1, 2};
static const guint8 xtrans[] = {1, 1, 0, 1, 1, 2, 1, 1, 2, 1, 1, 0, 2, 0, 1, 0, 2, 1,
                                1, 1, 2, 1, 1, 0, 1, 1, 0, 1, 1, 2, 0, 2, 1, 2, 0, 1};
/* An invented sensor with a typical response, under a light a little warmer than D65. */
static const mt_matrix xyz_to_camera = {
    {{0.70, -0.14, -0.08}, {-0.50, 1.28, 0.25}, {-0.10, 0.20, 0.70}}};
static const mt_matrix srgb_to_xyz = {
    {{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}};
static const mt_vector light = {{1.1, 1, 0.85}};

static guint8 filter_colour(gboolean is_xtrans, int x, int y)
{
    return is_xtrans ? xtrans[y % 6 * 6 + x % 6] : bayer[y % 2 * 2 + x % 2];
}

mt_cfa sample_cfa(gboolean is_xtrans)
{
    guint8 colours[6][6];
    for (int i = 0; i < 36; i++)
        colours[i / 6][i % 6] = filter_colour(is_xtrans, i % 6, i / 6);
    return mt_cfa_new(is_xtrans ? 6 : 2, colours);
}

gboolean sample_camera_parse(sample_camera *camera, const char *name, GError **error)
{
    static const char *const names[] = {"bayer", "xtrans", "bayer-noisy", "xtrans-noisy", NULL};
    camera->xtrans = g_str_has_prefix(name, "xtrans");
    camera->noisy = g_str_has_suffix(name, "-noisy");
    return g_strv_contains(names, name) ||
           mt_fail(error, MT_ERROR_USAGE,
                   "a sensor is bayer or xtrans, perhaps with -noisy, not '%s'", name);
}

static mt_mat3 scene_to_camera(void)
{
    return mt_matrix_to_float(mt_matrix_product(
        xyz_to_camera, mt_matrix_product(srgb_to_xyz, mt_matrix_diagonal(light))));
}

/* A photosite gathers light from a little more than its own square, as through a lens. */
static float exposure_at(const sample_camera *camera, const mt_mat3 *response, int x, int y)
{
    static const float offsets[4][2] = {
        {-0.15f, -0.45f}, {0.45f, -0.15f}, {0.15f, 0.45f}, {-0.45f, 0.15f}};
    const int colour = filter_colour(camera->xtrans, x, y);
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        const float u = ((float)x + 0.5f + offsets[i][0]) * 1.5f / (float)camera->width;
        const float v = ((float)y + 0.5f + offsets[i][1]) / (float)camera->height;
        sum += mt_channel(mt_apply(response, scene_at(u, v)), colour);
    }
    return 0.8f * sum / 4;
}

static guint16 count_at(const sample_camera *camera, const mt_mat3 *response, int x, int y)
{
    const gboolean masked = x < MARGIN || y < MARGIN;
    const float signal =
        masked ? 0 : (WHITE - BLACK) * exposure_at(camera, response, x - MARGIN, y - MARGIN);
    const float gain = camera->noisy ? 16 : 0.5f; /* counts per electron */
    const float gaussian = 2 * (scene_hash(x, y) + scene_hash(x, ~y) + scene_hash(~x, y) - 1.5f);
    if (camera->noisy && !masked && scene_hash(~x, ~y) < 0.0005f)
        return WHITE;
    return (guint16)mt_clamp(
        BLACK + signal + gaussian * sqrtf(gain * (mt_max(signal, 0) + 6 * gain)), 0, WHITE);
}

static void describe_layout(TIFF *tiff, const sample_camera *camera)
{
    const guint16 period = camera->xtrans ? 6 : 2;
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, 0);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, camera->width + MARGIN);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, camera->height + MARGIN);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, camera->height + MARGIN);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 16);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_CFA);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    TIFFSetField(tiff, TIFFTAG_CFAREPEATPATTERNDIM, (guint16[]){period, period});
    TIFFSetField(tiff, TIFFTAG_CFAPATTERN, period * period, camera->xtrans ? xtrans : bayer);
    TIFFSetField(tiff, TIFFTAG_ACTIVEAREA,
                 (guint32[]){MARGIN, MARGIN, camera->height + MARGIN, camera->width + MARGIN});
}

static void describe_camera(TIFF *tiff, const mt_mat3 *response)
{
    const mt_mat3 matrix = mt_matrix_to_float(xyz_to_camera);
    const mt_rgb grey = mt_apply(response, mt_grey(1));
    TIFFSetField(tiff, TIFFTAG_MAKE, "Metol");
    TIFFSetField(tiff, TIFFTAG_MODEL, "Sample");
    TIFFSetField(tiff, TIFFTAG_UNIQUECAMERAMODEL, "Metol Sample");
    TIFFSetField(tiff, TIFFTAG_DNGVERSION, (guint8[]){1, 4, 0, 0});
    TIFFSetField(tiff, TIFFTAG_BLACKLEVEL, 1, (float[]){BLACK});
    TIFFSetField(tiff, TIFFTAG_WHITELEVEL, 1, (guint32[]){WHITE});
    TIFFSetField(tiff, TIFFTAG_CALIBRATIONILLUMINANT1, 21); /* D65 */
    TIFFSetField(tiff, TIFFTAG_COLORMATRIX1, 9, &matrix);
    TIFFSetField(tiff, TIFFTAG_ASSHOTNEUTRAL, 3, (float[]){grey.r / grey.g, 1, grey.b / grey.g});
}

gboolean sample_raw_write(const sample_camera *camera, const char *path, GError **error)
{
    const int width = camera->width + MARGIN, height = camera->height + MARGIN;
    const mt_mat3 response = scene_to_camera();
    g_autofree guint16 *counts = g_new(guint16, (gsize)width * height);
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            counts[(gsize)y * width + x] = count_at(camera, &response, x, y);

    TIFF *tiff = TIFFOpen(path, "w");
    gboolean written = tiff != NULL;
    if (tiff) {
        describe_layout(tiff, camera);
        describe_camera(tiff, &response);
        written =
            TIFFWriteEncodedStrip(tiff, 0, counts, (tmsize_t)sizeof *counts * width * height) > 0 &&
            TIFFFlush(tiff);
        TIFFClose(tiff);
    }
    return written || mt_fail(error, MT_ERROR_OUTPUT, "cannot write '%s'", path);
}
