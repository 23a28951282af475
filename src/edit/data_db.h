/* darktable's data.db, which holds its styles, presets and tags. It is only read, and without any
 * lock, so darktable may have it open. Columns go by name, because an older one lacks some. */
#pragma once

#include <sqlite3.h>

#include "edit/history.h"

/* Is given each row. */
typedef void (*mt_row_func)(sqlite3_stmt *row, void *data);

/* Runs a query with `texts` as its parameters; they end with NULL, and may be NULL. `config_dir` is
 * darktable's, or NULL for the usual one. A file or table that does not exist has no rows. */
gboolean mt_data_db_select(const char *config_dir, const char *sql, const char *const *texts,
                           mt_row_func take, void *data, GError **error);
/* The first column of each row; empty after an error. Free with g_strfreev. */
char **mt_data_db_texts(const char *config_dir, const char *sql, const char *const *texts);

/* A column's value, which is empty or 0 if the row lacks it. A text is valid as long as the row. */
const char *mt_row_text(sqlite3_stmt *row, const char *column);
double mt_row_number(sqlite3_stmt *row, const char *column);
/* A row of presets or style_items, which has the module's version in the column named. */
mt_history_item *mt_row_item(sqlite3_stmt *row, const char *version_column);
