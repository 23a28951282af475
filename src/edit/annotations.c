/* A property that a sidecar has, even an empty one, comes before the same in the photo's file. */
#include "edit/annotations.h"

#include <string.h>

#include "edit/keywords.h"
#include "edit/records.h"
#include "edit/sidecar.h"
#include "edit/upgrade.h"
#include "imageio/carrying.h"
#include "imageio/metadata.h"
#include "metol/error.h"

enum {
    MOST_STARS = 5,
    LABELS = 5
};

/* ---- Stars. They are xmp:Rating, where -1 rejects the photo. ---- */

/* XMP makes it a real number, which some programs write as one. */
static gboolean read_rating(const xmlNode *root, int *stars)
{
    g_autofree char *text = mt_xmp_text(root, "xmp:Rating");
    const double rating = text ? g_ascii_strtod(text, NULL) : 0;
    *stars = rating < 0 ? MT_REJECTED : rating > 0 ? (int)MIN(round(rating), MOST_STARS) : 0;
    return text != NULL;
}

static gboolean write_rating(xmlNode *root, int rating, GError **error)
{
    if (rating < MT_REJECTED || rating > MOST_STARS)
        return mt_fail(error, MT_ERROR_USAGE, "a rating is -1 to %d, not %d", MOST_STARS, rating);
    mt_xmp_set_int(root, "xmp:Rating", rating);
    return TRUE;
}

int mt_sidecar_get_rating(GBytes *sidecar)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, NULL);
    int rating = 0;
    if (document)
        read_rating(mt_xmp_root(document), &rating);
    return rating;
}

GBytes *mt_sidecar_set_rating(GBytes *sidecar, int rating, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, error);
    return document && write_rating(mt_xmp_root(document), rating, error) ? mt_xml_write(document)
                                                                          : NULL;
}

/* ---- Labels. darktable lists their numbers. Other programs name one in xmp:Label, which darktable
 * prefers when it reads, but never updates. ---- */

const char *mt_label_name(mt_label label)
{
    static const char *const names[LABELS] = {"red", "yellow", "green", "blue", "purple"};
    for (int i = 0; i < LABELS; i++)
        if (label == 1U << i)
            return names[i];
    return NULL;
}

static gboolean read_labels(const xmlNode *root, mt_label *labels)
{
    g_auto(GStrv) numbers = mt_xmp_texts(root, "colorlabels");
    g_autofree char *name = mt_xmp_text(root, "xmp:Label");
    *labels = 0;
    for (int i = 0; i < LABELS; i++) {
        const char digit[] = {(char)('0' + i), 0};
        if (numbers ? g_strv_contains((const char *const *)numbers, digit)
                    : name && g_ascii_strcasecmp(name, mt_label_name(1U << i)) == 0)
            *labels |= 1U << i;
    }
    return numbers || name;
}

static void write_labels(xmlNode *root, mt_label labels)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (int i = 0; i < LABELS; i++)
        if (labels & 1U << i)
            g_strv_builder_add(builder, (const char[]){(char)('0' + i), 0});
    g_auto(GStrv) numbers = g_strv_builder_end(builder);
    mt_xmp_set_texts(root, "colorlabels", MT_XMP_SEQUENCE, (const char *const *)numbers);

    g_autofree char *old = mt_xmp_text(root, "xmp:Label");
    g_autofree char *name = g_strdup(mt_label_name(labels));
    mt_xmp_remove(root, "xmp:Label");
    if (old && name) {
        *name = g_ascii_toupper(*name);
        mt_xmp_set(root, "xmp:Label", name);
    }
}

/* ---- Texts ---- */

typedef struct {
    const char *property;
    mt_xmp_form form;
    const char *tag;      /* in Exif, or NULL */
    glong read, to_write; /* its members in mt_annotations and mt_annotation_change */
} text_field;

#define MEMBERS(name) \
    G_STRUCT_OFFSET(mt_annotations, name), G_STRUCT_OFFSET(mt_annotation_change, name)

