#include "shoot/selection.h"

static void changed(const Folder *folder)
{
    hub_tell(folder->notices->hub, EVENT_FOLDER);
}

guint selection_count(const Folder *folder)
{
    guint count = 0;
    for (guint i = 0; i < folder->shown->len; i++)
        count += folder_shown(folder, i)->is_selected;
    return count;
}

void selection_set_all(Folder *folder, gboolean selected)
{
    if (selection_count(folder) == (selected ? folder->shown->len : 0))
        return;
    for (guint i = 0; i < folder->shown->len; i++)
        folder_shown(folder, i)->is_selected = selected;
    changed(folder);
}

void selection_invert(Folder *folder)
{
    for (guint i = 0; i < folder->shown->len; i++)
        folder_shown(folder, i)->is_selected ^= TRUE;
    changed(folder);
}

void selection_toggle(Folder *folder, Entry *entry, Entry *current)
{
    if (entry != current && selection_count(folder) == 0 && folder_shows(folder, current))
        current->is_selected = TRUE;
    entry->is_selected = !entry->is_selected;
    changed(folder);
}

void selection_extend(Folder *folder, const Entry *entry, const Entry *current)
{
    const guint to = folder_place_of(folder, entry);
    const guint from = folder_shows(folder, current) ? folder_place_of(folder, current) : to;
    for (guint i = MIN(from, to); i <= MAX(from, to); i++)
        folder_shown(folder, i)->is_selected = TRUE;
    changed(folder);
}

GPtrArray *selection_chosen(const Folder *folder, Entry *current)
{
    GPtrArray *chosen = entries_new();
    for (guint i = 0; i < folder->shown->len; i++)
        if (folder_shown(folder, i)->is_selected)
            g_ptr_array_add(chosen, entry_ref(folder_shown(folder, i)));
    if (chosen->len == 0 && current)
        g_ptr_array_add(chosen, entry_ref(current));
    return chosen;
}
