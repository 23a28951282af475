#include "edit/xmp.h"

#include <libxml/chvalid.h>
#include <libxml/parser.h>
#include <string.h>

#include "metol/error.h"

#define RDF_NS "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

typedef struct {
    const char *prefix, *space, *local;
} qualified_name;

static qualified_name qualify(const char *name)
{
    static const qualified_name others[] = {
        {"metol", "urn:metol:sidecar/"},
        {"xmp", "http://ns.adobe.com/xap/1.0/"},
        {"xmpMM", "http://ns.adobe.com/xap/1.0/mm/"},
        {"photoshop", "http://ns.adobe.com/photoshop/1.0/"},
        {"dc", "http://purl.org/dc/elements/1.1/"},
        {"lr", "http://ns.adobe.com/lightroom/1.0/"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        const gsize length = strlen(others[i].prefix);
        if (g_str_has_prefix(name, others[i].prefix) && name[length] == ':')
            return (qualified_name){others[i].prefix, others[i].space, name + length + 1};
    }
    return (qualified_name){"darktable", "http://darktable.sf.net/", name};
}

static gboolean is_named(const xmlNode *node, const char *space, const char *name)
{
    return node->type == XML_ELEMENT_NODE && node->ns &&
           xmlStrEqual(node->ns->href, BAD_CAST space) && xmlStrEqual(node->name, BAD_CAST name);
}

static xmlNode *rdf_child(const xmlNode *parent, const char *name)
{
    xmlNode *child = parent->children;
    while (child && !is_named(child, RDF_NS, name))
        child = child->next;
    return child;
}

/* ---- Parsing ---- */

xmlDoc *mt_xml_parse(GBytes *text, GError **error)
{
    xmlInitParser();
    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();
    g_autoptr(xmlDoc) document = xmlCtxtReadMemory(
        parser, g_bytes_get_data(text, NULL), (int)g_bytes_get_size(text), NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NOBLANKS);
    if (!document) {
        const xmlError *cause = xmlCtxtGetLastError(parser);
        g_autofree char *reason =
            g_strdup(cause && cause->message ? cause->message : "it is empty");
        mt_set_error(error, MT_ERROR_INPUT, "damaged, or not XML (line %d: %s)",
                     cause ? cause->line : 1, g_strdelimit(reason, "\n", '\0'));
        return NULL;
    }
    /* Without a DTD there are no entities that could expand without limit. */
    if (document->intSubset) {
        mt_set_error(error, MT_ERROR_INPUT, "XML with a DOCTYPE, which no edit has");
        return NULL;
    }
    return g_steal_pointer(&document);
}

GBytes *mt_xml_write(xmlDoc *document)
{
    xmlChar *text;
    int size;
    xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", TRUE);
    return g_bytes_new_with_free_func(text, size, xmlFree, text);
}

char *mt_xml_text(const xmlNode *node)
{
    xmlChar *content = xmlNodeGetContent(node);
    char *text = g_strdup(content ? g_strstrip((char *)content) : "");
    xmlFree(content);
    return text;
}

xmlNode *mt_xmp_root(const xmlDoc *document)
{
    xmlNode *top = xmlDocGetRootElement(document);
    return is_named(top, RDF_NS, "RDF") ? top : rdf_child(top, "RDF");
}

/* libxml2 leaves an undeclared prefix in the name. Such a property of ours would be passed over in
 * silence. Returns the first one's name, or NULL. */
static const char *find_undeclared(const xmlNode *node)
{
    const char *found = NULL;
    for (; node && !found; node = node->next) {
        if (node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE)
            continue;
        const char *name = (const char *)node->name;
        if (g_str_has_prefix(name, "darktable:") || qualify(name).local != name)
            return name;
        if (node->type == XML_ELEMENT_NODE)
            found = find_undeclared((const xmlNode *)node->properties);
        found = found ? found : find_undeclared(node->children);
    }
    return found;
}

xmlDoc *mt_xmp_parse(GBytes *text, GError **error)
{
    static const char empty[] = "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='" RDF_NS
                                "'><rdf:Description rdf:about=''/></rdf:RDF></x:xmpmeta>";
    g_autoptr(GBytes) packet = text ? g_bytes_ref(text) : g_bytes_new(empty, strlen(empty));
    g_autoptr(xmlDoc) document = mt_xml_parse(packet, error);
    if (document && !mt_xmp_root(document)) {
        mt_set_error(error, MT_ERROR_INPUT, "XML, but not XMP");
        return NULL;
    }
    const char *undeclared = document ? find_undeclared(xmlDocGetRootElement(document)) : NULL;
    if (undeclared) {
        mt_set_error(error, MT_ERROR_INPUT, "damaged XMP: the prefix of %.60s is not declared",
                     undeclared);
        return NULL;
    }
    return g_steal_pointer(&document);
}

/* ---- Reading ---- */

/* The attribute or element. */
static xmlNode *find_property(const xmlNode *holder, const char *name)
{
    const qualified_name q = qualify(name);
    xmlNode *found = (xmlNode *)xmlHasNsProp(holder, BAD_CAST q.local, BAD_CAST q.space);
    for (xmlNode *child = holder->children; child && !found; child = child->next) {
        if (is_named(child, q.space, q.local))
            found = child;
        else if (is_named(child, RDF_NS, "Description"))
            found = find_property(child, name);
    }
    return found;
}

static xmlNode *find_list(const xmlNode *holder, const char *name)
{
    const xmlNode *property = find_property(holder, name);
    xmlNode *sequence = property ? rdf_child(property, "Seq") : NULL;
    return property && !sequence ? rdf_child(property, "Bag") : sequence;
}

char *mt_xmp_text(const xmlNode *holder, const char *name)
{
    const xmlNode *property = find_property(holder, name);
    return property ? mt_xml_text(property) : NULL;
}

gboolean mt_xmp_int(const xmlNode *holder, const char *name, int *value, GError **error)
{
    g_autofree char *text = mt_xmp_text(holder, name);
    gint64 number = *value;
    if (text && !g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &number, NULL))
        return mt_fail(error, MT_ERROR_INPUT, "%s is '%.40s', not a whole number", name, text);
    *value = (int)number;
    return TRUE;
}

