/* Ordinary pictures as input: however a file stores a picture, the same one comes out. */
#include <glib/gstdio.h>
#include <lcms2.h>
#include <string.h>
#include <tiffio.h>

#include "metol/profile.h"
#include "pictures.h"
#include "rig.h"

enum {
    WIDTH = 37,
    HEIGHT = 21,
    TILE = 16
};

static char *folder;

static char *path_of(const char *name)
{
    return g_build_filename(folder, name, NULL);
}

/* Sixteen levels, which every depth from four bits holds exactly. Channel 3 is alpha. */
static double pattern(int x, int y, int channel)
{
    return (x * (channel + 1) + 3 * y + channel) % 16 / 15.0;
}

static mt_picture develop(const char *path, gboolean bare)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    g_autoptr(mt_photo) photo = mt_photo_open(context, path, &error);
    g_assert_no_error(error);
    g_autoptr(mt_edit) edit = (bare ? mt_edit_new_bare : mt_edit_new)(context, photo, NULL);
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, &error);
    g_assert_no_error(error);
    return rig_render(pipe, rig_frame(pipe));
}

static float value_at(const mt_picture *picture, int x, int y, int channel)
{
    return ((const float *)mt_pixels_at(&picture->pixels, x, y))[channel];
}

/* ---- TIFF ---- */

typedef struct {
    const char *name;
    int photometric, bits, format, compression;
    gboolean tiled, planar, alpha, premultiplied;
    const char *mode;
    int orientation;
    double tolerance;
    GBytes *icc;
    const char *make;
} tiff_kind;

static int colours_of(const tiff_kind *kind)
{
    return kind->photometric == PHOTOMETRIC_RGB || kind->photometric == PHOTOMETRIC_YCBCR ? 3 : 1;
}

/* JPEG cannot hold the pattern, so it gets one colour. */
static double wanted_value(const tiff_kind *kind, int x, int y, int channel)
{
    return kind->compression == COMPRESSION_JPEG ? 0.2 + 0.3 * channel : pattern(x, y, channel);
}

static void put_tiff_sample(const tiff_kind *kind, guint8 *row, int index, double value)
{
    const int bits = kind->bits;
    if (kind->format == SAMPLEFORMAT_IEEEFP) {
        if (bits == 64)
            ((double *)row)[index] = value;
        else if (bits == 32)
            ((float *)row)[index] = (float)value;
        else
            ((guint16 *)row)[index] = value ? (mt_float_bits((float)value) >> 13) - (112 << 10) : 0;
        return;
    }
    const guint32 offset = kind->format == SAMPLEFORMAT_INT ? 1U << (bits - 1) : 0;
    const guint32 number = (guint32)round(value * (ldexp(1, bits) - 1)) - offset;
    if (bits == 32)
        ((guint32 *)row)[index] = number;
    else if (bits == 16)
        ((guint16 *)row)[index] = (guint16)number;
    else
        for (int k = 0, bit = index * bits; k < bits; k++, bit++)
            row[bit / 8] |= (number >> (bits - 1 - k) & 1) << (7 - bit % 8);
}

static double stored_value(const tiff_kind *kind, int x, int y, int sample)
{
    if (sample == colours_of(kind))
        return pattern(x, y, 3);
    const double value =
        wanted_value(kind, x, y, sample) * (kind->premultiplied ? pattern(x, y, 3) : 1);
    return kind->photometric == PHOTOMETRIC_MINISWHITE ? 1 - value : value;
}

static void write_tiff_block(TIFF *tiff, const tiff_kind *kind, mt_rect rect, int plane)
{
    const int samples = kind->planar ? 1 : colours_of(kind) + kind->alpha;
    const gsize row_size = (rect.width * samples * kind->bits + 7) / 8;
    g_autofree guint8 *bytes = g_malloc0(row_size * rect.height);
    for (int y = 0; y < rect.height; y++)
        for (int i = 0; i < rect.width * samples; i++)
            put_tiff_sample(
                kind, bytes + y * row_size, i,
                stored_value(kind, rect.x + i / samples, rect.y + y, plane + i % samples));
    if (kind->tiled)
        g_assert_cmpint(TIFFWriteTile(tiff, bytes, rect.x, rect.y, 0, plane), >, 0);
    else
        g_assert_cmpint(TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, rect.y, plane), bytes,
                                              (tmsize_t)row_size * MIN(TILE, HEIGHT - rect.y)),
                        >, 0);
}

