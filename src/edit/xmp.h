/* XMP packets. A property may be an attribute or an element, on a node or in an rdf:Description
 * within it; these functions see no difference. Names are darktable's, or begin with "metol:",
 * "xmp:", "xmpMM:", "photoshop:", "dc:" or "lr:". */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Any XML without a DTD. */
xmlDoc *mt_xml_parse(GBytes *text, GError **error);
/* Indented, in UTF-8. */
GBytes *mt_xml_write(xmlDoc *document);
/* A node's text without surrounding space. Free with g_free. */
char *mt_xml_text(const xmlNode *node);

/* An empty packet for NULL. */
xmlDoc *mt_xmp_parse(GBytes *text, GError **error);
/* The rdf:RDF element, which holds the top-level properties. */
xmlNode *mt_xmp_root(const xmlDoc *document);

/* A property's text, or NULL. Free with g_free. */
char *mt_xmp_text(const xmlNode *holder, const char *name);
/* Leaves `value` as it is if the property is absent. */
gboolean mt_xmp_int(const xmlNode *holder, const char *name, int *value, GError **error);
/* The rdf:li elements of an array; empty if it is absent. */
GPtrArray *mt_xmp_array(const xmlNode *holder, const char *name);

/* The texts of an array, or a lone value as one; of languages, only the default. NULL if the
 * property is absent. Free with g_strfreev. */
char **mt_xmp_texts(const xmlNode *holder, const char *name);

typedef enum {
    MT_XMP_PLAIN,
    MT_XMP_SEQUENCE,
    MT_XMP_BAG,
    MT_XMP_LANGUAGES,
} mt_xmp_form;

/* In place of the property. Characters that XML cannot hold are left out. */
void mt_xmp_set_texts(xmlNode *holder, const char *name, mt_xmp_form form,
                      const char *const *texts);
void mt_xmp_set(xmlNode *holder, const char *name, const char *text);
void mt_xmp_set_int(xmlNode *holder, const char *name, int value);
void mt_xmp_remove(xmlNode *holder, const char *name);
/* The rdf:Seq of an array, which is made if it is absent. */
xmlNode *mt_xmp_list(xmlNode *holder, const char *name);
/* A new rdf:li in a list: before `next`, or last if that is NULL. */
xmlNode *mt_xmp_add_item(xmlNode *list, xmlNode *next);
