/* Catalogues keep each keyword twice: as a path, "places|France|Brest", and as the words of that
 * path in the flat list dc:subject. */
#include "edit/keywords.h"

#include <stdlib.h>
#include <string.h>

#include "imageio/carried_names.h"

#define PATHS "lr:hierarchicalSubject"
#define WORDS "dc:subject"

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* ---- Reading and changing ---- */

/* Adds the keywords between a text's commas, without spaces around their levels or empty ones. */
static void add_keywords(GHashTable *paths, const char *const *texts)
{
    for (; texts && *texts; texts++) {
        g_auto(GStrv) keywords = g_strsplit(*texts, ",", -1);
        for (char **keyword = keywords; *keyword; keyword++) {
            g_auto(GStrv) words = g_strsplit(*keyword, "|", -1);
            g_autoptr(GString) path = g_string_new(NULL);
            for (char **word = words; *word; word++)
                if (*g_strstrip(*word))
                    g_string_append(g_string_append(path, path->len ? "|" : ""), *word);
            if (path->len > 0)
                g_hash_table_add(paths, g_strdup(path->str));
        }
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The texts stay the set's. Free with g_free. */
static const char **sorted(GHashTable *set)
{
    guint count;
    void **texts = g_hash_table_get_keys_as_array(set, &count);
    qsort(texts, count, sizeof *texts, by_text);
    return (const char **)texts;
}

static GHashTable *words_of(GHashTable *paths)
{
    GHashTable *words = new_set();
    GHashTableIter each;
    g_hash_table_iter_init(&each, paths);
    for (void *path; g_hash_table_iter_next(&each, &path, NULL);) {
        g_auto(GStrv) levels = g_strsplit(path, "|", -1);
        add_keywords(words, (const char *const *)levels);
    }
    return words;
}

static gboolean is_in(void *text, void *unused G_GNUC_UNUSED, void *set)
{
    return g_hash_table_contains(set, text);
}

static gboolean is_internal(void *path, void *unused G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return g_str_has_prefix(path, "darktable|");
}

/* A word that is in no path is a keyword of its own. NULL if neither list exists. */
static GHashTable *all_keywords(const xmlNode *root)
{
    g_auto(GStrv) listed = mt_xmp_texts(root, PATHS), flat = mt_xmp_texts(root, WORDS);
    if (!listed && !flat)
        return NULL;
    g_autoptr(GHashTable) paths = new_set();
    add_keywords(paths, (const char *const *)listed);
    g_autoptr(GHashTable) words = words_of(paths);
    GHashTable *all = new_set();
    add_keywords(all, (const char *const *)flat);
    g_hash_table_foreach_remove(all, is_in, words);
    add_keywords(all, (const char *const *)listed);
    return all;
}

char **mt_keywords_read(const xmlNode *root)
{
    g_autoptr(GHashTable) keywords = all_keywords(root);
    if (!keywords)
        return NULL;
    g_hash_table_foreach_remove(keywords, is_internal, NULL);
    g_autofree const char **texts = sorted(keywords);
    return g_strdupv((char **)texts);
}

void mt_keywords_change(xmlNode *root, const char *const *removed, const char *const *added)
{
    g_autoptr(GHashTable) keywords = all_keywords(root), going = new_set();
    if (!keywords)
        keywords = new_set();
    add_keywords(going, removed);
    g_hash_table_foreach_remove(keywords, is_in, going);
    add_keywords(keywords, added);
    g_autoptr(GHashTable) words = words_of(keywords);
    g_autofree const char **paths = sorted(keywords), **flat = sorted(words);
    mt_xmp_set_texts(root, WORDS, MT_XMP_BAG, flat);
    mt_xmp_set_texts(root, PATHS, MT_XMP_BAG, paths);
}

/* ---- Leaving some out. A word goes if only paths that go have it. ---- */

typedef struct {
    gboolean omits_location;
    GHashTable *private;         /* paths, with bars */
    GHashTable *places;          /* the values of the properties that name one */
    GHashTable *withheld, *kept; /* the words of the paths so far */
} vocabulary;

static char *folded_text(const xmlNode *node)
{
    g_autofree char *text = mt_xml_text(node);
    return g_utf8_casefold(text, -1);
}

static void gather_places(GHashTable *places, const xmlNode *holder, gboolean is_in_place)
{
    g_autoptr(GPtrArray) parts = mt_property_parts(holder);
    if (is_in_place && !xmlFirstElementChild((xmlNode *)holder))
        g_hash_table_add(places, folded_text(holder));
    for (guint i = 0; i < parts->len; i++) {
        const xmlNode *part = parts->pdata[i];
        if (!mt_property_is_syntax(part))
            gather_places(places, part,
                          !mt_is_carried((const char *)part->ns->href, (const char *)part->name,
                                         MT_OMIT_LOCATION));
        else if (part->type == XML_ELEMENT_NODE)
            gather_places(places, part, is_in_place);
    }
}

static gboolean is_private(const vocabulary *v, char **words)
{
    g_autoptr(GString) path = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_string_append(g_string_append(path, word == words ? "" : "|"), *word);
        if (g_hash_table_contains(v->private, path->str))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_withheld(const vocabulary *v, char **words)
{
    static const char *const headings[] = {"place", "places",  "location", "locations", "where",
                                           "geo",   "lieu",    "lieux",    "ort",       "orte",
                                           "lugar", "lugares", "luogo",    "luoghi",    NULL};
    const gboolean is_path = words[0] && words[1];
    if ((is_path && g_str_equal(words[0], "darktable")) || is_private(v, words))
        return TRUE;
    gboolean is_place = is_path && g_strv_contains(headings, words[0]);
    for (char **word = words; *word; word++)
        is_place |= g_hash_table_contains(v->places, *word) || g_str_has_prefix(*word, "geo:");
    return is_place && v->omits_location;
}

static void prune_list(const vocabulary *v, xmlNode *root, const char *name, const char *separator,
                       gboolean is_flat)
{
    xmlNode *list = mt_property_find(root, name);
    g_autoptr(GPtrArray) items = mt_property_items(list);
    if (list && items->len == 0) /* a lone value, without a list around it */
        g_ptr_array_add(items, list);
    guint left = items->len;
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *text = folded_text(items->pdata[i]);
        g_auto(GStrv) words = g_strsplit(text, separator, -1);
        const gboolean goes =
            is_withheld(v, words) || (is_flat && g_hash_table_contains(v->withheld, text) &&
                                      !g_hash_table_contains(v->kept, text));
        for (char **word = words; *word && !is_flat; word++)
            g_hash_table_add(goes ? v->withheld : v->kept, g_strdup(*word));
        if (goes)
            mt_property_remove(--left > 0 ? items->pdata[i] : list);
    }
}

void mt_keywords_prune(xmlNode *root, char **private, gboolean omits_location)
{
    g_autoptr(GHashTable) paths = new_set();
    for (char **tag = private; tag && *tag; tag++)
        g_hash_table_add(paths, g_utf8_casefold(*tag, -1));
    g_autoptr(GHashTable) places = new_set();
    g_autoptr(GHashTable) withheld = new_set();
    g_autoptr(GHashTable) kept = new_set();
    const vocabulary v = {omits_location, paths, places, withheld, kept};
    gather_places(places, root, FALSE);
    prune_list(&v, root, "hierarchicalSubject", "|", FALSE);
    prune_list(&v, root, "TagsList", "/", FALSE);
    prune_list(&v, root, "LastKeywordXMP", "/", FALSE);
    prune_list(&v, root, "subject", "|", TRUE);
}
