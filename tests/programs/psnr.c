/* metol-psnr: how well each method restores pictures that are sampled as RGGB, or as X-Trans. */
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

typedef struct {
    int period;
    guint8 colours[6][6];
    const char *methods[7];
} sensor;

static sensor bayer = {2, {{0, 1}, {1, 2}}, {"learned", "amaze", "lmmse", "rcd", "ppg", "vng4"}};
static sensor xtrans = {6,
                        {{1, 1, 0, 1, 1, 2},
                         {1, 1, 2, 1, 1, 0},
                         {2, 0, 1, 0, 2, 1},
                         {1, 1, 2, 1, 1, 0},
                         {1, 1, 0, 1, 1, 2},
                         {0, 2, 1, 2, 0, 1}},
                        {"learned", "markesteijn_3", "markesteijn"}};

static mt_photo *sample(const mt_pixels *truth, sensor *s)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(0);
    mt_photo *photo = rig_photo_new(RIG_BAYER, truth->width, truth->height, rng);
    photo->cfa = mt_cfa_new(s->period, s->colours);
    for (int y = 0; y < truth->height; y++)
        for (int x = 0; x < truth->width; x++)
            *rig_photo_at(photo, x, y) =
                (float)picture_value(truth, x, y, mt_cfa_colour(&photo->cfa, x, y));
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

static gboolean add_picture(mt_context *context, const char *path, sensor *s, double *sums,
                            GError **error)
{
    g_auto(mt_picture) truth = {0};
    if (!mt_picture_read(path, &truth, error))
        return FALSE;
    if (MIN(truth.pixels.width, truth.pixels.height) <= 2 * FRAME)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is all frame", path);
    g_autoptr(mt_photo) photo = sample(&truth.pixels, s);
    for (int i = 0; s->methods[i]; i++) {
        g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
        if (!mt_edit_set(edit, "demosaic", "demosaicing_method", s->methods[i], error))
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
    gboolean is_xtrans = FALSE;
    if (!program_parse(
            argv, "PICTURE...",
            "Prints each method's mean colour PSNR, in dB, inside a 10-pixel frame.",
            (GOptionEntry[]){{"xtrans", 0, 0, G_OPTION_ARG_NONE, &is_xtrans, "Not Bayer"}, {0}},
            &files, error))
        return FALSE;
    if (!files[0])
        return mt_fail(error, MT_ERROR_USAGE, "expected pictures; see --help");
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    sensor *s = is_xtrans ? &xtrans : &bayer;
    double sums[G_N_ELEMENTS(s->methods)] = {0};
    for (char **file = files; *file; file++)
        if (!add_picture(context, *file, s, sums, error))
            return FALSE;
    for (int i = 0; s->methods[i]; i++)
        printf("%-13s %.2f\n", s->methods[i], sums[i] / g_strv_length(files));
    return TRUE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    return measure(argv, &error) ? EXIT_SUCCESS : program_fail(error);
}
