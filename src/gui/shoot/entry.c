#include "shoot/entry.h"

Entry *entry_new(const char *path, int version)
{
    Entry *entry = g_atomic_rc_box_new(Entry);
    g_autofree char *whole_name = g_filename_display_name(path);
    *entry = (Entry){.path = g_strdup(path),
                     .version = version,
                     .sidecar = mt_sidecar_path(path, version),
                     .name = g_filename_display_basename(path),
                     .order = g_utf8_collate_key_for_filename(whole_name, -1)};
    return entry;
}

Entry *entry_ref(Entry *entry)
{
    return g_atomic_rc_box_acquire(entry);
}

static void clear(void *data)
{
    Entry *entry = data;
    facts_clear(&entry->facts);
    g_free(entry->path);
    g_free(entry->sidecar);
    g_free(entry->name);
    g_free(entry->order);
}

void entry_unref(void *entry)
{
    g_atomic_rc_box_release_full(entry, clear);
}

void entry_set(Entry **place, Entry *entry)
{
    g_autoptr(Entry) before G_GNUC_UNUSED = *place;
    *place = entry ? entry_ref(entry) : NULL;
}

GPtrArray *entries_new(void)
{
    return g_ptr_array_new_with_free_func(entry_unref);
}

char *entry_version_title(const Entry *entry)
{
    const mt_annotations *notes = entry->facts.notes;
    return notes && *notes->version_name ? g_strdup(notes->version_name)
           : entry->version              ? g_strdup_printf("version %d", entry->version)
                                         : g_strdup("original");
}

char *entry_title(const Entry *entry)
{
    g_autofree char *version = entry_version_title(entry);
    return entry->has_versions || entry->version ? g_strdup_printf("%s · %s", entry->name, version)
                                                 : g_strdup(entry->name);
}
