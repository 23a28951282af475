/* metol-thumbnailer: gives a file manager a small PNG of a photo with its edit. */
#include <errno.h>
#include <locale.h>
#include <metol/metol.h>

static gboolean write_png(mt_pipe *pipe, const char *path, GError **error)
{
    /* The file manager has often made the file already, under any name. */
    FILE *file = fopen(path, "wbe");
    const gboolean done =
        file && mt_pipe_export_stream(pipe, file, "thumbnail.png",
                                      &(mt_export_options){.omit = MT_OMIT_ALL}, error);
    if ((!file || fclose(file) != 0) && !*error)
        g_set_error(error, MT_ERROR, MT_ERROR_OUTPUT, "cannot write '%s': %s", path,
                    g_strerror(errno));
    return done && !*error;
}

static gboolean make_thumbnail(const char *input, const char *output, int size, GError **error)
{
    /* Starting a GPU's driver would take longer than the picture. */
    g_autoptr(mt_context) context =
        mt_context_new(&(mt_settings){.device = "cpu", .automatic_presets = TRUE}, error);
    g_autoptr(mt_photo) photo = context ? mt_photo_open(context, input, error) : NULL;
    if (!photo)
        return FALSE;
    g_autoptr(mt_photo_files) files = mt_photo_files_read(input);
    g_autofree char *sidecar = mt_sidecar_find_version(input, files->versions[0]);
    g_autoptr(mt_edit) edit =
        sidecar ? mt_edit_load(context, photo, sidecar, error) : mt_edit_new(context, photo, error);
    if (!edit || !mt_edit_override_profile(edit, MT_OUTPUT_TYPE, "srgb", error))
        return FALSE;
    const mt_scaling scaling = {.max_width = size, .max_height = size, .draft = TRUE};
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &scaling, error);
    return pipe && write_png(pipe, output, error);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    (void)setlocale(LC_CTYPE, "");
    int size = 256;
    g_auto(GStrv) paths = NULL;
    const GOptionEntry entries[] = {
        {"size", 's', 0, G_OPTION_ARG_INT, &size, "The longer side (default 256)", "PIXELS"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths},
        {0},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new("PHOTO OUTPUT");
    g_option_context_set_summary(parser, "Writes a small PNG of a photo with its edit.");
    g_option_context_add_main_entries(parser, entries, NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(parser, &arguments, &error) || size < 1 || !paths ||
        g_strv_length(paths) != 2) {
        g_printerr("metol-thumbnailer: %s\n",
                   error ? error->message : "expected [--size PIXELS] PHOTO OUTPUT");
        return 2;
    }
    if (make_thumbnail(paths[0], paths[1], size, &error))
        return 0;
    g_printerr("metol-thumbnailer: %s\n", error->message);
    return 1;
}
