/* metol-sample: writes the project's sample raw. */
#include <stdlib.h>

#include "metol/error.h"
#include "program.h"
#include "sample_raw.h"

static gboolean run(char **argv, GError **error)
{
    int width = 1800;
    g_autofree char *sensor = NULL;
    const GOptionEntry entries[] = {
        {"width", 0, 0, G_OPTION_ARG_INT, &width, "48 to 30000 (default 1800)", "PIXELS"},
        {"sensor", 0, 0, G_OPTION_ARG_STRING, &sensor, SAMPLE_NAMES " (default bayer)", "NAME"},
        {0},
    };
    g_auto(GStrv) files = NULL;
    if (!program_parse(argv, "OUTPUT.dng", "Photographs a generated scene with a simulated camera.",
                       entries, &files, error))
        return FALSE;
    if (g_strv_length(files) != 1 || width < 48 || width > 30000)
        return mt_fail(error, MT_ERROR_USAGE, "expected one output, and a width of 48 to 30000");
    sample_camera camera = {width, width * 2 / 3};
    return sample_camera_parse(&camera, sensor ? sensor : "bayer", error) &&
           sample_raw_write(&camera, files[0], error);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    return run(argv, &error) ? EXIT_SUCCESS : program_fail(error);
}