/* Exif's description is left out, since cameras put their own names there. */
static const text_field text_fields[] = {
    {"dc:title", MT_XMP_LANGUAGES, NULL, MEMBERS(title)},
    {"dc:description", MT_XMP_LANGUAGES, NULL, MEMBERS(description)},
    {"dc:creator", MT_XMP_SEQUENCE, "Exif.Image.Artist", MEMBERS(creator)},
    {"dc:rights", MT_XMP_LANGUAGES, "Exif.Image.Copyright", MEMBERS(rights)},
    {"version_name", MT_XMP_PLAIN, NULL, MEMBERS(version_name)},
    {0},
};

/* NULL if the property is absent. */
static char *read_text(const xmlNode *root, const text_field *field)
{
    g_auto(GStrv) texts = mt_xmp_texts(root, field->property);
    return texts ? g_strjoinv(", ", texts) : NULL;
}

static void write_text(xmlNode *root, const text_field *field, const char *text)
{
    mt_xmp_set_texts(root, field->property, field->form, (const char *const[]){text, NULL});
}

/* ---- The photo's own ---- */

/* What a packet says comes into `root`, where that is silent. */
static void adopt_packet(xmlNode *root, GBytes *packet)
{
    g_autoptr(xmlDoc) document = packet ? mt_xmp_parse(packet, NULL) : NULL;
    if (!document)
        return;
    const xmlNode *from = mt_xmp_root(document);
    int rating;
    if (!read_rating(root, &rating) && read_rating(from, &rating) && rating != 0)
        write_rating(root, rating, NULL);
    mt_label labels;
    if (!read_labels(root, &labels) && read_labels(from, &labels) && labels)
        write_labels(root, labels);
    for (const text_field *field = text_fields; field->property; field++) {
        g_autofree char *own = read_text(root, field), *text = read_text(from, field);
        if (!own && text && *text && field->form != MT_XMP_PLAIN)
            write_text(root, field, text);
    }
    g_auto(GStrv) own = mt_keywords_read(root), keywords = mt_keywords_read(from);
    if (!own && keywords && *keywords)
        mt_keywords_change(root, NULL, (const char *const *)keywords);
}

static void adopt_exif(xmlNode *root, const mt_exif *exif)
{
    const double percent = mt_exif_number(exif, "Exif.Image.RatingPercent", 0);
    const double stars = mt_exif_number(exif, "Exif.Image.Rating", ceil(percent / 20 - 0.01));
    int rating;
    if (!read_rating(root, &rating) && stars >= 1 && stars <= MOST_STARS)
        write_rating(root, (int)stars, NULL);
    for (const text_field *field = text_fields; field->property; field++) {
        g_autofree char *own = read_text(root, field), *text = mt_exif_text(exif, field->tag);
        if (!own && text && *text)
            write_text(root, field, text);
    }
}

/* darktable has copied them when it imported the photo, so what its sidecar lacks was removed. */
void mt_annotations_adopt(xmlNode *root, const mt_metadata *file)
{
    g_autofree char *imported = mt_xmp_text(root, "import_timestamp");
    if (!file || imported)
        return;
    g_autoptr(GBytes) packet = mt_carry_xmp(file->exif), records = mt_carry_iptc_as_xmp(file->exif);
    adopt_packet(root, packet);
    adopt_packet(root, records);
    adopt_exif(root, file->exif);
}

/* ---- Reading ---- */

static gboolean is_current_history(const xmlNode *root, const char *digest_name)
{
    g_autofree char *current = mt_xmp_text(root, "history_current_hash");
    g_autofree char *digest = mt_xmp_text(root, digest_name);
    return current && g_strcmp0(current, digest) == 0;
}

/* darktable notes the digests of the histories that it has made by itself. */
static gboolean is_edited(const xmlNode *root)
{
    g_autoptr(GPtrArray) own = mt_xmp_array(root, "metol:modules");
    return own->len > 0 ||
           (mt_sidecar_has_history(root) && !is_current_history(root, "history_basic_hash") &&
            !is_current_history(root, "history_auto_hash"));
}

