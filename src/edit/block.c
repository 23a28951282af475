#include "edit/block.h"

#include <string.h>
#include <zlib.h>

#include "metol/error.h"

static GBytes *decode_hex(const char *text, GError **error)
{
    const gsize length = strlen(text);
    if (length % 2 || length / 2 > MT_LARGEST_BLOCK ||
        text[strspn(text, "0123456789abcdefABCDEF")]) {
        mt_set_error(error, MT_ERROR_INPUT, "not a hexadecimal block of at most %d MB",
                     MT_LARGEST_BLOCK >> 20);
        return NULL;
    }
    guint8 *bytes = g_malloc(length / 2);
    for (gsize i = 0; i < length / 2; i++)
        bytes[i] = g_ascii_xdigit_value(text[2 * i]) << 4 | g_ascii_xdigit_value(text[2 * i + 1]);
    return g_bytes_new_take(bytes, length / 2);
}

static GBytes *decode_compressed(const char *base64, GError **error)
{
    enum {
        BEST_RATIO = 1032
    }; /* that deflate can reach */
    gsize packed_size;
    g_autofree guchar *packed = g_base64_decode(base64, &packed_size);
    uLongf size = MIN(packed_size * BEST_RATIO, MT_LARGEST_BLOCK);
    g_autofree guchar *bytes = g_malloc(size + 1);
    if (uncompress(bytes, &size, packed, packed_size) == Z_OK)
        return g_bytes_new(bytes, size);
    mt_set_error(error, MT_ERROR_INPUT, "not a compressed block of at most %d MB",
                 MT_LARGEST_BLOCK >> 20);
    return NULL;
}

GBytes *mt_block_decode(const char *text, GError **error)
{
    if (g_str_has_prefix(text, "gz") && text[2] && text[3])
        return decode_compressed(text + 4, error);
    return decode_hex(text, error);
}

char *mt_block_encode(GBytes *block)
{
    enum {
        LONGEST_AS_HEX = 100
    };
    gsize size;
    const guint8 *bytes = g_bytes_get_data(block, &size);
    uLongf packed_size = compressBound(size);
    g_autofree guchar *packed = g_malloc(packed_size);
    if (size > LONGEST_AS_HEX && compress(packed, &packed_size, bytes, size) == Z_OK) {
        g_autofree char *base64 = g_base64_encode(packed, packed_size);
        return g_strdup_printf("gz%02d%s", (int)MIN(size / packed_size + 1, 99), base64);
    }
    GString *text = g_string_sized_new(2 * size);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", bytes[i]);
    return g_string_free(text, FALSE);
}
