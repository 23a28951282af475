/* Keys for the cache: SHA-256 digests of all that a result depends on. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    guint8 bytes[32];
} mt_key;

/* The key of what `key` stands for, followed by these bytes. Start from (mt_key){0}. */
static inline mt_key mt_key_add(mt_key key, const void *data, gsize size)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, key.bytes, sizeof key.bytes);
    g_checksum_update(sum, data, (gssize)size);
    g_checksum_get_digest(sum, key.bytes, &(gsize){sizeof key.bytes});
    return key;
}

#define MT_KEY_ADD(key, value) mt_key_add(key, &(value), sizeof(value))

static inline gboolean mt_key_equal(mt_key a, mt_key b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}
