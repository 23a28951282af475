/* metol-deltae: CIEDE2000 between two pictures. As with cmp and diff, the exit status is 0 if they
 * look the same, 1 if they do not, and 2 if they cannot be compared. */
#include <stdio.h>
#include <stdlib.h>

#include "delta_e.h"
#include "metol/error.h"
#include "program.h"

static char *as_json(const difference_map *map, const difference_report *report)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "{\"width\": %d, \"height\": %d, \"max\": %.6f, \"avg\": %.6f, \"std\": %.6f, "
                    "\"percent_below_avg_plus_std\": {",
                    map->width, map->height, report->max, report->mean, report->deviation);
    for (int band = 0; band < DIFFERENCE_BANDS; band++)
        g_string_append_printf(text, "%s\"%d\": %.6f", band ? ", " : "",
                               difference_band_widths[band], report->below[band]);
    g_string_append_printf(text, "}, \"tolerance\": %g, \"percent_above_tolerance\": %.6f}\n",
                           DELTA_E_TOLERANCE, report->above_tolerance);
    return g_string_free(text, FALSE);
}

static gboolean compare(char **argv, gboolean *alike, GError **error)
{
    g_autofree char *picture_path = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"diff", 0, 0, G_OPTION_ARG_FILENAME, &picture_path, "Write a picture of the difference",
         "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON"},
        {0},
    };
    g_auto(GStrv) files = NULL;
    if (!program_parse(argv, "A B",
                       "CIEDE2000 between two JPEG, PNG, TIFF or PFM files, read as sRGB.", entries,
                       &files, error))
        return FALSE;
    if (g_strv_length(files) != 2)
        return mt_fail(error, MT_ERROR_USAGE, "expected two pictures; see --help");

    g_auto(mt_picture) a = {0};
    g_auto(mt_picture) b = {0};
    g_auto(difference_map) map = {0};
    if (!mt_picture_read(files[0], &a, error) || !mt_picture_read(files[1], &b, error) ||
        !difference_map_init(&map, &a.pixels, &b.pixels, 1, error) ||
        (picture_path && !difference_write_picture(&map, picture_path, error)))
        return FALSE;

    const difference_report report = difference_summarise(&map, 0);
    g_autoptr(GString) block = g_string_new(NULL);
    difference_print(block, &report);
    g_autofree char *object = as_json(&map, &report);
    printf("%s", json ? object : block->str);
    *alike = report.max <= DELTA_E_TOLERANCE;
    return TRUE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    gboolean alike = FALSE;
    if (compare(argv, &alike, &error))
        return alike ? EXIT_SUCCESS : EXIT_FAILURE;
    program_fail(error);
    return EXIT_WRONG_USAGE;
}
