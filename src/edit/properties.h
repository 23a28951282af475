/* XMP properties of any namespace, as attributes or as elements. */
#pragma once

#include "edit/xmp.h"

static inline gboolean mt_property_is(const xmlNode *node, const char *name)
{
    return xmlStrEqual(node->name, BAD_CAST name);
}

/* Whether a node is RDF's own syntax, such as a list or its item. */
gboolean mt_property_is_syntax(const xmlNode *node);
/* A node's attributes and then its elements. */
GPtrArray *mt_property_parts(const xmlNode *holder);
/* The first property or field of a holder that has this local name, or NULL. The holder may be
 * NULL. */
xmlNode *mt_property_find(const xmlNode *holder, const char *name);
/* The rdf:li elements of an array, which may be NULL. */
GPtrArray *mt_property_items(const xmlNode *array);
/* `node` may be NULL. */
void mt_property_remove(xmlNode *node);
