#include "imageio/camera_table.h"

#include <string.h>

#include "common/paths.h"

/* The table's columns; its header explains them. */
enum {
    NAMES,
    MODE,
    CROP,
    LEVELS,
    MATRIX,
    BALANCE,
    COLUMNS
};

/* Returns how many numbers `text` held, up to `most`. */
static int parse_numbers(const char *text, double *values, int most)
{
    for (int count = 0; count < most; count++) {
        char *end;
        values[count] = g_ascii_strtod(text, &end);
        if (end == text)
            return count;
        text = end;
    }
    return most;
}

static gboolean names_include(const char *names, const char *name)
{
    g_auto(GStrv) each = g_strsplit(names, "|", -1);
    for (int i = 0; each[i]; i++)
        if (g_ascii_strcasecmp(each[i], name) == 0)
            return TRUE;
    return FALSE;
}

/* How badly a mode fits the file: "12bit..." by its depth, "4:3" by its shape. */
static double mode_misfit(const char *mode, const mt_photo *photo, const mt_raw_traits *traits)
{
    char *rest;
    const double number = g_ascii_strtod(mode, &rest);
    if (g_str_has_prefix(rest, "bit"))
        return number == traits->bits ? 0 : 2;
    if (*rest == ':')
        return fabs(number / g_ascii_strtod(rest + 1, NULL) -
                    (double)photo->pixels.width / photo->pixels.height);
    return *mode ? 3 : 1;
}

static char **find_row(const char *table, const char *exif_name, const char *plain_name,
                       const mt_photo *photo, const mt_raw_traits *traits)
{
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    char **best = NULL;
    double least = INFINITY;
    for (int i = 0; lines[i]; i++) {
        g_auto(GStrv) row = g_strsplit(lines[i], "\t", -1);
        if (g_strv_length(row) != COLUMNS ||
            !(names_include(row[NAMES], exif_name) || names_include(row[NAMES], plain_name)))
            continue;
        const double misfit = mode_misfit(row[MODE], photo, traits);
        if (misfit < least) {
            least = misfit;
            g_strfreev(best);
            best = g_steal_pointer(&row);
        }
    }
    return best;
}

static void apply_crop(mt_photo *photo, const char *text, mt_rect maker_crop)
{
    const mt_rect sensor = {0, 0, photo->pixels.width, photo->pixels.height};
    mt_rect crop = maker_crop;
    double v[4];
    if (parse_numbers(text, v, 4) == 4)
        crop = (mt_rect){(int)v[0], (int)v[1], (int)(v[2] > 0 ? v[2] : sensor.width - v[0] + v[2]),
                         (int)(v[3] > 0 ? v[3] : sensor.height - v[1] + v[3])};
    const mt_rect inside = mt_rect_intersect(crop, sensor);
    if (inside.width > 0 && inside.height > 0 && inside.width == crop.width &&
        inside.height == crop.height)
        photo->usable = crop;
}

/* LibRaw's black levels are read from the file or measured in its margins, and so come first. A
 * white level far from LibRaw's belongs to another bit depth. */
static void apply_levels(mt_photo *photo, const char *text, const mt_raw_traits *traits)
{
    g_auto(GStrv) entries = g_strsplit(text, ";", -1);
    for (int i = 0; entries[i]; i++) {
        enum {
            BLACK,
            WHITE,
            LOWEST_ISO,
            HIGHEST_ISO
        };
        double v[4];
        const int count = parse_numbers(entries[i], v, 4);
        if (count < 2 ||
            (count == 4 && (traits->iso < v[LOWEST_ISO] || traits->iso > v[HIGHEST_ISO])))
            continue;
        if (v[WHITE] < photo->white / 2.0 || v[WHITE] > photo->white * 1.5)
            return;
        if (!traits->white_from_file)
            photo->white = (int)v[WHITE];
        if (!(photo->black[0] | photo->black[1] | photo->black[2] | photo->black[3]))
            for (int site = 0; site < 4; site++)
                photo->black[site] = (int)MAX(v[BLACK], 0);
        return;
    }
}

static void apply_colour(mt_photo *photo, const char *matrix, const char *balance)
{
    double v[9];
    if (parse_numbers(matrix, v, 9) == 9)
        for (int i = 0; i < 9; i++)
            photo->xyz_to_camera[i / 3][i % 3] = v[i] / 10000;
    if (parse_numbers(balance, v, 3) == 3)
        for (int c = 0; c < 3; c++)
            photo->as_shot[c] *= (float)v[c];
}

gboolean mt_camera_table_describe(mt_photo *photo, const mt_exif *exif, const mt_raw_traits *traits,
                                  GError **error)
{
    g_autofree char *path = mt_data_path("cameras.tsv");
    g_autofree char *table = NULL;
    if (!g_file_get_contents(path, &table, NULL, error))
        return FALSE;

    g_autofree char *make = mt_exif_text(exif, "Exif.Image.Make");
    g_autofree char *model = mt_exif_text(exif, "Exif.Image.Model");
    g_autofree char *exif_name = g_strjoin(" ", make ? make : "", model ? model : "", NULL);
    g_autofree char *plain_name = g_strjoin(" ", photo->make, photo->model, NULL);
    g_auto(GStrv) row = find_row(table, exif_name, plain_name, photo, traits);
    if (row) {
        photo->aliases = g_strdup(row[NAMES]);
        apply_crop(photo, row[CROP], traits->maker_crop);
        apply_levels(photo, row[LEVELS], traits);
        apply_colour(photo, row[MATRIX], row[BALANCE]);
    }
    return TRUE;
}
