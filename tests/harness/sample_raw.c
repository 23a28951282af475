#include "sample_raw.h"

#include <string.h>
#include <tiffio.h>

#include "kernels/image.h"
#include "metol/colour.h"
#include "metol/error.h"
#include "scene.h"

enum {
    BLACK = 512,
    WHITE = 16000
};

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
    static const char *const sensors[] = {"bayer", "xtrans", "linear", "mono"};
    static const char *const variants[] = {"", "-noisy", "-float", "-deflated", "-merged"};
    for (camera->sensor = 0; camera->sensor < G_N_ELEMENTS(sensors); camera->sensor++)
        for (camera->variant = 0; camera->variant < G_N_ELEMENTS(variants); camera->variant++)
            if (g_str_has_prefix(name, sensors[camera->sensor]) &&
                g_str_equal(name + strlen(sensors[camera->sensor]), variants[camera->variant]))
                return TRUE;
    return mt_fail(error, MT_ERROR_USAGE, "a sensor is " SAMPLE_NAMES ", not '%s'", name);
}

/* Masked pixels lie above and to the left. */
static int margin_of(const sample_camera *camera)
{
    return camera->variant == SAMPLE_MERGED ? 0 : 6;
}

static int channels_of(const sample_camera *camera)
{
    return camera->sensor == SAMPLE_LINEAR ? 3 : 1;
}

static int colour_of(const sample_camera *camera, int channel, int x, int y)
{
    if (camera->sensor <= SAMPLE_XTRANS)
        return filter_colour(camera->sensor == SAMPLE_XTRANS, x, y);
    return camera->sensor == SAMPLE_LINEAR ? channel : 1;
}

static mt_mat3 scene_to_camera(void)
{
    return mt_matrix_to_float(mt_matrix_product(
        xyz_to_camera, mt_matrix_product(srgb_to_xyz, mt_matrix_diagonal(light))));
}

/* A photosite gathers light from a little more than its own square, as through a lens. */
static float exposure_at(const sample_camera *camera, const mt_mat3 *response, int channel, int x,
                         int y)
{
    static const float offsets[4][2] = {
        {-0.15f, -0.45f}, {0.45f, -0.15f}, {0.15f, 0.45f}, {-0.45f, 0.15f}};
    const int colour = colour_of(camera, channel, x, y);
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        const float u = ((float)x + 0.5f + offsets[i][0]) * 1.5f / (float)camera->width;
        const float v = ((float)y + 0.5f + offsets[i][1]) / (float)camera->height;
        sum += mt_channel(mt_apply(response, scene_at(u, v)), colour);
    }
    return 0.8f * sum / 4;
}

static guint16 count_at(const sample_camera *camera, const mt_mat3 *response, int channel, int x,
                        int y)
{
    const int margin = margin_of(camera);
    const gboolean masked = x < margin || y < margin;
    const float signal =
        masked ? 0
               : (WHITE - BLACK) * exposure_at(camera, response, channel, x - margin, y - margin);
    const float gain = camera->variant == SAMPLE_NOISY ? 16 : 0.5f; /* counts per electron */
    const float gaussian = 2 * (scene_hash(x, y) + scene_hash(x, ~y) + scene_hash(~x, y) - 1.5f);
    if (camera->variant == SAMPLE_NOISY && !masked && scene_hash(~x, ~y) < 0.0005f)
        return WHITE;
    return (guint16)mt_clamp(
        BLACK + signal + gaussian * sqrtf(gain * (mt_max(signal, 0) + 6 * gain)), 0, WHITE);
}

/* libtiff wants a tile's sides to be multiples of 16. */
static int stored_length(const sample_camera *camera, int length)
{
    length += margin_of(camera);
    return camera->variant == SAMPLE_DEFLATED ? (length + 15) & ~15 : length;
}

static void describe_storage(TIFF *tiff, const sample_camera *camera)
{
    const gboolean is_float = camera->variant >= SAMPLE_FLOAT;
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, is_float ? 32 : 16);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels_of(camera));
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    if (is_float)
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    if (camera->variant == SAMPLE_DEFLATED) {
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT);
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, stored_length(camera, camera->width));
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
    } else {
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, stored_length(camera, camera->height));
    }
    const float black = is_float ? 0 : BLACK;
    const guint32 white = is_float ? 1 : WHITE;
    TIFFSetField(tiff, TIFFTAG_BLACKLEVELREPEATDIM, (guint16[]){1, 1});
    TIFFSetField(tiff, TIFFTAG_BLACKLEVEL, channels_of(camera), (float[]){black, black, black});
    TIFFSetField(tiff, TIFFTAG_WHITELEVEL, channels_of(camera), (guint32[]){white, white, white});
}

