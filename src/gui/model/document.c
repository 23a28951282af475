#include "model/document.h"

enum {
    SAVE_AFTER_MS = 300,  /* of rest */
    CHECK_AFTER_MS = 150, /* so that a program that writes in place has finished */
};

static const Answer for_conflict[] = {
    {"Load theirs", "take-theirs"}, {"Keep mine", "keep-mine"}, {0}};
static const Answer for_damage[] = {{"Set it aside", "keep-mine"}, {0}};
static const Answer for_loss[] = {{"Restore", "restore"}, {"Discard", "accept-loss"}, {0}};
static const Answer for_failure[] = {{"Save a copy…", "save-copy"}, {0}};

static void hold_for_damage(Document *document, const GError *cause)
{
    document->is_held = TRUE;
    notices_ask(document->notices, NOTICE_SIDECAR, for_damage,
                "The sidecar cannot be read, so changes are not saved: %s", cause->message);
}

static void release(Document *document)
{
    document->is_held = FALSE;
    if (store_is_writable(document->store))
        notices_clear(document->notices, NOTICE_SIDECAR);
    else
        notices_ask(document->notices, NOTICE_SIDECAR, for_failure,
                    "This folder or sidecar is read-only, so changes are not saved.");
}

static void show_loss(Document *document, mt_loss loss, gboolean has_lost_notes)
{
    g_bytes_unref(document->loss.sidecar);
    document->loss = loss;
    if (loss.sidecar || loss.has_rating || has_lost_notes)
        notices_ask(document->notices, NOTICE_LOSS, for_loss,
                    "The sidecar has lost %s that Metol saved. darktable writes over them unless "
                    "its preference “look for updated XMP files on startup” is on.",
                    loss.sidecar      ? (loss.has_rating ? "changes and stars" : "changes")
                    : loss.has_rating ? "the stars"
                                      : "labels or words");
    else
        notices_clear(document->notices, NOTICE_LOSS);
}

static void show_lightroom(Document *document)
{
    g_auto(GStrv) settings = mt_sidecar_list_lightroom_settings(store_contents(document->store));
    g_autofree char *list = g_strjoinv(", ", settings);
    if (*list)
        notices_say(document->notices, NOTICE_LIGHTROOM,
                    "Metol does not apply Lightroom's settings for this photo: %s. They stay in "
                    "its sidecar.",
                    list);
    else
        notices_clear(document->notices, NOTICE_LIGHTROOM);
}

static void take_store(Document *document, Store *store)
{
    g_clear_pointer(&document->store, store_free);
    document->store = store;
    g_autoptr(GBytes) with_notes =
        mt_sidecar_recover_annotations(store->path, store_contents(store));
    show_loss(document, mt_sidecar_find_loss(store->path, store_contents(store)),
              with_notes != NULL);
    show_lightroom(document);
}

static mt_edit *reread(Document *document, GError **error)
{
    take_store(document, store_open(document->path, document->version));
    return store_read(document->store, document->context, document->photo, error);
}

static void set_edit(Document *document, mt_edit *edit)
{
    mt_edit_free(document->edit);
    document->edit = edit;
    hub_tell(document->notices->hub, EVENT_EDIT);
}

static gboolean save_now(void *document)
{
    document_flush(document);
    return G_SOURCE_REMOVE;
}

static void save_soon(Document *document)
{
    document->is_unsaved = TRUE;
    g_clear_handle_id(&document->saving, g_source_remove);
    document->saving = g_timeout_add(SAVE_AFTER_MS, save_now, document);
}

/* ---- Another program's changes ---- */

static void take_edit(Document *document, mt_edit *edit)
{
    if (!mt_edit_equal(edit, document->edit)) {
        history_add(document->history, edit, "changed elsewhere", NULL);
        notices_say(document->notices, NOTICE_PASSING, "Loaded the sidecar, which has changed");
    }
    history_restart(document->history);
    set_edit(document, edit);
    hub_tell(document->notices->hub, EVENT_SIDECAR);
}

void document_take_theirs(Document *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_edit) theirs = reread(document, &error);
    if (!theirs) {
        hold_for_damage(document, error);
        return;
    }
    document->is_unsaved = FALSE;
    release(document);
    take_edit(document, g_steal_pointer(&theirs));
}

void document_keep_mine(Document *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_edit) theirs = reread(document, NULL);
    if (!theirs && !store_set_aside(document->store, &error)) {
        notices_report(document->notices, error);
        return;
    }
    release(document);
    history_restart(document->history);
    document->is_unsaved = TRUE;
    document_flush(document);
}

/* False if both have changed the same thing. */
static gboolean merge_theirs(Document *document)
{
    g_autoptr(Store) store = store_open(document->path, document->version);
    g_autoptr(mt_edit) theirs = store_read(store, document->context, document->photo, NULL);
    g_autoptr(mt_edit) saved =
        store_read(document->store, document->context, document->photo, NULL);
    g_autoptr(mt_edit) merged =
        theirs && saved ? mt_edit_merge(saved, document->edit, theirs, NULL) : NULL;
    if (!merged)
        return FALSE;
    take_store(document, g_steal_pointer(&store));
    release(document);
    take_edit(document, g_steal_pointer(&merged));
    save_soon(document);
    return TRUE;
}

void document_refresh(Document *document)
{
    g_clear_handle_id(&document->checking, g_source_remove);
    if (!store_is_stale(document->store))
        return;
    if (!document->is_unsaved) {
        document_take_theirs(document);
    } else if (!merge_theirs(document)) {
        document->is_held = TRUE;
        notices_ask(document->notices, NOTICE_SIDECAR, for_conflict,
                    "Another program has changed the sidecar, so your changes are not saved.");
    }
}

