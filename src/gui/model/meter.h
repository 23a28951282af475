/* Measures the open photo on a thread of its own: it runs pickers, and keeps a map of where each
 * part of the picture lies on the open module's graph. It tells the hub of EVENT_MEASURED. */
#pragma once

#include <metol/measuring.h>

#include "base/background.h"
#include "base/histogram.h"
#include "model/document.h"

typedef struct Measurement Measurement;

typedef struct {
    char *address; /* of the module that is mapped, or NULL */
    int curve;     /* of its graph */
    mt_map *map;   /* NULL until it has been measured */
    Histogram histogram;

    Hub *hub;
    Document *document;
    GQueue picks; /* that are waiting, as Measurement */
    gboolean is_map_stale, is_picking;
    int is_closing; /* atomic */
    Background *thread;
    mt_context *context; /* the thread's, like the sampler */
    mt_sampler *sampler;
} Meter;

Meter *meter_new(Hub *hub);
void meter_free(Meter *meter);
/* Drops what is not finished. Afterwards it no longer touches the last document or its photo. */
void meter_open(Meter *meter, Document *document);

/* Soon makes a step of the history, or says why it cannot. The pick's curve is the graph's. */
void meter_pick(Meter *meter, const char *address, const mt_pick *pick);

/* Says what meter_refresh() is to map. NULL is nothing. */
void meter_map(Meter *meter, const char *address, int curve);
/* Brings the map up to date with the edit. It is best called once the view has caught up. */
void meter_refresh(Meter *meter);
/* The place on the graph of a share of the picture, or NaN. */
double meter_place_at(const Meter *meter, mt_point share);
void meter_mark(Meter *meter, double place);
