/* darktable's variables for the names of exports, such as FILE_NAME or EXIF.YEAR. */
#pragma once

#include "options.h"

/* One photo of a batch. */
typedef struct {
    const options *o;
    const char *path;
    int sequence;          /* from 1 */
    GDateTime *now;        /* the start of the batch */
    mt_metadata *metadata; /* NULL until a variable needs it */
} subject;

void subject_clear(subject *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(subject, subject_clear)

/* Empty if the photo does not say, and NULL if there is no such variable. Free with g_free. */
char *variable_value(subject *s, const char *name);
