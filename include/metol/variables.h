/* darktable's variables, as in "$(EXIF.YEAR)" or "$(TITLE-untitled)", for the names of exports and
 * for watermarks. In a name, dots and underscores are the same. Free all results with g_free(). */
#pragma once

#include "metol/metol.h"

G_BEGIN_DECLS

/* ---- Values. Each is empty if the photo does not say, and NULL for a name that is not its own. */

/* Whether a name is among some that have dots, and spaces between them. */
gboolean mt_variable_is(const char *name, const char *names);
/* Whole paths, such as FILE.FOLDER or FOLDER.HOME. */
char *mt_folder_variable(const char *path, const char *name);
/* FILE.NAME, FILE.EXTENSION and ROLL.NAME. */
char *mt_file_variable(const char *path, const char *name);
/* YEAR, MONTH and so on. `time` may be NULL. */
char *mt_time_variable(GDateTime *time, const char *name);
/* The camera, its settings and its clock, and descriptions such as TITLE. */
char *mt_metadata_variable(const mt_metadata *metadata, const char *name);
/* For a module's commit_params(): any of those, and the place, keywords and sizes of the photo. */
char *mt_piece_variable(const mt_piece *piece, const char *name);

/* ---- Text with variables in it ---- */

typedef struct {
    char *(*look_up)(const char *name, void *data);
    /* Optional. Makes a value safe for its place. `is_nested` is for one within another. */
    void (*quote)(GString *value, const char *name, gboolean is_nested, void *data);
    void *data;
    /* As in darktable's watermarks: nothing is an error. An unknown word is empty, what cannot be
     * read stays as it is, and a backslash protects the next character. */
    gboolean is_lenient;
} mt_expansion;

/* Appends `*source` to `text`, with its variables replaced, up to its end or the first of the
 * characters `ends` outside a variable. `*source` then points there. */
gboolean mt_expand_variables(const mt_expansion *how, const char **source, const char *ends,
                             GString *text, GError **error);

G_END_DECLS
