/* Each output is marked with the photo that it was made from, so that a resumed run can tell it
 * from another photo's of the same name. The mark lies beside the file's bytes, and holds only
 * digests. */
#pragma once

#include "jobs.h"

typedef char digest[17];

typedef struct {
    digest recipe; /* the last part of OUTPUT as it was typed */
    digest name;   /* the job's `plain_name` */
    /* The photo's contents, together with its path and version; and, for when it has been moved,
     * with its name and its sidecar. */
    digest in_place, anywhere;
} mark;

/* What a job's output gets. It reads a little of the photo. */
mark mark_for(const options *o, const job *j);
/* Whether the same OUTPUT led to this mark. */
gboolean mark_has_recipe(const mark *m, const target *t);

gboolean mark_read(mark *m, const char *output);
/* An output that cannot be marked is still good, so this never fails. */
void mark_write(const mark *m, const options *o, const char *output);
