/* How the parts of the editor hear of each other's changes. All of it runs on the main thread. */
#pragma once

#include <glib-object.h>

typedef enum {
    EVENT_PHOTO = 1 << 0, /* another photo is being opened, or has been */
    EVENT_EDIT = 1 << 1,
    EVENT_FOCUS = 1 << 2, /* another module or tool is in hand */
    EVENT_VIEW = 1 << 3,  /* the zoom, or what is laid over the picture */
    EVENT_FRAME = 1 << 4,
    EVENT_FOLDER = 1 << 5, /* its photos, their marks, the selection, or the current one */
    EVENT_THUMBNAIL = 1 << 6,
    EVENT_NOTICE = 1 << 7,
    EVENT_JOBS = 1 << 8,
    EVENT_STYLES = 1 << 9,
    EVENT_SIDECAR = 1 << 10, /* it was read again */
    EVENT_MEASURED = 1 << 11,
    EVENT_FACTS = 1 << 16, /* photos have come or gone, or more is known of them */
    EVENT_MODE = 1 << 17,
    EVENT_SAVED = 1 << 18, /* the open photo's edit */
} Event;

typedef GHookList Hub;
typedef void (*Listener)(void *data);

Hub *hub_new(void);
void hub_free(Hub *hub);
/* Until the widget `owner` is destroyed, or for ever if that is NULL. Listeners are called in the
 * order in which they came. */
void hub_listen(Hub *hub, Event events, Listener listener, void *data, void *owner);
void hub_tell(Hub *hub, Event events);