static void digest_node(GChecksum *sum, const xmlNode *node)
{
    g_checksum_update(sum, node->name, xmlStrlen(node->name) + 1);
    for (const xmlNode *child = node->children; child; child = child->next)
        if (child->type == XML_TEXT_NODE)
            g_checksum_update(sum, child->content, xmlStrlen(child->content));
    g_autoptr(GPtrArray) parts = mt_property_parts(node);
    for (guint i = 0; i < parts->len; i++)
        digest_node(sum, parts->pdata[i]);
}

static char *digest_edit(const xmlNode *root)
{
    static const char *const properties[] = {
        "history",        "history_end",       "masks_history",  "auto_presets_applied",
        "iop_order_list", "iop_order_version", "raw_params",     "modules",
        "history_params", "history_enabled",   "blendop_params", "mask"};
    if (!mt_sidecar_has_history(root) && !is_edited(root))
        return g_strdup("");
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (gsize i = 0; i < G_N_ELEMENTS(properties); i++) {
        const xmlNode *property = mt_property_find(root, properties[i]);
        if (property)
            digest_node(sum, property);
    }
    return g_strdup(g_checksum_get_string(sum));
}

mt_annotations *mt_annotations_read(GBytes *sidecar, const mt_metadata *file)
{
    mt_annotations *annotations = g_new0(mt_annotations, 1);
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, NULL);
    annotations->is_damaged = !document;
    if (!document)
        document = mt_xmp_parse(NULL, NULL);
    xmlNode *root = mt_xmp_root(document);
    mt_annotations_adopt(root, file);
    read_rating(root, &annotations->rating);
    read_labels(root, &annotations->labels);
    for (const text_field *field = text_fields; field->property; field++) {
        char *text = read_text(root, field);
        G_STRUCT_MEMBER(char *, annotations, field->read) = text ? text : g_strdup("");
    }
    char **keywords = mt_keywords_read(root);
    annotations->keywords = keywords ? keywords : g_new0(char *, 1);
    annotations->edit_digest = digest_edit(root);
    annotations->is_edited = is_edited(root);
    return annotations;
}

void mt_annotations_free(mt_annotations *annotations)
{
    if (!annotations)
        return;
    for (const text_field *field = text_fields; field->property; field++)
        g_free(G_STRUCT_MEMBER(char *, annotations, field->read));
    g_strfreev(annotations->keywords);
    g_free(annotations->edit_digest);
    g_free(annotations);
}

/* ---- Changing ---- */

/* darktable ignores the texts of a sidecar that uses its namespace and has xmp_version 0. Version 1
 * differs in nothing else. */
static void declare_version(xmlNode *root)
{
    if (mt_record_number(root, "xmp_version") != 0)
        return;
    g_autoptr(GPtrArray) items = mt_xmp_array(root, "history_operation");
    mt_xmp_set_int(root, "xmp_version", items->len > 0 ? 1 : MT_XMP_VERSION);
    if (!mt_sidecar_has_history(root))
        mt_xmp_set_int(root, "auto_presets_applied", 0);
}

GBytes *mt_sidecar_annotate(GBytes *sidecar, const mt_metadata *file,
                            const mt_annotation_change *change, GError **error)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, error);
    if (!document)
        return NULL;
    xmlNode *root = mt_xmp_root(document);
    mt_annotations_adopt(root, file);
    int rating;
    read_rating(root, &rating);
    /* Without a rating, darktable would give the photo a star. */
    if (!write_rating(root, change->sets_rating ? change->rating : rating, error))
        return NULL;
    if (change->add_labels || change->remove_labels) {
        mt_label labels;
        read_labels(root, &labels);
        write_labels(root,
                     ((labels & ~change->remove_labels) | change->add_labels) & MT_ALL_LABELS);
    }
    for (const text_field *field = text_fields; field->property; field++) {
        const char *text = G_STRUCT_MEMBER(const char *, change, field->to_write);
        if (text)
            write_text(root, field, text);
    }
    if (change->add_keywords || change->remove_keywords)
        mt_keywords_change(root, change->remove_keywords, change->add_keywords);
    declare_version(root);
    return mt_xml_write(document);
}
