/* Failing in one statement, as in `return mt_fail(error, MT_ERROR_INPUT, "...")`.
 * `error` may be NULL. Otherwise whoever passed it frees what it is set to. */
#pragma once

#include "metol/types.h"

G_BEGIN_DECLS

void mt_set_error(GError **error, mt_error code, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Sets "cannot VERB 'PATH': REASON" from an errno value. */
void mt_set_file_error(GError **error, int number, const char *verb, const char *path);

/* The same, as expressions that are FALSE. */
#define mt_fail(...) (mt_set_error(__VA_ARGS__), FALSE)
#define mt_fail_file(...) (mt_set_file_error(__VA_ARGS__), FALSE)

/* Refuses a picture past MT_MAX_SIDE or MT_MAX_PIXELS. */
gboolean mt_check_size(double width, double height, GError **error);

G_END_DECLS
