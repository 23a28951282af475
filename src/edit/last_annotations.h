/* Metol's last labels, texts and keywords in a sidecar, for the reason that last_save.h gives. */
#pragma once

#include <glib.h>

/* As mt_last_save_keep(). */
void mt_last_annotations_keep(const char *path, GBytes *before, GBytes *saved);
/* Discards what was kept. */
void mt_last_annotations_forget(const char *path);
