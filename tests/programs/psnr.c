/* metol-psnr: how well each Bayer method restores pictures that are sampled as RGGB. */
#include <stdio.h>
#include <stdlib.h>

#include "edit/edit.h"
#include "metol/error.h"
#include "pictures.h"
#include "program.h"
#include "rig.h"

enum {
    FRAME = 10
};

static const char *const methods[] = {"amaze", "lmmse", "rcd", "ppg", "vng4"};

static mt_photo *sample_as_rggb(const mt_pixels *truth)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(0);
    mt_photo *photo = rig_photo_new(RIG_BAYER, truth->width, truth->height, rng);
    photo->cfa = mt_cfa_new(2, (guint8[6][6]){{0, 1}, {1, 2}});
    for (int y = 0; y < truth->height; y++)
        for (int x = 0; x < truth->width; x++)
            *rig_photo_at(photo, x, y) = (float)picture_value(truth, x, y, (x & 1) + (y & 1));
    return photo;
}

/* Over all three channels, clipped to 0..1. */
static double colour_psnr(const mt_pixels *truth, const mt_pixels *restored)
{
    double squares = 0;
    for (int y = FRAME; y < truth->height - FRAME; y++)
        for (int x = FRAME; x < truth->width - FRAME; x++)
            for (int c = 0; c < 3; c++)
                squares += pow(CLAMP(picture_value(restored, x, y, c), 0, 1) -
                                   picture_value(truth, x, y, c),
                               2);
    return -10 * log10(squares / 3 / (truth->width - 2 * FRAME) / (truth->height - 2 * FRAME));
}

static gboolean add_picture(mt_context *context, const char *path, double *sums, GError **error)
{
    g_auto(mt_picture) truth = {0};
    if (!mt_picture_read(path, &truth, error))
        return FALSE;
    if (MIN(truth.pixels.width, truth.pixels.height) <= 2 * FRAME)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is all frame", path);
    g_autoptr(mt_photo) photo = sample_as_rggb(&truth.pixels);
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
        if (!mt_edit_set(edit, "demosaic", "demosaicing_method", methods[i], error))
            return FALSE;
        g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, error);
        if (!pipe)
            return FALSE;
        g_auto(mt_picture) restored = rig_render(pipe, rig_frame(pipe));
        sums[i] += colour_psnr(&truth.pixels, &restored.pixels);
    }
    return TRUE;
}

static gboolean measure(char **argv, GError **error)
{
    g_auto(GStrv) files = NULL;
    if (!program_parse(
            argv, "PICTURE...",
            "Prints each Bayer method's mean colour PSNR, in dB, inside a 10-pixel frame.",
            (GOptionEntry[]){{0}}, &files, error))
        return FALSE;
    if (!files[0])
        return mt_fail(error, MT_ERROR_USAGE, "expected pictures; see --help");
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    double sums[G_N_ELEMENTS(methods)] = {0};
    for (char **file = files; *file; file++)
        if (!add_picture(context, *file, sums, error))
            return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++)
        printf("%-6s %.2f\n", methods[i], sums[i] / g_strv_length(files));
    return TRUE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    return measure(argv, &error) ? EXIT_SUCCESS : program_fail(error);
}