static void write_tiff_tags(TIFF *tiff, const tiff_kind *kind)
{
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, colours_of(kind) + kind->alpha);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, kind->bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, MAX(kind->format, SAMPLEFORMAT_UINT));
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, kind->photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, MAX(kind->compression, COMPRESSION_NONE));
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 kind->planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, MAX(kind->orientation, 1));
    TIFFSetField(tiff, kind->tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (kind->tiled)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    if (kind->compression == COMPRESSION_JPEG)
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    if (kind->alpha)
        TIFFSetField(
            tiff, TIFFTAG_EXTRASAMPLES, 1,
            &(guint16){kind->premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA});
    if (kind->make)
        TIFFSetField(tiff, TIFFTAG_MAKE, kind->make);
    if (kind->icc)
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (guint32)g_bytes_get_size(kind->icc),
                     g_bytes_get_data(kind->icc, NULL));
    if (kind->photometric == PHOTOMETRIC_PALETTE) {
        guint16 ramp[256];
        for (int i = 0; i < 1 << kind->bits; i++)
            ramp[i] = (guint16)(i * 65535 / ((1 << kind->bits) - 1));
        TIFFSetField(tiff, TIFFTAG_COLORMAP, ramp, ramp, ramp);
    }
}

static char *write_tiff(const tiff_kind *kind)
{
    char *path = path_of("picture.tif");
    TIFF *tiff = TIFFOpen(path, kind->mode ? kind->mode : "w");
    write_tiff_tags(tiff, kind);
    for (int plane = 0; plane < (kind->planar ? colours_of(kind) + kind->alpha : 1); plane++)
        for (int y = 0; y < HEIGHT; y += TILE)
            for (int x = 0; x < (kind->tiled ? WIDTH : 1); x += TILE)
                write_tiff_block(tiff, kind, (mt_rect){x, y, kind->tiled ? TILE : WIDTH, TILE},
                                 plane);
    TIFFClose(tiff);
    return path;
}

static const tiff_kind tiff_kinds[] = {
    {"plain", PHOTOMETRIC_RGB, 8},
    {"big-endian-lzw", PHOTOMETRIC_RGB, 16, 0, COMPRESSION_LZW, .mode = "wb"},
    {"bigtiff", PHOTOMETRIC_RGB, 16, .mode = "w8"},
    {"from-a-camera", PHOTOMETRIC_RGB, 16, .make = "NIKON CORPORATION"},
    {"grey-from-a-camera", PHOTOMETRIC_MINISBLACK, 16, .make = "Canon"},
    {"tiled", PHOTOMETRIC_RGB, 16, 0, COMPRESSION_ADOBE_DEFLATE, .tiled = TRUE, .alpha = TRUE},
    {"planar", PHOTOMETRIC_RGB, 8, 0, COMPRESSION_PACKBITS, .planar = TRUE, .alpha = TRUE},
    {"planar-tiled-float", PHOTOMETRIC_RGB, 32, SAMPLEFORMAT_IEEEFP, .tiled = TRUE, .planar = TRUE},
    {"half", PHOTOMETRIC_RGB, 16, SAMPLEFORMAT_IEEEFP, .tolerance = 1e-3},
    {"double", PHOTOMETRIC_MINISBLACK, 64, SAMPLEFORMAT_IEEEFP},
    {"signed", PHOTOMETRIC_MINISBLACK, 16, SAMPLEFORMAT_INT},
    {"32-bits", PHOTOMETRIC_MINISBLACK, 32},
    {"12-bits", PHOTOMETRIC_MINISBLACK, 12},
    {"white-is-zero", PHOTOMETRIC_MINISWHITE, 4},
    {"grey-alpha", PHOTOMETRIC_MINISBLACK, 8, .alpha = TRUE},
    {"palette", PHOTOMETRIC_PALETTE, 4},
    {"palette-alpha", PHOTOMETRIC_PALETTE, 8, .alpha = TRUE},
    {"premultiplied", PHOTOMETRIC_RGB, 16, .alpha = TRUE, .premultiplied = TRUE, .tolerance = 2e-4},
    {"jpeg", PHOTOMETRIC_YCBCR, 8, 0, COMPRESSION_JPEG, .tiled = TRUE, .tolerance = 0.02},
};