static void describe_layout(TIFF *tiff, const sample_camera *camera)
{
    const int margin = margin_of(camera);
    const guint16 period = camera->sensor == SAMPLE_XTRANS ? 6 : 2, linear_raw = 34892;
    const gboolean is_mosaic = camera->sensor <= SAMPLE_XTRANS;
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, 0);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, camera->width + margin);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, camera->height + margin);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, is_mosaic ? PHOTOMETRIC_CFA : linear_raw);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    TIFFSetField(tiff, TIFFTAG_ACTIVEAREA,
                 (guint32[]){margin, margin, camera->height + margin, camera->width + margin});
    if (is_mosaic) {
        TIFFSetField(tiff, TIFFTAG_CFAREPEATPATTERNDIM, (guint16[]){period, period});
        TIFFSetField(tiff, TIFFTAG_CFAPATTERN, period * period, period == 6 ? xtrans : bayer);
    }
}

static void describe_camera(TIFF *tiff, const sample_camera *camera, const mt_mat3 *response)
{
    const mt_mat3 matrix = mt_matrix_to_float(xyz_to_camera);
    const mt_rgb grey = mt_apply(response, mt_grey(1));
    TIFFSetField(tiff, TIFFTAG_MAKE, "Metol");
    TIFFSetField(tiff, TIFFTAG_MODEL, "Sample");
    TIFFSetField(tiff, TIFFTAG_UNIQUECAMERAMODEL, "Metol Sample");
    TIFFSetField(tiff, TIFFTAG_DNGVERSION, (guint8[]){1, 4, 0, 0});
    if (camera->sensor == SAMPLE_MONOCHROME)
        return;
    TIFFSetField(tiff, TIFFTAG_CALIBRATIONILLUMINANT1, 21); /* D65 */
    TIFFSetField(tiff, TIFFTAG_COLORMATRIX1, 9, &matrix);
    TIFFSetField(tiff, TIFFTAG_ASSHOTNEUTRAL, 3, (float[]){grey.r / grey.g, 1, grey.b / grey.g});
}

static GBytes *photograph(const sample_camera *camera, const mt_mat3 *response)
{
    const int width = stored_length(camera, camera->width), channels = channels_of(camera);
    const int height = stored_length(camera, camera->height);
    const gboolean is_float = camera->variant >= SAMPLE_FLOAT;
    const gsize size = (gsize)width * height * channels * (is_float ? 4 : 2);
    void *samples = g_malloc(size);
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < height; y++)
        for (int i = 0; i < width * channels; i++) {
            const guint16 count = count_at(camera, response, i % channels, i / channels, y);
            const gsize index = (gsize)y * width * channels + i;
            if (is_float)
                ((float *)samples)[index] = (float)(count - BLACK) / (WHITE - BLACK);
            else
                ((guint16 *)samples)[index] = count;
        }
    return g_bytes_new_take(samples, size);
}

/* Tiles are as wide as the picture. */
static gboolean write_samples(TIFF *tiff, char *samples, tmsize_t size)
{
    if (!TIFFIsTiled(tiff))
        return TIFFWriteEncodedStrip(tiff, 0, samples, size) > 0;
    for (guint32 i = 0; i < TIFFNumberOfTiles(tiff); i++)
        if (TIFFWriteEncodedTile(tiff, i, samples + i * TIFFTileSize(tiff), TIFFTileSize(tiff)) < 0)
            return FALSE;
    return TRUE;
}

gboolean sample_raw_write(const sample_camera *camera, const char *path, GError **error)
{
    const mt_mat3 response = scene_to_camera();
    gsize size;
    g_autofree void *samples = g_bytes_unref_to_data(photograph(camera, &response), &size);
    TIFF *tiff = TIFFOpen(path, "w");
    gboolean written = tiff != NULL;
    if (tiff) {
        describe_storage(tiff, camera);
        describe_layout(tiff, camera);
        describe_camera(tiff, camera, &response);
        written = write_samples(tiff, samples, (tmsize_t)size) && TIFFFlush(tiff);
        TIFFClose(tiff);
    }
    return written || mt_fail(error, MT_ERROR_OUTPUT, "cannot write '%s'", path);
}
