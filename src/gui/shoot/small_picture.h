/* The ways to a small picture of a photo. Each is upright and in sRGB, or NULL if there is none.
 * They run on any thread. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "shoot/entry.h"

/* From the disk cache, or the camera's own picture of a photo that has no edit. Its longer side is
 * at least `side` where that can be had. If only developing gives the right picture, `is_final`
 * becomes false, and the result is a stand-in, if one is wanted. */
GdkPixbuf *small_picture_read(const Entry *entry, int side, gboolean wants_stand_in,
                              gboolean *is_final);
/* From the disk cache, or else the smallest picture that the file has. */
GdkPixbuf *small_picture_glimpse(const Entry *entry, int side);
/* With its edit. It joins the disk cache. */
GdkPixbuf *small_picture_develop(const Entry *entry, int side);
/* The camera's own preview alone. */
GdkPixbuf *small_picture_read_embedded(const char *path, int side);
/* Scaled to fill a box. */
GdkPixbuf *small_picture_fit(GdkPixbuf *picture, int width, int height);
