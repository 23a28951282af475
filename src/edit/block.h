/* Binary blocks in a sidecar: hex, or "gz", two digits, and base64 of a zlib stream. */
#pragma once

#include <glib.h>

enum {
    MT_LARGEST_BLOCK = 4 << 20
};

GBytes *mt_block_decode(const char *text, GError **error);
/* As hex, or compressed if that is much shorter. Free with g_free. */
char *mt_block_encode(GBytes *block);
