#include "model/closeup.h"

/* It has a hub and notices of its own, so that the darkroom does not hear of its picture. */
struct Closeup {
    Hub *editors_hub, *hub;
    Notices *notices;
    Preview *preview;
    Entry *entry;
    guint revision;
    mt_edit *edit;
};

static void show_edit(void *data)
{
    const Closeup *closeup = data;
    if (closeup->edit)
        preview_show(closeup->preview, closeup->edit, NULL, 0);
}

static void pass_on(void *data)
{
    hub_tell(((Closeup *)data)->editors_hub, EVENT_THUMBNAIL);
}

static void take_photo(const mt_photo *photo, const GError *failure, void *data)
{
    Closeup *closeup = data;
    g_autoptr(GError) error = failure ? g_error_copy(failure) : NULL;
    g_autoptr(Store) store = store_open(closeup->entry->path, closeup->entry->version);
    if (photo)
        closeup->edit = store_read(store, closeup->preview->context, photo, &error);
    if (error)
        notices_say(closeup->notices, NOTICE_PICTURE, "%s", error->message);
    show_edit(closeup);
}

void closeup_show(Closeup *closeup, Entry *entry, const Viewport *viewport)
{
    Viewport *own = &closeup->preview->viewport;
    if (entry != closeup->entry || (entry && entry->revision != closeup->revision)) {
        g_clear_pointer(&closeup->edit, mt_edit_free);
        entry_set(&closeup->entry, entry);
        closeup->revision = entry ? entry->revision : 0;
        notices_clear(closeup->notices, NOTICE_PICTURE);
        preview_open(closeup->preview, entry ? entry->path : NULL, take_photo, closeup);
    }
    *own = (Viewport){viewport->width,  viewport->height, viewport->density, own->full_width,
                      own->full_height, viewport->zoom,   viewport->centre};
    show_edit(closeup);
}

Preview *closeup_preview(const Closeup *closeup)
{
    return closeup->preview;
}

const char *closeup_failure(const Closeup *closeup)
{
    return closeup->notices->of[NOTICE_PICTURE].text;
}

Closeup *closeup_new(Hub *hub, mt_context *context, const mt_settings *settings, GError **error)
{
    Renderer *renderer = renderer_new(settings, error);
    if (!renderer)
        return NULL;
    Closeup *closeup = g_new(Closeup, 1);
    *closeup = (Closeup){.editors_hub = hub, .hub = hub_new()};
    closeup->notices = notices_new(closeup->hub);
    closeup->preview = preview_new(closeup->notices, context, renderer);
    hub_listen(closeup->hub, EVENT_VIEW, show_edit, closeup, NULL);
    hub_listen(closeup->hub, EVENT_FRAME | EVENT_NOTICE, pass_on, closeup, NULL);
    return closeup;
}

void closeup_free(Closeup *closeup)
{
    g_clear_pointer(&closeup->edit, mt_edit_free);
    entry_set(&closeup->entry, NULL);
    preview_free(closeup->preview);
    notices_free(closeup->notices);
    hub_free(closeup->hub);
    g_free(closeup);
}
