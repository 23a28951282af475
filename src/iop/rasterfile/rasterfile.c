/* A mask from a file. The module changes no pixel, and reads its file only if a later module takes
 * the mask. */
#include <stdio.h>

#include "metol/error.h"
#include "metol/iop.h"
#include "metol/picture.h"
#include "metol/pixels.h"
#include "metol/ports.h"
#include "metol/variables.h"

#include "costs.h"
#include "params.h"
#include "rasterfile.h"

typedef struct {
    const mt_port *mask;
    const char *path; /* NULL for an empty mask */
    int channels;     /* as bits */
    mt_image stored;  /* the mask at the file's size, during the analysis */
} data;

/* Where it was, or else where it is if it has moved with the photo. */
static char *find_file(const mt_piece *piece, const params *p)
{
    g_autofree char *stored =
        g_build_filename(g_path_is_absolute(p->file) ? "" : p->path, p->file, NULL);
    if (g_file_test(stored, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&stored);
    g_autofree char *home = mt_piece_variable(piece, "FILE.FOLDER");
    g_autofree char *folder = g_path_get_dirname(stored), *name = g_path_get_basename(stored);
    g_autofree char *subfolder = g_path_get_basename(folder);
    g_autofree char *moved = g_build_filename(home, subfolder, name, NULL);
    return g_strdup(*home && g_file_test(moved, G_FILE_TEST_EXISTS) ? moved : stored);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    d->mask = mt_piece_give(piece, MT_PORT_MASK, mt_signal_frame(&piece->in), 1);
    d->channels = p->mode;
    if (*p->file)
        d->path = mt_piece_own(piece, find_file(piece, p), g_free);
    piece->footprint = MT_FOOTPRINT_NONE;
    piece->surveys = 0;
    return !d->path || g_file_test(d->path, G_FILE_TEST_EXISTS) ||
           mt_fail(error, MT_ERROR_UNSUPPORTED, "there is no file '%s'", d->path);
}

/* darktable takes a PFM whose width is alone on its line for Photoshop's, which starts at the top.
 */
static gboolean is_upside_down(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FALSE;
    char after_width = 0;
    const gboolean is_pfm = fscanf(file, "P%*[fF] %*[0-9]%c", &after_width) == 1;
    (void)fclose(file);
    return is_pfm && after_width == '\n';
}

static float level_at(const void *pixel, mt_sample_type type, int channel)
{
    return type == MT_SAMPLE_U8    ? (float)((const guint8 *)pixel)[channel] / G_MAXUINT8
           : type == MT_SAMPLE_U16 ? (float)((const guint16 *)pixel)[channel] / G_MAXUINT16
                                   : ((const float *)pixel)[channel];
}

/* The greatest of the chosen channels, as stored. Alpha plays no part. */
static void take_levels(const data *d, const mt_pixels *pixels, gboolean flips)
{
    const int channels = pixels->channels < 3 ? 1 : d->channels;
    MT_FOR_EACH_ROW (d->stored.rect, y)
        for (int x = 0; x < pixels->width; x++) {
            const void *pixel = mt_pixels_at(pixels, x, flips ? pixels->height - 1 - y : y);
            float level = 0;
            for (int c = 0; c < 3; c++)
                if (channels >> c & 1)
                    level = mt_max(level_at(pixel, pixels->type, c), level);
            mt_set(d->stored, 0, x, y, mt_min(level, 1));
        }
}

static void stretch(mt_tile *tile, mt_target target)
{
    enum {
        BAND = 256 /* rows */
    };
    const data *d = tile->piece->data;
    const mt_rect from = d->stored.rect, all = d->mask->planes.rect;
    const mt_vec2 scale = {(float)from.width / (float)all.width,
                           (float)from.height / (float)all.height};
    for (int y = 0; y < all.height; y += BAND) {
        const mt_rect band = mt_rect_intersect(all, (mt_rect){0, y, all.width, BAND});
        const mt_io io = {mt_tile_table(tile, d->stored), mt_tile_scratch(tile, band, 1)};
        MT_RUN(target, tile, rasterfile_stretch, &scale, band, io);
        mt_tile_deposit(tile, io.out, d->mask->planes);
        mt_tile_release(tile, io.out);
    }
}

MT_DEFINE_HOOKS(process, stretch)

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    if (!d->mask->planes.data || !d->path)
        return TRUE;
    mt_pixels pixels;
    if (!mt_picture_read_pixels(d->path, &pixels, error)) {
        g_prefix_error(error, "rasterfile: ");
        return FALSE;
    }
    d->stored = mt_piece_table(piece, mt_pixels_rect(&pixels), 1);
    take_levels(d, &pixels, is_upside_down(d->path));
    g_free(pixels.data);
    const gboolean done = mt_piece_derive(piece, process, process_cl, error);
    mt_piece_drop_table(piece, d->stored);
    return done;
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "rasterfile.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process, /* only the analysis calls these */
    .process_cl = process_cl,
    .costs = costs,
};
