/* A copy that was broken off, or a disk that failed, leaves zeros where a file's data should be. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* Whether this part of a file has a run of zeros that compressed data hardly ever has. */
gboolean mt_has_hole(int descriptor, off_t from, off_t to);
