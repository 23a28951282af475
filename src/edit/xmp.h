/* XMP packets. A property may be an attribute or an element, on a node or in an rdf:Description
 * within it; these functions see no difference. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

#define MT_DARKTABLE_NS "http://darktable.sf.net/"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

xmlDoc *mt_xmp_parse(const char *text, gsize size, GError **error);
/* The rdf:RDF element, which holds the top-level properties. */
const xmlNode *mt_xmp_root(const xmlDoc *document);

/* A darktable property's text without surrounding space, or NULL. Free with g_free. */
char *mt_xmp_text(const xmlNode *holder, const char *name);
/* Leaves `value` as it is if the property is absent. */
gboolean mt_xmp_int(const xmlNode *holder, const char *name, int *value, GError **error);
/* The rdf:li elements of a darktable array; empty if it is absent. */
GPtrArray *mt_xmp_array(const xmlNode *holder, const char *name);