GPtrArray *mt_xmp_array(const xmlNode *holder, const char *name)
{
    GPtrArray *items = g_ptr_array_new();
    const xmlNode *list = find_list(holder, name);
    for (xmlNode *item = list ? list->children : NULL; item; item = item->next)
        if (is_named(item, RDF_NS, "li"))
            g_ptr_array_add(items, item);
    return items;
}

static const xmlNode *default_language(const xmlNode *alternatives)
{
    for (const xmlNode *item = alternatives->children; item; item = item->next) {
        const xmlAttr *language = xmlHasNsProp(item, BAD_CAST "lang", XML_XML_NAMESPACE);
        if (language && language->children &&
            xmlStrEqual(language->children->content, BAD_CAST "x-default"))
            return item;
    }
    return rdf_child(alternatives, "li");
}

char **mt_xmp_texts(const xmlNode *holder, const char *name)
{
    const xmlNode *property = find_property(holder, name);
    if (!property)
        return NULL;
    g_autoptr(GPtrArray) items = mt_xmp_array(holder, name);
    const xmlNode *alternatives = rdf_child(property, "Alt");
    const xmlNode *lone = alternatives ? default_language(alternatives) : property;
    if (lone && !find_list(holder, name))
        g_ptr_array_add(items, (xmlNode *)lone);
    char **texts = g_new0(char *, items->len + 1);
    for (guint i = 0; i < items->len; i++)
        texts[i] = mt_xml_text(items->pdata[i]);
    return texts;
}

/* ---- Changing ---- */

