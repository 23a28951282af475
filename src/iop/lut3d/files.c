#include "files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "metol/error.h"
#include "metol/picture.h"
#include "metol/piece.h"
#include "metol/pixels.h"

enum {
    LARGEST_SIZE = 256,
    LARGEST_FILE = 640 << 20, /* such a cube with nine decimals, and to spare */
};

static gboolean make_nodes(mt_piece *piece, gsize count, colour_table *table, GError **error)
{
    const int size = (int)lround(cbrt((double)count));
    if (table->size && count != (gsize)table->size * table->size * table->size)
        return mt_fail(error, MT_ERROR_INPUT, "it has %zu colours, not %d x %d x %d", count,
                       table->size, table->size, table->size);
    if (size < 2 || size > LARGEST_SIZE || count != (gsize)size * size * size)
        return mt_fail(error, MT_ERROR_INPUT, "%zu colours make no cube of 2 to %d a side", count,
                       LARGEST_SIZE);
    table->size = size;
    table->nodes = mt_piece_table(piece, (mt_rect){0, 0, (int)count, 1}, 3);
    return TRUE;
}

static gboolean read_hald(mt_piece *piece, const char *path, colour_table *table, GError **error)
{
    mt_pixels picture;
    if (!mt_picture_read_pixels(path, &picture, error))
        return FALSE;
    g_autofree void *samples G_GNUC_UNUSED = picture.data;
    const mt_pixels *pixels = &picture;
    if (pixels->width != pixels->height)
        return mt_fail(error, MT_ERROR_INPUT, "a Hald picture is square");
    if (!make_nodes(piece, (gsize)pixels->width * pixels->height, table, error))
        return FALSE;
    for (int i = 0; i < table->nodes.rect.width; i++) {
        const void *pixel = mt_pixels_at(pixels, i % pixels->width, i / pixels->width);
        for (int c = 0; c < 3; c++) {
            const int channel = pixels->channels < 3 ? 0 : c;
            mt_set(table->nodes, c, i, 0,
                   pixels->type == MT_SAMPLE_U8 ? (float)((const guint8 *)pixel)[channel] / 255
                   : pixels->type == MT_SAMPLE_U16
                       ? (float)((const guint16 *)pixel)[channel] / 65535
                       : ((const float *)pixel)[channel]);
        }
    }
    return TRUE;
}

/* ---- The text formats: keywords, and then a colour on each line ---- */

/* Keeps the first three, and returns how many the text has; -1 if it has anything else. */
static int read_numbers(const char *text, float numbers[3])
{
    for (int count = 0;; count++) {
        text += strspn(text, " \t");
        if (*text == '\0' || *text == '#')
            return count;
        char *end;
        const double number = g_ascii_strtod(text, &end);
        if (end == text || !strchr(" \t#", *end) || !(fabs(number) < 1e9))
            return -1;
        numbers[MIN(count, 2)] = count < 3 ? (float)number : numbers[2];
        text = end;
    }
}

/* Those that change nothing are passed over. Returns what is wrong, or NULL. */
static const char *read_keyword(const char *line, colour_table *table)
{
    float numbers[3];
    const int count = read_numbers(line + strcspn(line, " \t"), numbers);
    if (g_str_has_prefix(line, "LUT_1D_SIZE"))
        return "Metol lacks one-dimensional tables";
    if (g_str_has_prefix(line, "LUT_3D_SIZE")) {
        if (count != 1 || numbers[0] < 2 || numbers[0] > LARGEST_SIZE)
            return "the size is 2 to 256";
        table->size = (int)numbers[0];
    } else if (g_str_has_prefix(line, "DOMAIN_M")) {
        if (count != 3)
            return "expected three numbers";
        memcpy(g_str_has_prefix(line, "DOMAIN_MIN") ? table->low : table->high, numbers,
               sizeof numbers);
    } else if (g_str_has_prefix(line, "LUT_3D_INPUT_RANGE")) {
        if (count != 2)
            return "expected two numbers";
        for (int c = 0; c < 3; c++) {
            table->low[c] = numbers[0];
            table->high[c] = numbers[1];
        }
    }
    return NULL;
}

static const char *read_line(const char *line, colour_table *table, GArray *colours)
{
    float numbers[3];
    line += strspn(line, " \t");
    if (g_ascii_isalpha(*line) || g_str_has_prefix(line, "3DMESH"))
        return read_keyword(line, table);
    const int count = read_numbers(line, numbers);
    if (count == 3)
        g_array_append_vals(colours, numbers, 1);
    else if (count > 3 && colours->len == 0 && table->size == 0)
        table->size = MIN(count, LARGEST_SIZE + 1); /* a .3dl lists the places of its nodes */
    else if (count != 0)
        return "expected three numbers, with decimal points, between spaces";
    return NULL;
}

static gboolean read_colours(const char *path, colour_table *table, GArray *colours, GError **error)
{
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, error))
        return FALSE;
    if (strlen(text) != length)
        return mt_fail(error, MT_ERROR_INPUT, "it is not UTF-8 text");
    char *line = text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0);
    for (int number = 1; line < text + length; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        *end = '\0';
        const char *fault = read_line(line, table, colours);
        if (fault)
            return mt_fail(error, MT_ERROR_INPUT, "line %d: %s", number, fault);
        line = next;
    }
    return TRUE;
}

/* A .3dl does not state its bit depth, so that is the least that holds its values. */
static float white_of_3dl(const float *values, gsize count)
{
    float greatest = 0;
    for (gsize i = 0; i < count; i++)
        greatest = MAX(greatest, values[i]);
    return greatest <= 64 ? 1 : exp2f(MIN(ceilf(log2f(greatest)), 16)) - 1;
}

static gboolean read_text(mt_piece *piece, const char *path, gboolean is_3dl, colour_table *table,
                          GError **error)
{
    g_autoptr(GArray) colours = g_array_new(FALSE, FALSE, sizeof(float[3]));
    if (!read_colours(path, table, colours, error) ||
        !make_nodes(piece, colours->len, table, error))
        return FALSE;
    const float *values = (const float *)colours->data;
    const float white = is_3dl ? white_of_3dl(values, 3 * (gsize)colours->len) : 1;
    const int n = table->size;
    for (int i = 0; i < (int)colours->len; i++) {
        const int blue_fastest = i / (n * n) + i / n % n * n + i % n * n * n;
        for (int c = 0; c < 3; c++)
            mt_set(table->nodes, c, is_3dl ? blue_fastest : i, 0, *values++ / white);
    }
    for (int c = 0; c < 3; c++)
        if (!(table->low[c] < table->high[c]))
            return mt_fail(error, MT_ERROR_INPUT, "its domain is empty");
    return TRUE;
}

gboolean colour_table_read(mt_piece *piece, const char *path, colour_table *table, GError **error)
{
    *table = (colour_table){.high = {1, 1, 1}};
    GStatBuf file;
    if (g_stat(path, &file) != 0)
        return mt_fail_file(error, errno, "read", path);
    if (!S_ISREG(file.st_mode) || file.st_size > LARGEST_FILE)
        return mt_fail(error, MT_ERROR_LIMIT, "'%s' is not a file of at most %d MB", path,
                       LARGEST_FILE >> 20);
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (mt_is_picture_file(path)
            ? read_hald(piece, path, table, error)
            : read_text(piece, path, g_str_has_suffix(name, ".3dl"), table, error))
        return TRUE;
    if (error && !strstr((*error)->message, path))
        g_prefix_error(error, "'%s': ", path);
    return FALSE;
}
