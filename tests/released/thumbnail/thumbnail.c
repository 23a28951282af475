/* Develops a photo with its sidecar into a small picture without a location, and prints the colour
 * that a web page could show while that loads.
 *
 *     cc thumbnail.c $(pkg-config --cflags --libs metol) -o thumbnail */
#include <metol/metol.h>

static gboolean show_progress(double done, void *unused G_GNUC_UNUSED)
{
    g_printerr("\r%3.0f %%", 100 * done);
    return TRUE; /* FALSE would cancel */
}

static gboolean export_thumbnail(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                                 const char *path, GError **error)
{
    const mt_scaling box = {.max_width = 512, .max_height = 512, .early = TRUE};
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &box, error);
    if (!pipe)
        return FALSE;
    mt_pipe_watch(pipe, show_progress, NULL);
    const mt_export_options options = {.overwrite = TRUE, .omit = MT_OMIT_LOCATION};
    return mt_pipe_export(pipe, path, &options, NULL, error);
}

static gboolean print_mean_colour(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                                  GError **error)
{
    const mt_scaling dot = {.max_width = 1, .max_height = 1};
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &dot, error);
    if (!pipe)
        return FALSE;
    guint8 colour[4];
    mt_pixels pixels = {.data = colour, .type = MT_SAMPLE_U8, .stride = sizeof colour};
    mt_pipe_get_size(pipe, &pixels.width, &pixels.height, &pixels.channels);
    if (!mt_pipe_render(pipe, &pixels, error))
        return FALSE;
    const gboolean is_grey = pixels.channels < 3;
    g_print("#%02x%02x%02x\n", colour[0], colour[is_grey ? 0 : 1], colour[is_grey ? 0 : 2]);
    return TRUE;
}

static gboolean develop(const char *input, const char *output, GError **error)
{
    g_autoptr(mt_context) context = mt_context_new(&(mt_settings){0}, error);
    g_autoptr(mt_photo) photo = context ? mt_photo_open(context, input, error) : NULL;
    if (!photo)
        return FALSE;
    g_autofree char *sidecar = mt_sidecar_find(input);
    g_autoptr(mt_edit) edit =
        sidecar ? mt_edit_load(context, photo, sidecar, error) : mt_edit_new(context, photo, error);
    return edit && export_thumbnail(context, photo, edit, output, error) &&
           print_mean_colour(context, photo, edit, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc == 3 && develop(argv[1], argv[2], &error))
        return 0;
    g_printerr("%s\n", error ? error->message : "Usage: thumbnail PHOTO OUTPUT");
    return 1;
}
