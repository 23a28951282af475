/* A file that appears whole or not at all. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct mt_new_file mt_new_file;

/* Without `overwrite`, an existing NAME.ext is kept, and the new file becomes NAME_01.ext. */
mt_new_file *mt_new_file_open(const char *path, gboolean overwrite, GError **error);
/* A temporary file, which is published by copying it to `target`. `name` is for messages. */
mt_new_file *mt_new_file_spool(FILE *target, const char *name, GError **error);
FILE *mt_new_file_stream(const mt_new_file *file);
/* Gives the file its name, and returns that; free it with g_free. */
char *mt_new_file_publish(mt_new_file *file, GError **error);
/* Makes publishing a file that may not overwrite fail if its name is taken. */
void mt_new_file_insist_on_name(mt_new_file *file);
/* Discards the file, unless it was published. */
void mt_new_file_free(mt_new_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_new_file, mt_new_file_free)
