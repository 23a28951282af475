/* The open photo: its edit, kept in step with its history and its sidecar. */
#pragma once

#include <gio/gio.h>

#include "base/notices.h"
#include "base/store.h"
#include "model/history.h"

typedef struct {
    Notices *notices;
    mt_context *context;
    const mt_photo *photo;
    char *path;
    int version;
    mt_edit *edit; /* change it, and then call document_changed() */
    History *history;
    Store *store;
    gboolean is_unsaved;
    gboolean is_held; /* the sidecar is not ours to write until the user has answered */
    mt_loss loss;     /* which the user has not yet answered */
    GFileMonitor *monitor;
    guint saving, checking;
} Document;

/* A damaged sidecar gives the default edit and a notice. */
Document *document_new(Notices *notices, mt_context *context, const mt_photo *photo,
                       const char *path, int version, GError **error);
void document_free(Document *document);

/* Makes a step of the history, as history_add() does, and saves soon. */
void document_changed(Document *document, const char *label, const char *key);
/* The same for a whole edit, which it takes over. */
void document_replace(Document *document, mt_edit *edit, const char *label);
void document_go_to(Document *document, guint step);
/* Takes in what another program has saved, without waiting to be told of it. */
void document_refresh(Document *document);

/* Saves now. False if changes remain unsaved; a notice says why. */
gboolean document_flush(Document *document);
/* A sidecar with the edit as it stands. */
GBytes *document_compose(const Document *document, GError **error);
/* The one on disk, if that has the edit or can be given it. NULL for an untouched default edit. */
GBytes *document_sidecar(Document *document, GError **error);

/* The answers to a sidecar that is held. Either way, what loses stays in a history. */
void document_take_theirs(Document *document);
void document_keep_mine(Document *document);
/* The answers to a sidecar that has lost what Metol saved. */
void document_restore(Document *document);
void document_accept_loss(Document *document);
