/* The segments of an Ultra HDR file. The base finds its map in two ways, by XMP and by CIPA's
 * Multi-Picture Format, and the map states its range in two, by XMP and as ISO 21496-1 does. */
#include <math.h>
#include <string.h>

#include "imageio/jpeg_segments.h"
#include "imageio/ultra_hdr.h"

#define ISO_SIGNATURE "urn:iso:std:iso:ts:21496:-1"
#define GAIN_MAP_XMP                                                                    \
    "<rdf:Description rdf:about='' xmlns:hdrgm='http://ns.adobe.com/hdr-gain-map/1.0/'" \
    " hdrgm:Version='1.0'"

enum {
    APP1 = JPEG_APP0 + 1,
    APP2 = JPEG_APP0 + 2,
    APP15 = JPEG_APP0 + 15,
    SEGMENT_HEAD = 4, /* a marker and a length */
};

/* Big-endian. */
static void add_number(GString *bytes, guint32 value, int size)
{
    while (size-- > 0)
        g_string_append_c(bytes, (char)(value >> 8 * size));
}

static void add_segment(GString *bytes, int marker, const GString *body)
{
    add_number(bytes, 0xff00 | marker, 2);
    add_number(bytes, body->len + 2, 2);
    g_string_append_len(bytes, body->str, (gssize)body->len);
}

/* The JPEG up to the end of its application segments, with a further description in its XMP.
 * `rest` gets the place of what follows them. */
static GString *head_with(GBytes *jpeg, const char *description, gsize *rest)
{
    const guint8 *bytes = g_bytes_get_data(jpeg, NULL);
    GString *head = g_string_new_len((const char *)bytes, 2);
    gboolean has_xmp = FALSE;
    for (*rest = 2; bytes[*rest + 1] >= JPEG_APP0 && bytes[*rest + 1] <= APP15;) {
        const guint8 *segment = bytes + *rest;
        const int size = (segment[2] << 8 | segment[3]) - 2;
        g_autoptr(GString) body = g_string_new_len((const char *)segment + SEGMENT_HEAD, size);
        if (segment[1] == APP1 && g_str_equal(body->str, MT_XMP_SIGNATURE)) {
            const char *end = g_strrstr(body->str + sizeof MT_XMP_SIGNATURE, "</rdf:RDF>");
            g_string_insert(body, end - body->str, description);
            has_xmp = TRUE;
        }
        add_segment(head, segment[1], body);
        *rest += SEGMENT_HEAD + size;
    }
    g_autoptr(GString) packet = g_string_new_len(MT_XMP_SIGNATURE, sizeof MT_XMP_SIGNATURE);
    g_string_append_printf(packet, MT_XMP_OPENING "%s" MT_XMP_CLOSING, description);
    if (!has_xmp)
        add_segment(head, APP1, packet);
    return head;
}

/* ---- ISO 21496-1 ---- */

static void add_fraction(GString *bytes, double value)
{
    const int denominator = 1 << 20;
    add_number(bytes, (guint32)lround(value * denominator), 4);
    add_number(bytes, denominator, 4);
}

/* The base has only the versions, and a NULL `range`. */
static void add_iso_segment(GString *head, const mt_gain_range *range)
{
    enum {
        IN_SPACE_OF_BASE = 0x40
    };
    g_autoptr(GString) body = g_string_new_len(ISO_SIGNATURE, sizeof ISO_SIGNATURE);
    add_number(body, 0, 4); /* the least version that reads it, and the writer's */
    if (range) {
        const double base_headroom = 0, gamma = 1;
        const double values[] = {base_headroom, range->headroom, range->least, range->most,
                                 gamma,         range->offset,   range->offset};
        add_number(body, IN_SPACE_OF_BASE, 1);
        for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
            add_fraction(body, values[i]);
    }
    add_segment(head, APP2, body);
}

/* ---- The Multi-Picture Format ---- */

static void add_tag(GString *bytes, int tag, int type, int count, guint32 value)
{
    add_number(bytes, tag, 2);
    add_number(bytes, type, 2);
    add_number(bytes, count, 4);
    add_number(bytes, value, 4);
}

static void add_picture(GString *bytes, guint32 kind, gsize size, gsize offset)
{
    add_number(bytes, kind, 4);
    add_number(bytes, size, 4);
    add_number(bytes, offset, 4);
    add_number(bytes, 0, 4); /* no others depend on it */
}

