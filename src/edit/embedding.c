#include "edit/embedding.h"

#include <string.h>

#include "edit/keywords.h"
#include "edit/privacy.h"
#include "imageio/carried_names.h"
#include "imageio/metadata.h"
#include "metol/photo.h"

/* ---- What stays ---- */

static gboolean is_carried(const xmlNode *node, unsigned omit)
{
    static const char *const syntax[] = {"Description", "Bag",  "Seq",      "Alt", "li",
                                         "parseType",   "lang", "resource", NULL};
    if (mt_property_is_syntax(node))
        return g_strv_contains(syntax, (const char *)node->name);
    return node->ns && mt_is_carried((const char *)node->ns->href, (const char *)node->name, omit);
}

static void remove_comments(const xmlNode *element)
{
    for (xmlNode *child = element->children, *next; child; child = next) {
        next = child->next;
        if (child->type == XML_COMMENT_NODE || child->type == XML_PI_NODE)
            mt_property_remove(child);
    }
}

/* Returns whether a value is left in the node. */
static gboolean prune(const xmlNode *node, unsigned omit)
{
    if (node->type != XML_ELEMENT_NODE)
        return !mt_property_is_syntax(node) || mt_property_is(node, "resource");
    remove_comments(node);
    gboolean is_left = node->children && !xmlFirstElementChild((xmlNode *)node);
    g_autoptr(GPtrArray) parts = mt_property_parts(node);
    for (guint i = 0; i < parts->len; i++) {
        xmlNode *part = parts->pdata[i];
        const gboolean stays = is_carried(part, omit);
        if (stays && prune(part, omit))
            is_left = TRUE;
        else if (!stays || part->type == XML_ELEMENT_NODE)
            mt_property_remove(part);
    }
    return is_left;
}

static void remove_private(xmlNode *root, const mt_edit *edit, mt_omit omit)
{
    g_auto(mt_privacy) privacy =
        edit && root->children ? mt_privacy_read(edit->context) : (mt_privacy){0};
    mt_keywords_prune(root, privacy.tags, (omit & MT_OMIT_LOCATION) != 0);
    for (char **key = privacy.properties; key && *key; key++)
        if (g_str_has_prefix(*key, "Xmp."))
            mt_property_remove(mt_property_find(root, strrchr(*key, '.') + 1));
}

/* ---- Gathering ---- */

/* Of two properties with one name, the first stays, even if it is empty. `names` has those so far.
 */
static void remove_repeats(const xmlNode *description, GHashTable *names)
{
    g_autoptr(GPtrArray) parts = mt_property_parts(description);
    for (guint i = 0; i < parts->len; i++) {
        xmlNode *part = parts->pdata[i];
        if (part->ns && !mt_property_is_syntax(part) &&
            !g_hash_table_add(names, g_strdup_printf("%s%s", part->ns->href, part->name)))
            mt_property_remove(part);
    }
}

/* Adds a packet's properties to `root`: without `names` all, else the new ones that are carried. A
 * packet that does not parse adds nothing. */
static void gather(xmlNode *root, GBytes *packet, GHashTable *names, unsigned omit)
{
    g_autoptr(xmlDoc) source = packet ? mt_xmp_parse(packet, NULL) : NULL;
    for (xmlNode *description = source ? xmlFirstElementChild(mt_xmp_root(source)) : NULL;
         description; description = xmlNextElementSibling(description)) {
        if (names)
            remove_repeats(description, names);
        if (!names || (mt_property_is_syntax(description) && prune(description, omit)))
            xmlAddChild(root, xmlDocCopyNode(description, root->doc, TRUE));
    }
}

/* The sidecar's properties, then the file's, of which those in `outdated` are passed over. */
static void gather_descriptions(xmlNode *root, GBytes *sidecar, const mt_exif *exif,
                                unsigned outdated)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GBytes) own = mt_carry_xmp(exif);
    g_autoptr(GBytes) records = mt_carry_iptc_as_xmp(exif);
    gather(root, sidecar, names, 0);
    gather(root, own, names, outdated);
    gather(root, records, names, outdated);
}

