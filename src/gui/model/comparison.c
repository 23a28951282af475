#include "model/comparison.h"

Comparison *comparison_new(Folder *folder, mt_context *context, const mt_settings *settings)
{
    Comparison comparison = {.panes = 1,
                             .viewport = {.density = 1, .centre = {0.5, 0.5}},
                             .folder = folder,
                             .context = context,
                             .settings = *settings};
    comparison.settings.device = "cpu"; /* four pipes would not fit into a graphics card */
    return g_memdup2(&comparison, sizeof comparison);
}

void comparison_free(Comparison *c)
{
    for (int pane = 0; pane < MOST_PANES; pane++) {
        g_clear_pointer(&c->closeups[pane], closeup_free);
        entry_set(&c->entries[pane], NULL);
    }
    g_bytes_unref(c->display_profile);
    g_free(c);
}

void comparison_set_display_profile(Comparison *c, GBytes *profile)
{
    g_bytes_unref(c->display_profile);
    c->display_profile = profile ? g_bytes_ref(profile) : NULL;
    for (int pane = 0; pane < MOST_PANES; pane++)
        if (c->closeups[pane])
            preview_set_display_profile(closeup_preview(c->closeups[pane]), profile);
}

static void add_closeup(Comparison *c, int pane)
{
    Notices *notices = c->folder->notices;
    g_autoptr(GError) error = NULL;
    c->closeups[pane] = closeup_new(notices->hub, c->context, &c->settings, &error);
    if (c->closeups[pane])
        preview_set_display_profile(closeup_preview(c->closeups[pane]), c->display_profile);
    notices_report(notices, error);
}

static int pane_of(const Comparison *c, const Entry *entry)
{
    for (int pane = 0; pane < MOST_PANES; pane++)
        if (c->entries[pane] == entry)
            return pane;
    return -1;
}

Entry *comparison_next_free(const Comparison *c, const Entry *entry, int direction)
{
    Entry *next = folder_next_to(c->folder, entry, direction);
    while (next && pane_of(c, next) >= 0)
        next = folder_next_to(c->folder, next, direction);
    return next;
}

void comparison_refresh(Comparison *c)
{
    for (int pane = 0; pane < MOST_PANES; pane++) {
        Entry *entry = c->viewport.zoom > 0 ? c->entries[pane] : NULL;
        if (entry && !c->closeups[pane])
            add_closeup(c, pane);
        if (c->closeups[pane])
            closeup_show(c->closeups[pane], entry, &c->viewport);
    }
}

void comparison_start(Comparison *c, const GPtrArray *entries, int panes)
{
    c->panes = panes;
    c->active = 0;
    for (int pane = 0; pane < MOST_PANES; pane++)
        entry_set(&c->entries[pane],
                  pane < MIN(panes, (int)entries->len) ? entries->pdata[pane] : NULL);
}

void comparison_follow(Comparison *c, Entry *current)
{
    if (current && pane_of(c, current) >= 0)
        c->active = pane_of(c, current);
    entry_set(&c->entries[c->active], current);
    for (int pane = 0; pane < c->panes; pane++) {
        if (pane == c->active || (current && folder_shows(c->folder, c->entries[pane])))
            continue;
        Entry *after = current ? comparison_next_free(c, current, 1) : NULL;
        entry_set(&c->entries[pane],
                  after || !current ? after : comparison_next_free(c, current, -1));
    }
    if (!current)
        c->viewport.zoom = 0;
    comparison_refresh(c);
}

Preview *comparison_developed(const Comparison *c, int pane)
{
    Preview *preview = c->closeups[pane] ? closeup_preview(c->closeups[pane]) : NULL;
    return preview && (preview->overviews[LAYER_AFTER] || preview->details[LAYER_AFTER]) ? preview
                                                                                         : NULL;
}