/* A TIFF directory with a list of the two pictures. Offsets count from its header. */
static void add_index(GString *head, gsize rest_of_base, gsize map_size)
{
    enum {
        LONG = 4,
        UNDEFINED = 7,
        LIST_OFFSET = 8 + 2 + 3 * 12 + 4,
        LIST_SIZE = 2 * 16,
        PRIMARY = 0x030000,
    };
    static const char start[] = "MPF\0MM\0*\0\0\0\x08\0\x03";
    const gsize header = head->len + SEGMENT_HEAD + sizeof "MPF";
    const gsize base_size = header + LIST_OFFSET + LIST_SIZE + rest_of_base;
    g_autoptr(GString) body = g_string_new_len(start, sizeof start - 1);
    add_tag(body, 0xb000, UNDEFINED, 4, 0x30313030); /* the version, "0100" */
    add_tag(body, 0xb001, LONG, 1, 2);
    add_tag(body, 0xb002, UNDEFINED, LIST_SIZE, LIST_OFFSET);
    add_number(body, 0, 4); /* no further directory */
    add_picture(body, PRIMARY, base_size, 0);
    add_picture(body, 0, map_size, base_size - header);
    add_segment(head, APP2, body);
}

/* ---- XMP ---- */

static char *describe_map(const mt_gain_range *range)
{
    const struct {
        const char *name;
        double value;
    } numbers[] = {
        {"GainMapMin", range->least},       {"GainMapMax", range->most},  {"Gamma", 1},
        {"OffsetSDR", range->offset},       {"OffsetHDR", range->offset}, {"HDRCapacityMin", 0},
        {"HDRCapacityMax", range->headroom}};
    GString *text = g_string_new(GAIN_MAP_XMP " hdrgm:BaseRenditionIsHDR='False'");
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, " hdrgm:%s='%s'", numbers[i].name,
                               g_ascii_formatd(digits, sizeof digits, "%.6f", numbers[i].value));
    }
    return g_strdelimit(g_string_free(g_string_append(text, "/>"), FALSE), "'", '"');
}

static char *describe_base(gsize map_size)
{
    char *text = g_strdup_printf(GAIN_MAP_XMP
                                 " xmlns:Container='http://ns.google.com/photos/1.0/container/'"
                                 " xmlns:Item='http://ns.google.com/photos/1.0/container/item/'>"
                                 "<Container:Directory><rdf:Seq><rdf:li rdf:parseType='Resource'>"
                                 "<Container:Item Item:Semantic='Primary' Item:Mime='image/jpeg'/>"
                                 "</rdf:li><rdf:li rdf:parseType='Resource'>"
                                 "<Container:Item Item:Semantic='GainMap' Item:Mime='image/jpeg'"
                                 " Item:Length='%" G_GSIZE_FORMAT "'/>"
                                 "</rdf:li></rdf:Seq></Container:Directory></rdf:Description>",
                                 map_size);
    return g_strdelimit(text, "'", '"');
}

/* ---- The file ---- */

static gboolean put_jpeg(const mt_writer *writer, const GString *head, GBytes *jpeg, gsize rest,
                         GError **error)
{
    return mt_writer_put(writer, head->str, head->len, error) &&
           mt_writer_put(writer, (const char *)g_bytes_get_data(jpeg, NULL) + rest,
                         g_bytes_get_size(jpeg) - rest, error);
}

gboolean mt_ultra_hdr_join(const mt_writer *writer, GBytes *base, GBytes *map,
                           const mt_gain_range *range, GError **error)
{
    gsize map_rest, base_rest;
    g_autofree char *of_map = describe_map(range);
    g_autoptr(GString) map_head = head_with(map, of_map, &map_rest);
    add_iso_segment(map_head, range);
    const gsize map_size = map_head->len + g_bytes_get_size(map) - map_rest;

    g_autofree char *of_base = describe_base(map_size);
    g_autoptr(GString) base_head = head_with(base, of_base, &base_rest);
    add_iso_segment(base_head, NULL);
    add_index(base_head, g_bytes_get_size(base) - base_rest, map_size);
    return put_jpeg(writer, base_head, base, base_rest, error) &&
           put_jpeg(writer, map_head, map, map_rest, error);
}
