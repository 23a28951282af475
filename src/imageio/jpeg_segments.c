#include "imageio/jpeg_segments.h"

#include <string.h>

enum {
    LARGEST_BODY =
        64400, /* with room for a signature, and for notes of an extension and a gain map */
    APP1 = JPEG_APP0 + 1,
    APP13 = JPEG_APP0 + 13,
};

#define EXTENSION_SIGNATURE "http://ns.adobe.com/xmp/extension/"

typedef struct G_GNUC_MAY_ALIAS __attribute__((packed)) {
    char signature[sizeof EXTENSION_SIGNATURE];
    char digest[32];      /* MD5 of the whole extension, in capitals */
    guint32 size, offset; /* big-endian */
} extension_head;

static void write_segment(j_compress_ptr encoder, int marker, const void *head, gsize head_size,
                          const void *body, gsize body_size)
{
    jpeg_write_m_header(encoder, marker, (unsigned)(head_size + body_size));
    for (gsize i = 0; i < head_size; i++)
        jpeg_write_m_byte(encoder, ((const guint8 *)head)[i]);
    for (gsize i = 0; i < body_size; i++)
        jpeg_write_m_byte(encoder, ((const guint8 *)body)[i]);
}

static gboolean fits(GBytes *block)
{
    return block && g_bytes_get_size(block) <= LARGEST_BODY;
}

/* The packet, or an empty one, with a property that names its extension. */
static GString *with_note(GBytes *packet, const char *digest)
{
    GString *text =
        packet ? g_string_new_len(g_bytes_get_data(packet, NULL), (gssize)g_bytes_get_size(packet))
               : g_string_new(MT_XMP_OPENING MT_XMP_CLOSING);
    g_autofree char *note = g_strdup_printf(
        "<rdf:Description rdf:about='' xmlns:xmpNote='http://ns.adobe.com/xmp/note/'"
        " xmpNote:HasExtendedXMP='%s'/>",
        digest);
    return g_string_insert(text, g_strrstr(text->str, "</rdf:RDF>") - text->str, note);
}

static void write_extended(j_compress_ptr encoder, GBytes *packet, GBytes *extension)
{
    g_autofree char *md5 = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, extension);
    g_autofree char *digest = g_ascii_strup(md5, -1);
    g_autoptr(GString) text = with_note(packet, digest);
    write_segment(encoder, APP1, MT_XMP_SIGNATURE, sizeof MT_XMP_SIGNATURE, text->str, text->len);

    gsize size;
    const char *data = g_bytes_get_data(extension, &size);
    extension_head head = {EXTENSION_SIGNATURE, .size = GUINT32_TO_BE(size)};
    memcpy(head.digest, digest, sizeof head.digest);
    for (gsize offset = 0; offset < size; offset += LARGEST_BODY) {
        head.offset = GUINT32_TO_BE(offset);
        write_segment(encoder, APP1, &head, sizeof head, data + offset,
                      MIN(size - offset, LARGEST_BODY));
    }
}

/* As Photoshop's resource 0x0404, without a name, and padded to an even size. */
static void write_iptc(j_compress_ptr encoder, GBytes *iptc)
{
    static const char head[] = "Photoshop 3.0\0"
                               "8BIM\4\4\0";
    const guint32 size = GUINT32_TO_BE(g_bytes_get_size(iptc));
    g_autoptr(GByteArray) body = g_byte_array_new();
    g_byte_array_append(body, (const guint8 *)&size, sizeof size);
    g_byte_array_append(body, MT_DATA_AND_SIZE(iptc));
    g_byte_array_append(body, &(guint8){0}, body->len % 2);
    write_segment(encoder, APP13, head, sizeof head, body->data, body->len);
}

void mt_jpeg_write_segments(j_compress_ptr encoder, const mt_blocks *blocks)
{
    if (blocks->exif)
        write_segment(encoder, APP1, "Exif\0", sizeof "Exif\0", MT_DATA_AND_SIZE(blocks->exif));
    if (fits(blocks->xmp))
        write_segment(encoder, APP1, MT_XMP_SIGNATURE, sizeof MT_XMP_SIGNATURE,
                      MT_DATA_AND_SIZE(blocks->xmp));
    else if (fits(blocks->descriptions))
        write_extended(encoder, blocks->descriptions, blocks->edit);
    else if (blocks->xmp)
        write_extended(encoder, NULL, blocks->xmp);
    if (fits(blocks->iptc))
        write_iptc(encoder, blocks->iptc);
}

GBytes *mt_jpeg_read_extension(const struct jpeg_decompress_struct *decoder)
{
    g_autoptr(GByteArray) text = g_byte_array_new();
    for (jpeg_saved_marker_ptr segment = decoder->marker_list; segment; segment = segment->next) {
        const extension_head *head = (const extension_head *)segment->data;
        if (segment->data_length > sizeof *head &&
            memcmp(head->signature, EXTENSION_SIGNATURE, sizeof head->signature) == 0 &&
            GUINT32_FROM_BE(head->offset) == text->len)
            g_byte_array_append(text, segment->data + sizeof *head,
                                segment->data_length - sizeof *head);
    }
    return text->len ? g_byte_array_free_to_bytes(g_steal_pointer(&text)) : NULL;
}