static void test_tiff(const void *data)
{
    const tiff_kind *kind = data;
    g_autofree char *path = write_tiff(kind);
    g_auto(mt_picture) picture = develop(path, TRUE);
    const int colours = kind->photometric == PHOTOMETRIC_PALETTE ? 3 : colours_of(kind);
    g_assert_cmpint(picture.pixels.channels, ==, colours + kind->alpha);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < picture.pixels.channels; c++) {
                const double wanted =
                    wanted_value(kind, x, y, c == colours ? 3 : c % colours_of(kind));
                if (!kind->premultiplied || pattern(x, y, 3) > 0)
                    g_assert_cmpfloat_with_epsilon(value_at(&picture, x, y, c), wanted,
                                                   kind->tolerance + 1e-6);
            }
}

/* Exif says where the stored first row and first column belong. Alpha turns with the colours. */
static void test_orientation(void)
{
    for (int number = 1; number <= 8; number++) {
        g_autofree char *path =
            write_tiff(&(tiff_kind){"", PHOTOMETRIC_RGB, 8, .alpha = TRUE, .orientation = number});
        g_auto(mt_picture) picture = develop(path, TRUE);
        const int last_x = picture.pixels.width - 1, last_y = picture.pixels.height - 1;
        g_assert_cmpint(picture.pixels.width, ==, number <= 4 ? WIDTH : HEIGHT);
        const int places[8][2] = {
            {2, 1}, {last_x - 2, 1}, {last_x - 2, last_y - 1}, {2, last_y - 1},
            {1, 2}, {last_x - 1, 2}, {last_x - 1, last_y - 2}, {1, last_y - 2}};
        const int *place = places[number - 1];
        for (int c = 0; c < 4; c++)
            g_assert_cmpfloat_with_epsilon(value_at(&picture, place[0], place[1], c),
                                           pattern(2, 1, c), 1e-6);
    }
}

/* ---- Colour ---- */

static double srgb_of(double linear)
{
    return linear > 0.0031308 ? 1.055 * pow(linear, 1 / 2.4) - 0.055 : 12.92 * linear;
}