/* NULL if it has no property. */
static GBytes *write_packet(const xmlNode *root)
{
    if (!root->children)
        return NULL;
    for (xmlNode *description = root->children; description; description = description->next)
        xmlSetNsProp(description, description->ns, BAD_CAST "about", BAD_CAST "");
    xmlBuffer *text = xmlBufferCreate();
    xmlBufferCCat(text, "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n");
    xmlNodeDump(text, root->doc, xmlDocGetRootElement(root->doc), 0, FALSE);
    xmlBufferCCat(text, "\n<?xpacket end=\"w\"?>");
    GBytes *packet = g_bytes_new(xmlBufferContent(text), xmlBufferLength(text));
    xmlBufferFree(text);
    return packet;
}

/* ---- The blocks ---- */

/* darktable repeats the camera's time in every sidecar, without its zone. That corrects nothing. */
static gboolean read_correction(mt_shot_time *time, GBytes *sidecar, GDateTime *cameras)
{
    if (!mt_shot_time_read(time, sidecar))
        return FALSE;
    g_autoptr(GDateTime) corrected = mt_shot_time_as_utc(time);
    return !cameras || !g_date_time_equal(cameras, corrected);
}

gboolean mt_blocks_init(mt_blocks *blocks, const mt_photo *photo, const mt_edit *edit,
                        const mt_framing *framing, gboolean is_srgb, mt_omit omit, GError **error)
{
    /* Only the edit's last state, without the steps that led to it. A sidecar cannot be bare. */
    if (edit && !edit->is_bare && !(omit & MT_OMIT_EDIT) &&
        !(blocks->edit = mt_sidecar_compose(edit, NULL, error)))
        return FALSE;

    const mt_metadata *metadata = photo->metadata;
    GBytes *sidecar = edit ? edit->packet : NULL;
    mt_shot_time time;
    const gboolean is_corrected = metadata && read_correction(&time, sidecar, metadata->info.taken);
    const unsigned outdated = is_corrected ? MT_OMIT_TIME : 0;

    g_autoptr(xmlDoc) document = mt_xmp_parse(NULL, NULL);
    xmlNode *root = mt_xmp_root(document);
    mt_property_remove(root->children);
    if (metadata)
        gather_descriptions(root, sidecar, metadata->exif, outdated);
    remove_private(root, edit, omit);
    mt_regions_follow(root, framing);
    prune(root, omit);

    g_autoptr(GBytes) descriptions = write_packet(root);
    const mt_destination destination = {.width = (int)framing->export_size.x,
                                        .height = (int)framing->export_size.y,
                                        .resolution = framing->resolution,
                                        .is_srgb = is_srgb,
                                        .omit = omit | outdated,
                                        .descriptions = descriptions,
                                        .time = is_corrected ? &time : NULL};
    if (metadata && !(omit & MT_OMIT_EXIF))
        blocks->exif = mt_carry_exif(metadata->exif, &destination);
    if (omit & MT_OMIT_DESCRIPTIONS) {
        xmlNodeSetContent(root, NULL); /* Exif has got the position from it */
    } else if (descriptions) {
        blocks->descriptions = g_bytes_ref(descriptions);
        blocks->iptc = metadata ? mt_carry_iptc(metadata->exif, &destination) : NULL;
    }
    gather(root, blocks->edit, NULL, 0);
    blocks->xmp = write_packet(root);
    return TRUE;
}

void mt_blocks_clear(mt_blocks *blocks)
{
    GBytes **all[] = {&blocks->exif, &blocks->iptc, &blocks->xmp, &blocks->descriptions,
                      &blocks->edit};
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        g_clear_pointer(all[i], g_bytes_unref);
}
