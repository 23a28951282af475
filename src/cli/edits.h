/* A job's edit: its sidecar's, the library's or the default one, with the command line's changes.
 */
#pragma once

#include "jobs.h"

mt_edit *edit_for_job(mt_context *context, const mt_photo *photo, const options *o, const job *j,
                      GError **error);
