#include "measured.h"

#include <string.h>

#include "metol/data.h"
#include "metol/photo.h"

static mt_xy read_chromaticity(char **text)
{
    mt_vector xyz;
    for (int c = 0; c < 3; c++)
        xyz.v[c] = g_ascii_strtod(*text, text);
    return mt_xyz_to_xy(xyz);
}

gboolean find_measured_primaries(const mt_photo *photo, mt_profile_type type,
                                 mt_primaries *primaries, GError **error)
{
    static const char *const kinds[] = {"enhanced", "vendor", "alternate"};
    g_autofree char *path = mt_data_path("matrices.tsv");
    g_autofree char *table = NULL;
    if (!g_file_get_contents(path, &table, NULL, error))
        return FALSE;
    g_autofree char *key = g_strdup_printf(
        "\n%s\t%s %s\t", kinds[type - MT_PROFILE_ENHANCED_MATRIX], photo->make, photo->model);
    char *numbers = strcasestr(table, key);
    if (!numbers)
        return TRUE;
    numbers += strlen(key);
    for (int i = 0; i < 3; i++)
        primaries->rgb[i] = read_chromaticity(&numbers);
    primaries->white = read_chromaticity(&numbers);
    return TRUE;
}