static GBytes *grey_profile(double gamma)
{
    cmsToneCurve *curve = cmsBuildGamma(NULL, gamma);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    guint8 bytes[4096];
    cmsUInt32Number size = sizeof bytes;
    g_assert_true(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return g_bytes_new(bytes, size);
}

/* The default edit gives sRGB. A gamma of 0 stands for sRGB's own curve. */
static void check_default_edit(const tiff_kind *kind, double gamma)
{
    g_autofree char *path = write_tiff(kind);
    g_auto(mt_picture) picture = develop(path, FALSE);
    g_assert_cmpint(picture.pixels.channels, ==, 3 + kind->alpha);
    for (int x = 0; x < WIDTH; x++)
        for (int c = 0; c < 3; c++) {
            const double stored = pattern(x, 0, c % colours_of(kind));
            g_assert_cmpfloat_with_epsilon(value_at(&picture, x, 0, c),
                                           gamma ? srgb_of(pow(stored, gamma)) : stored, 0.5 / 255);
        }
}

static void test_profiles(void)
{
    g_autoptr(mt_profile) linear = mt_profile_new(MT_PROFILE_LIN_REC709, "", "in", NULL);
    g_autoptr(GBytes) grey = grey_profile(1.5);
    check_default_edit(&(tiff_kind){"", PHOTOMETRIC_RGB, 8, .alpha = TRUE}, 0);
    check_default_edit(&(tiff_kind){"", PHOTOMETRIC_MINISBLACK, 16}, 0);
    check_default_edit(&(tiff_kind){"", PHOTOMETRIC_RGB, 32, SAMPLEFORMAT_IEEEFP}, 1);
    check_default_edit(&(tiff_kind){"", PHOTOMETRIC_RGB, 16, .icc = linear->icc}, 1);
    check_default_edit(&(tiff_kind){"", PHOTOMETRIC_MINISBLACK, 16, .icc = grey}, 1.5);
}

/* ---- Bare exports ---- */

static void check_round_trip(const char *name, int channels, mt_sample_type type,
                             const char *module)
{
    g_auto(mt_picture) original = {0};
    g_assert_true(mt_picture_allocate(&original, 300, 230, channels, type, NULL));
    const gsize count = (gsize)300 * 230 * channels;
    for (gsize i = 0; i < count; i++)
        if (type == MT_SAMPLE_FLOAT)
            ((float *)original.pixels.data)[i] = 0.37f * (float)i - 99.5f;
        else if (type == MT_SAMPLE_U16)
            ((guint16 *)original.pixels.data)[i] = (guint16)(i * 77);
        else
            ((guint8 *)original.pixels.data)[i] = (guint8)(i * 77);
    g_autofree char *path = path_of(name), *copy_path = NULL;
    g_assert_true(picture_write(&original.pixels, path, NULL));

    g_autoptr(mt_context) context = rig_context_new((mt_settings){
        .tile_size = 50, .device = rig_has_opencl() && channels < 3 ? "opencl" : "cpu"});
    g_autoptr(mt_photo) photo = mt_photo_open(context, path, NULL);
    g_autoptr(mt_edit) edit = mt_edit_new_bare(context, photo, NULL);
    g_assert_true(!module || mt_edit_enable(edit, module, TRUE, NULL));
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    g_assert_true(mt_pipe_export(pipe, path, &(mt_export_options){0}, &copy_path, NULL));
    g_auto(mt_picture) copy = {0};
    g_assert_true(mt_picture_read(copy_path, &copy, NULL));
    g_assert_null(copy.icc);
    g_assert_cmpint(picture_count_differences(&original.pixels, &copy.pixels), ==, 0);
    g_unlink(copy_path);
    g_unlink(path);
}

/* Exposure changes nothing by default, but it takes RGB. */
static void test_bare_keeps_everything(void)
{
    for (int channels = 1; channels <= 4; channels++)
        for (mt_sample_type type = MT_SAMPLE_U8; type <= MT_SAMPLE_FLOAT; type++) {
            check_round_trip("picture.tiff", channels, type, NULL);
            if (type != MT_SAMPLE_FLOAT)
                check_round_trip("picture.png", channels, type, "exposure");
            else if (channels % 2)
                check_round_trip("picture.pfm", channels, type, "exposure");
        }
}

static void test_truncated(void)
{
    static const char *const names[] = {"cut.jpg", "cut.png", "cut.tif", "cut.pfm"};
    g_autofree char *source = write_tiff(&tiff_kinds[0]);
    g_auto(mt_picture) bytes = {0}, floats = develop(source, TRUE);
    g_assert_true(mt_picture_read(source, &bytes, NULL));
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = path_of(names[i]);
        g_assert_true(picture_write(i == 3 ? &floats.pixels : &bytes.pixels, path, NULL));
        GStatBuf file;
        g_assert_cmpint(g_stat(path, &file), ==, 0);
        for (off_t size = file.st_size * 3 / 4; size > 4; size /= 2) {
            g_assert_cmpint(truncate(path, size), ==, 0);
            g_autoptr(GError) error = NULL;
            g_assert_null(mt_photo_open(context, path, &error));
            g_assert_error(error, MT_ERROR, MT_ERROR_INPUT);
        }
        g_unlink(path);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_dir_make_tmp("metol-pictures-XXXXXX", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tiff_kinds); i++) {
        g_autofree char *name = g_strconcat("/tiff/", tiff_kinds[i].name, NULL);
        g_test_add_data_func(name, &tiff_kinds[i], test_tiff);
    }
    g_test_add_func("/orientation", test_orientation);
    g_test_add_func("/profiles", test_profiles);
    g_test_add_func("/bare-keeps-everything", test_bare_keeps_everything);
    g_test_add_func("/truncated", test_truncated);
    const int status = g_test_run();
    g_autofree char *leftover = path_of("picture.tif");
    g_unlink(leftover);
    g_rmdir(folder);
    g_free(folder);
    return status;
}
