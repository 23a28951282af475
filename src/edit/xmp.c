#include "edit/xmp.h"

#include <libxml/parser.h>

#include "common/error.h"

#define RDF_NS "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

static gboolean is_named(const xmlNode *node, const char *space, const char *name)
{
    return node->type == XML_ELEMENT_NODE && node->ns &&
           xmlStrEqual(node->ns->href, BAD_CAST space) && xmlStrEqual(node->name, BAD_CAST name);
}

const xmlNode *mt_xmp_root(const xmlDoc *document)
{
    const xmlNode *top = xmlDocGetRootElement(document);
    for (const xmlNode *child = top->children; child; child = child->next)
        if (is_named(child, RDF_NS, "RDF"))
            return child;
    return is_named(top, RDF_NS, "RDF") ? top : NULL;
}

xmlDoc *mt_xmp_parse(const char *text, gsize size, GError **error)
{
    xmlInitParser();
    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();
    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, text, (int)size, NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (!document) {
        const xmlError *cause = xmlCtxtGetLastError(parser);
        g_autofree char *reason =
            g_strdup(cause && cause->message ? cause->message : "it is empty");
        mt_set_error(error, MT_ERROR_INPUT, "damaged, or not XML (line %d: %s)",
                     cause ? cause->line : 1, g_strdelimit(reason, "\n", '\0'));
        return NULL;
    }
    /* XMP has no DTD, and so no entities that could expand without limit. */
    if (document->intSubset || !mt_xmp_root(document)) {
        mt_set_error(error, MT_ERROR_INPUT, "XML, but not XMP");
        return NULL;
    }
    return g_steal_pointer(&document);
}

/* The attribute or element. */
static const xmlNode *find_property(const xmlNode *holder, const char *name)
{
    const xmlNode *found = (xmlNode *)xmlHasNsProp(holder, BAD_CAST name, BAD_CAST MT_DARKTABLE_NS);
    for (const xmlNode *child = holder->children; child && !found; child = child->next) {
        if (is_named(child, MT_DARKTABLE_NS, name))
            found = child;
        else if (is_named(child, RDF_NS, "Description"))
            found = find_property(child, name);
    }
    return found;
}

char *mt_xmp_text(const xmlNode *holder, const char *name)
{
    const xmlNode *property = find_property(holder, name);
    xmlChar *content = property ? xmlNodeGetContent(property) : NULL;
    if (!content)
        return NULL;
    char *text = g_strdup(g_strstrip((char *)content));
    xmlFree(content);
    return text;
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
    const xmlNode *property = find_property(holder, name);
    for (const xmlNode *list = property ? property->children : NULL; list; list = list->next)
        if (is_named(list, RDF_NS, "Seq") || is_named(list, RDF_NS, "Bag"))
            for (xmlNode *item = list->children; item; item = item->next)
                if (is_named(item, RDF_NS, "li"))
                    g_ptr_array_add(items, item);
    return items;
}
