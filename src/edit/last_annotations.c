/* For each annotation, a key file holds the value that Metol last gave it and the last one that was
 * not Metol's. It is lost if the sidecar has gone back to the second. */
#include "edit/last_annotations.h"

#include <string.h>

#include "edit/state_store.h"
#include "metol/metol.h"

static const mt_state_store store = {.name = "annotations", .most_bytes = 32 << 20};

enum {
    LABELS,
    KEYWORDS,
    TITLE,
    DESCRIPTION,
    CREATOR,
    RIGHTS,
    VERSION_NAME,
    FIELDS
};

static const char *const groups[FIELDS] = {"labels",  "keywords", "title",       "description",
                                           "creator", "rights",   "version name"};

/* A text for each field. Free with g_strfreev. */
static char **values_in(GBytes *sidecar)
{
    g_autoptr(mt_annotations) a = mt_annotations_read(sidecar, NULL);
    g_autofree char *labels = g_strdup_printf("%u", a->labels);
    g_autofree char *keywords = g_strjoinv(",", a->keywords);
    return g_strdupv((char *[]){labels, keywords, a->title, a->description, a->creator, a->rights,
                                a->version_name, NULL});
}

static GKeyFile *load(const char *path)
{
    GKeyFile *file = g_key_file_new();
    g_autoptr(GBytes) contents = mt_state_store_get(&store, path);
    if (contents)
        g_key_file_load_from_bytes(file, contents, G_KEY_FILE_NONE, NULL);
    return file;
}

void mt_last_annotations_forget(const char *path)
{
    mt_state_store_put(&store, path, NULL);
}

void mt_last_annotations_keep(const char *path, GBytes *before, GBytes *saved)
{
    if (!saved) {
        mt_last_annotations_forget(path);
        return;
    }
    g_auto(GStrv) old = values_in(before), new = values_in(saved);
    if (g_strv_equal((const char *const *)old, (const char *const *)new))
        return;
    g_autoptr(GKeyFile) file = load(path);
    for (int i = 0; i < FIELDS; i++) {
        if (g_str_equal(old[i], new[i]))
            continue;
        g_autofree char *given = g_key_file_get_string(file, groups[i], "given", NULL);
        if (g_strcmp0(given, old[i]) != 0)
            g_key_file_set_string(file, groups[i], "replaced", old[i]);
        g_key_file_set_string(file, groups[i], "given", new[i]);
    }
    char *text = g_key_file_to_data(file, NULL, NULL);
    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    mt_state_store_put(&store, path, contents);
}

GBytes *mt_sidecar_recover_annotations(const char *path, GBytes *sidecar)
{
    g_autoptr(GKeyFile) file = load(path);
    g_auto(GStrv) kept = g_key_file_get_groups(file, NULL);
    if (!*kept)
        return NULL;
    g_auto(GStrv) now = values_in(sidecar);
    g_autoptr(GPtrArray) owner = g_ptr_array_new_with_free_func(g_free);
    const char *lost[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++) {
        g_autofree char *given = g_key_file_get_string(file, groups[i], "given", NULL);
        g_autofree char *replaced = g_key_file_get_string(file, groups[i], "replaced", NULL);
        if (given && !g_str_equal(given, now[i]) && g_strcmp0(replaced, now[i]) == 0) {
            lost[i] = given;
            g_ptr_array_add(owner, g_steal_pointer(&given));
        }
    }
    const char *const given[] = {lost[KEYWORDS], NULL}, *const present[] = {now[KEYWORDS], NULL};
    const mt_annotation_change change = {
        .add_labels = lost[LABELS] ? (mt_label)g_ascii_strtoull(lost[LABELS], NULL, 10) : 0,
        .remove_labels = lost[LABELS] ? MT_ALL_LABELS : 0,
        .add_keywords = lost[KEYWORDS] ? given : NULL,
        .remove_keywords = lost[KEYWORDS] ? present : NULL,
        .title = lost[TITLE],
        .description = lost[DESCRIPTION],
        .creator = lost[CREATOR],
        .rights = lost[RIGHTS],
        .version_name = lost[VERSION_NAME],
    };
    return owner->len > 0 ? mt_sidecar_annotate(sidecar, NULL, &change, NULL) : NULL;
}
