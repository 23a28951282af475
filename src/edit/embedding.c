#include "edit/embedding.h"

#include <string.h>

#include "edit/xmp.h"
#include "imageio/metadata.h"

/* A packet that is being gathered from others. Of two properties with one name, the first stays. */
typedef struct {
    xmlDoc *document;
    GHashTable *names;
    gboolean omits_location;
} collection;

static gboolean is_in(const xmlNode *node, const char *part_of_space)
{
    return node->ns && node->ns->href && strstr((const char *)node->ns->href, part_of_space);
}

/* Other programs' develop settings would be applied again, and the rest is about the old pixels. */
static gboolean describes_shot(const xmlNode *property)
{
    static const char *const spaces[] = {"urn:metol:",
                                         "/camera-raw",
                                         "ns.adobe.com/tiff/",
                                         "ns.adobe.com/xmp/note/",
                                         "/hdr-gain-map/",
                                         "ns.google.com/photos/1.0/container",
                                         "ns.google.com/photos/1.0/camera",
                                         "ns.google.com/photos/1.0/depthmap",
                                         "ns.google.com/photos/1.0/image"};
    static const char *const names[] = {"PixelXDimension", "PixelYDimension", "ColorSpace",
                                        "ICCProfile",      "ColorMode",       "Thumbnails",
                                        "format",          "NativeDigest",    NULL};
    const char *name = (const char *)property->name;
    if (is_in(property, "darktable.sf.net"))
        return g_str_equal(name, "colorlabels");
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (is_in(property, spaces[i]))
            return FALSE;
    return !g_strv_contains(names, name);
}

static void remove_node(xmlNode *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

/* A node's attributes and then its children, but for RDF's own attributes. */
static GPtrArray *properties_of(const xmlNode *holder)
{
    GPtrArray *properties = g_ptr_array_new();
    for (xmlAttr *attribute = holder->properties; attribute; attribute = attribute->next)
        if (attribute->ns && !is_in((xmlNode *)attribute, "rdf-syntax-ns"))
            g_ptr_array_add(properties, attribute);
    for (xmlNode *child = xmlFirstElementChild((xmlNode *)holder); child;
         child = xmlNextElementSibling(child))
        if (child->ns)
            g_ptr_array_add(properties, child);
    return properties;
}

static void remove_locations(const xmlNode *holder)
{
    g_autoptr(GPtrArray) properties = properties_of(holder);
    for (guint i = 0; i < properties->len; i++) {
        xmlNode *property = properties->pdata[i];
        if (mt_names_location((const char *)property->name))
            remove_node(property);
        else if (property->type == XML_ELEMENT_NODE)
            remove_locations(property);
    }
}

/* Returns whether any property is left. */
static gboolean prune(const collection *c, const xmlNode *description)
{
    if (c->omits_location)
        remove_locations(description);
    gboolean is_left = FALSE;
    g_autoptr(GPtrArray) properties = properties_of(description);
    for (guint i = 0; i < properties->len; i++) {
        xmlNode *property = properties->pdata[i];
        if (describes_shot(property) &&
            g_hash_table_add(c->names, g_strdup_printf("%s%s", property->ns->href, property->name)))
            is_left = TRUE;
        else
            remove_node(property);
    }
    return is_left;
}

/* A packet that does not parse adds nothing. Without `is_pruned`, all of it is taken. */
static void collect(const collection *c, GBytes *packet, gboolean is_pruned)
{
    g_autoptr(xmlDoc) source = packet ? mt_xmp_parse(packet, NULL) : NULL;
    for (xmlNode *description = source ? xmlFirstElementChild(mt_xmp_root(source)) : NULL;
         description; description = xmlNextElementSibling(description)) {
        if (is_pruned && !prune(c, description))
            continue;
        xmlUnsetProp(description, BAD_CAST "about");
        xmlSetNsProp(description, description->ns, BAD_CAST "about", BAD_CAST "");
        xmlAddChild(mt_xmp_root(c->document), xmlDocCopyNode(description, c->document, TRUE));
    }
}

/* NULL if it has no property. */
static GBytes *write_packet(xmlDoc *document)
{
    if (!mt_xmp_root(document)->children)
        return NULL;
    xmlBuffer *text = xmlBufferCreate();
    xmlBufferCCat(text, "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n");
    xmlNodeDump(text, document, xmlDocGetRootElement(document), 0, FALSE);
    xmlBufferCCat(text, "\n<?xpacket end=\"w\"?>");
    GBytes *packet = g_bytes_new(xmlBufferContent(text), xmlBufferLength(text));
    xmlBufferFree(text);
    return packet;
}

static void write_xmp(mt_blocks *blocks, const mt_exif *exif, GBytes *sidecar, mt_omit omit)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const collection c = {document, names, (omit & MT_OMIT_LOCATION) != 0};
    remove_node(mt_xmp_root(document)->children);
    if (!(omit & MT_OMIT_DESCRIPTIONS)) {
        g_autoptr(GBytes) own = exif ? mt_carry_xmp(exif) : NULL;
        g_autoptr(GBytes) records = exif ? mt_carry_iptc_as_xmp(exif) : NULL;
        collect(&c, sidecar, TRUE);
        collect(&c, own, TRUE);
        collect(&c, records, TRUE);
    }
    blocks->descriptions = write_packet(document);
    collect(&c, blocks->edit, FALSE);
    blocks->xmp = write_packet(document);
}

gboolean mt_blocks_init(mt_blocks *blocks, const mt_photo *photo, const mt_edit *edit,
                        mt_destination destination, mt_omit omit, GError **error)
{
    /* Only the edit's last state, without the steps that led to it. A sidecar cannot be bare. */
    if (edit && !edit->is_bare && !(omit & MT_OMIT_EDIT) &&
        !(blocks->edit = mt_sidecar_compose(edit, NULL, error)))
        return FALSE;
    const mt_exif *exif = photo->metadata ? photo->metadata->exif : NULL;
    write_xmp(blocks, exif, edit ? edit->packet : NULL, omit);

    destination.descriptions = blocks->descriptions;
    destination.omits_location = (omit & MT_OMIT_LOCATION) != 0;
    if (exif && !(omit & MT_OMIT_EXIF))
        blocks->exif = mt_carry_exif(exif, &destination);
    if (exif && !(omit & MT_OMIT_DESCRIPTIONS))
        blocks->iptc = mt_carry_iptc(exif, destination.omits_location);
    return TRUE;
}

void mt_blocks_clear(mt_blocks *blocks)
{
    GBytes **all[] = {&blocks->exif, &blocks->iptc, &blocks->xmp, &blocks->descriptions,
                      &blocks->edit};
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        g_clear_pointer(all[i], g_bytes_unref);
}