static gboolean check_now(void *document)
{
    document_refresh(document);
    return G_SOURCE_REMOVE;
}

static void check_soon(Document *document)
{
    g_clear_handle_id(&document->checking, g_source_remove);
    document->checking = g_timeout_add(CHECK_AFTER_MS, check_now, document);
}

/* ---- Saving ---- */

gboolean document_flush(Document *document)
{
    if (document->is_unsaved)
        document_refresh(document);
    g_clear_handle_id(&document->saving, g_source_remove);
    if (!document->is_unsaved)
        return TRUE;
    if (document->is_held)
        return FALSE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) steps = history_new_steps(document->history);
    document->is_unsaved =
        !store_write(document->store, (mt_history_step *)steps->data, (int)steps->len, &error);
    if (error && store_is_writable(document->store))
        notices_ask(document->notices, NOTICE_SIDECAR, for_failure, "Changes are not saved: %s",
                    error->message);
    else
        release(document);
    if (!error)
        hub_tell(document->notices->hub, EVENT_SAVED);
    return !document->is_unsaved;
}

GBytes *document_compose(const Document *document, GError **error)
{
    return mt_sidecar_compose(document->edit, document->is_held ? NULL : document->store->base,
                              error);
}

GBytes *document_sidecar(Document *document, GError **error)
{
    if (!document_flush(document))
        return document_compose(document, error);
    GBytes *contents = store_contents(document->store);
    return contents ? g_bytes_ref(contents) : NULL;
}

/* ---- Changes ---- */

void document_changed(Document *document, const char *label, const char *key)
{
    const History *history = document->history;
    if (mt_edit_equal(document->edit, history_step(history, 0)->edit))
        return;
    history_add(document->history, document->edit, label, key);
    save_soon(document);
    hub_tell(document->notices->hub, EVENT_EDIT);
}

void document_go_to(Document *document, guint step)
{
    if (step >= document->history->steps->len || step == document->history->current)
        return;
    g_autoptr(GError) error = NULL;
    mt_edit *edit = history_visit(document->history, step, &error);
    notices_report(document->notices, error);
    if (edit) {
        save_soon(document);
        set_edit(document, edit);
    }
}

void document_replace(Document *document, mt_edit *edit, const char *label)
{
    mt_edit_free(document->edit);
    document->edit = edit;
    document_changed(document, label, NULL);
}

/* ---- What a sidecar has lost ---- */

static void restore_notes(Document *document, GError **error)
{
    Store *store = document->store;
    g_autoptr(GBytes) whole = mt_sidecar_recover_annotations(store->path, store_contents(store));
    if (!whole || !store_replace(store, whole, error))
        return;
    g_bytes_unref(store->base);
    store->base = g_steal_pointer(&whole);
    history_restart(document->history);
}

/* The other program's steps stay in the history, below the restored edit. A sidecar that is gone
 * comes back whole. */
void document_restore(Document *document)
{
    const mt_loss loss = document->loss;
    const mt_annotation_change stars = {.sets_rating = TRUE, .rating = loss.rating};
    g_autoptr(GBytes) saved = g_steal_pointer(&document->loss.sidecar);
    g_autoptr(GError) error = NULL;
    mt_edit *edit =
        saved ? mt_edit_parse(document->context, document->photo, saved, "the copy", &error) : NULL;
    if (edit)
        document_replace(document, edit, "restored");
    if (document->is_held)
        document_keep_mine(document);
    if (edit && !store_contents(document->store)) {
        document->store->base = g_bytes_ref(saved);
        history_restart(document->history);
    }
    document->is_unsaved |= edit != NULL;
    if (!error && document_flush(document) && loss.has_rating)
        store_annotate(document->store, &stars, &error);
    if (!error && !document->is_unsaved)
        restore_notes(document, &error);
    notices_report(document->notices, error);
    show_loss(document, (mt_loss){0}, FALSE);
    hub_tell(document->notices->hub, EVENT_SIDECAR);
}

void document_accept_loss(Document *document)
{
    mt_sidecar_accept_loss(document->store->path);
    show_loss(document, (mt_loss){0}, FALSE);
}

/* ---- Opening and closing ---- */

Document *document_new(Notices *notices, mt_context *context, const mt_photo *photo,
                       const char *path, int version, GError **error)
{
    g_autoptr(Store) store = store_open(path, version);
    g_autoptr(GError) damage = NULL;
    mt_edit *edit = store_read(store, context, photo, &damage);
    if (!edit)
        edit = mt_edit_new(context, photo, error);
    if (!edit)
        return NULL;

    g_autoptr(GFile) file = g_file_new_for_path(store->path);
    Document *document = g_new(Document, 1);
    *document = (Document){.notices = notices,
                           .context = context,
                           .photo = photo,
                           .path = g_strdup(path),
                           .version = version,
                           .edit = edit,
                           .history = history_new(context, edit),
                           .monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL)};
    take_store(document, g_steal_pointer(&store));
    /* Where files cannot be watched, a change is still noticed before each save. */
    if (document->monitor)
        g_signal_connect_swapped(document->monitor, "changed", G_CALLBACK(check_soon), document);
    if (damage)
        hold_for_damage(document, damage);
    else
        release(document);
    return document;
}

void document_free(Document *document)
{
    g_clear_handle_id(&document->saving, g_source_remove);
    g_clear_handle_id(&document->checking, g_source_remove);
    if (document->monitor)
        g_signal_handlers_disconnect_by_data(document->monitor, document);
    g_clear_object(&document->monitor);
    g_bytes_unref(document->loss.sidecar);
    store_free(document->store);
    history_free(document->history);
    mt_edit_free(document->edit);
    g_free(document->path);
    g_free(document);
}
