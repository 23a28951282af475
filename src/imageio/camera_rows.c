#include "metol/data.h"

#include <string.h>

#include "common/paths.h"
#include "metol/error.h"

/* As in darktable, the table's maker need only be a part of the photo's. */
static char **find_row(const char *text, const char *make, const char *model)
{
    g_autofree char *column = g_strdup_printf("\t%s\t", model);
    for (const char *found = text; (found = strstr(found, column)); found++) {
        const char *line = g_strrstr_len(text, found - text, "\n"), *cells = found + strlen(column);
        g_autofree char *maker = line ? g_strndup(line + 1, found - line - 1) : NULL;
        if (maker && strstr(make, maker)) {
            g_autofree char *row = g_strndup(cells, strcspn(cells, "\n"));
            return g_strsplit(row, "\t", -1);
        }
    }
    return g_new0(char *, 1);
}

char **mt_camera_row(const char *table, const char *subject, const char *make, const char *model,
                     GError **error)
{
    if (!make || !*make || !model || !*model)
        return g_new0(char *, 1);
    g_autofree char *path = mt_data_path(table), *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL))
        return find_row(text, make, model);
    mt_set_error(error, MT_ERROR_UNSUPPORTED,
                 "Metol was built without darktable's source release, and so lacks its %s (%s)",
                 subject, table);
    return NULL;
}

const char *mt_cell_numbers(const char *cell, double *values, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        values[i] = g_ascii_strtod(cell, &end);
        cell = end;
    }
    return cell + strspn(cell, " ");
}
