/* A photo that is developed only to be looked at closely, beside others. EVENT_THUMBNAIL tells of
 * its progress. */
#pragma once

#include "model/preview.h"
#include "shoot/entry.h"

typedef struct Closeup Closeup;

Closeup *closeup_new(Hub *hub, mt_context *context, const mt_settings *settings, GError **error);
void closeup_free(Closeup *closeup);

/* The viewport's size of the picture is passed over. An `entry` of NULL gives up the photo. */
void closeup_show(Closeup *closeup, Entry *entry, const Viewport *viewport);
Preview *closeup_preview(const Closeup *closeup);
/* Why there is no picture, or NULL. */
const char *closeup_failure(const Closeup *closeup);
