/* Small pictures of photos, as JPEG files in ~/.cache/metol/thumbnails. The least recently used
 * make room, and the folder may be deleted at any time. Any thread may use it. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* The size, at least `side`, in which pictures are kept. */
int picture_cache_side(int side);
/* A JPEG file that was kept for at least `side`, or NULL. `key` is a hexadecimal digest. */
GBytes *picture_cache_get(const char *key, int side);
/* `side` is from picture_cache_side(). A failure only costs time later. */
void picture_cache_put(const char *key, int side, GdkPixbuf *picture);