/* The namespace as `node` sees it. A new one is declared under a prefix that is still free. */
static xmlNs *namespace_at(xmlNode *node, const char *space, const char *prefix)
{
    xmlNs *found = xmlSearchNsByHref(node->doc, node, BAD_CAST space);
    if (found && found->prefix)
        return found;
    g_autoptr(GString) unused = g_string_new(prefix);
    while (xmlSearchNs(node->doc, node, BAD_CAST unused->str))
        g_string_append_c(unused, '_');
    return xmlNewNs(node, BAD_CAST space, BAD_CAST unused->str);
}

static xmlNode *add_rdf_child(xmlNode *parent, const char *name)
{
    return xmlNewChild(parent, namespace_at(parent, RDF_NS, "rdf"), BAD_CAST name, NULL);
}

/* The element that takes a holder's new properties. */
static xmlNode *container_of(xmlNode *holder)
{
    xmlNode *description = rdf_child(holder, "Description");
    if (!description && is_named(holder, RDF_NS, "RDF"))
        return add_rdf_child(holder, "Description");
    return description ? description : holder;
}

void mt_xmp_remove(xmlNode *holder, const char *name)
{
    for (xmlNode *property; (property = find_property(holder, name));) {
        xmlUnlinkNode(property);
        xmlFreeNode(property);
    }
}

void mt_xmp_set(xmlNode *holder, const char *name, const char *text)
{
    const qualified_name q = qualify(name);
    const xmlNode *old = find_property(holder, name);
    xmlNode *container = old ? old->parent : container_of(holder);
    if (old && old->type != XML_ATTRIBUTE_NODE)
        mt_xmp_remove(holder, name);
    xmlNs *space = namespace_at(container, q.space, q.prefix);
    /* RDF allows such a struct no attributes. */
    if (xmlHasNsProp(container, BAD_CAST "parseType", BAD_CAST RDF_NS)) {
        mt_xmp_remove(holder, name);
        xmlNewTextChild(container, space, BAD_CAST q.local, BAD_CAST text);
    } else {
        xmlSetNsProp(container, space, BAD_CAST q.local, BAD_CAST text);
    }
}

void mt_xmp_set_int(xmlNode *holder, const char *name, int value)
{
    g_autofree char *text = g_strdup_printf("%d", value);
    mt_xmp_set(holder, name, text);
}

static xmlNode *new_list(xmlNode *holder, const char *name, const char *kind)
{
    const qualified_name q = qualify(name);
    mt_xmp_remove(holder, name);
    xmlNode *container = container_of(holder);
    return add_rdf_child(
        xmlNewChild(container, namespace_at(container, q.space, q.prefix), BAD_CAST q.local, NULL),
        kind);
}

xmlNode *mt_xmp_list(xmlNode *holder, const char *name)
{
    xmlNode *list = find_list(holder, name);
    return list ? list : new_list(holder, name, "Seq");
}

xmlNode *mt_xmp_add_item(xmlNode *list, xmlNode *next)
{
    xmlNode *item = add_rdf_child(list, "li");
    return next ? xmlAddPrevSibling(next, item) : item;
}

static char *fit_for_xml(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *kept = g_string_new(NULL);
    for (const char *c = valid; *c; c = g_utf8_next_char(c))
        if (xmlIsCharQ(g_utf8_get_char(c)))
            g_string_append_unichar(kept, g_utf8_get_char(c));
    return g_string_free(kept, FALSE);
}

void mt_xmp_set_texts(xmlNode *holder, const char *name, mt_xmp_form form, const char *const *texts)
{
    static const char *const kinds[] = {
        [MT_XMP_SEQUENCE] = "Seq", [MT_XMP_BAG] = "Bag", [MT_XMP_LANGUAGES] = "Alt"};
    xmlNode *list = kinds[form] ? new_list(holder, name, kinds[form]) : NULL;
    for (; *texts; texts++) {
        g_autofree char *text = fit_for_xml(*texts);
        xmlNode *item = list ? mt_xmp_add_item(list, NULL) : NULL;
        if (item)
            xmlNodeAddContent(item, BAD_CAST text);
        else
            mt_xmp_set(holder, name, text);
        if (form == MT_XMP_LANGUAGES)
            xmlNodeSetLang(item, BAD_CAST "x-default");
    }
}
