#include "edit/properties.h"

gboolean mt_property_is_syntax(const xmlNode *node)
{
    return node->ns &&
           (xmlStrEqual(node->ns->href, BAD_CAST "http://www.w3.org/1999/02/22-rdf-syntax-ns#") ||
            xmlStrEqual(node->ns->href, XML_XML_NAMESPACE));
}

GPtrArray *mt_property_parts(const xmlNode *holder)
{
    GPtrArray *parts = g_ptr_array_new();
    if (!holder || holder->type != XML_ELEMENT_NODE)
        return parts;
    for (xmlAttr *attribute = holder->properties; attribute; attribute = attribute->next)
        g_ptr_array_add(parts, attribute);
    for (xmlNode *child = holder->children; child; child = child->next)
        if (child->type == XML_ELEMENT_NODE)
            g_ptr_array_add(parts, child);
    return parts;
}

xmlNode *mt_property_find(const xmlNode *holder, const char *name)
{
    g_autoptr(GPtrArray) parts = mt_property_parts(holder);
    xmlNode *found = NULL;
    for (guint i = 0; i < parts->len && !found; i++) {
        xmlNode *part = parts->pdata[i];
        if (mt_property_is_syntax(part))
            found = mt_property_is(part, "Description") ? mt_property_find(part, name) : NULL;
        else if (mt_property_is(part, name))
            found = part;
    }
    return found;
}

GPtrArray *mt_property_items(const xmlNode *array)
{
    GPtrArray *items = g_ptr_array_new();
    xmlNode *list = xmlFirstElementChild((xmlNode *)array);
    for (xmlNode *item = xmlFirstElementChild(list); item; item = xmlNextElementSibling(item))
        g_ptr_array_add(items, item);
    return items;
}

void mt_property_remove(xmlNode *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}
